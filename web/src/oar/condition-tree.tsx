import { CircleCheck, CircleHelp, CircleOff, CircleX } from 'lucide-react';
import type { CSSProperties, ReactNode } from 'react';
import type { Candidate } from '../../../src/formats/oar/resolve/schemas.ts';
import { fileNameOf } from '../ui/words.ts';
import './oar.css';

const DEEPEST_INDENT = 12;

const RESULTS = {
  passed: ['good', CircleCheck, 'Passes'],
  failed: ['error', CircleX, 'Fails'],
  unknown: ['warning', CircleHelp, 'Not known'],
  disabled: ['plain', CircleOff, 'Disabled'],
} as const;

const HOLDERS: Partial<Record<string, string>> = {
  AND: 'All of',
  OR: 'Any of',
  XOR: 'Exactly one of',
  'NOT AND': 'Not all of',
  'NOT OR': 'None of',
  PLAYER: 'For the player',
  MOUNT: 'For the mount',
};

/** A submod's conditions, each in the colour of its result. */
export function ConditionTree({ trace }: { trace: NonNullable<Candidate['trace']> }): ReactNode {
  const { conditions, truncated, name } = trace;
  if (conditions.length === 0 && !truncated)
    return <p className="muted small">It has no conditions, so it always passes.</p>;
  return (
    <ul className="condition-tree" aria-label={`Conditions of ${name}`}>
      {conditions.map(({ depth, text, result, found, path, line }, index) => {
        const [tone, Icon, label] = RESULTS[result];
        return (
          <li
            key={index}
            aria-level={depth + 1}
            data-tone={tone}
            data-result={result}
            style={{ '--depth': Math.min(depth, DEEPEST_INDENT) } as CSSProperties}
          >
            <Icon role="img" aria-hidden={false} aria-label={label} />
            <span className="grow">
              {HOLDERS[text] ? <strong>{HOLDERS[text]}</strong> : text}
              {found !== null && <span className="muted"> · it is {found}</span>}
            </span>
            {/\.(?:json|txt)$/i.test(path) && (
              <span className="muted place" title={path}>
                {path === trace.path ? '' : `the mod’s ${fileNameOf(path)}, `}line {line}
              </span>
            )}
          </li>
        );
      })}
      {truncated && <li className="muted">There are more conditions than can be shown.</li>}
    </ul>
  );
}
