import type { ReactNode } from 'react';
import type { Candidate } from '../../../src/formats/oar/resolve/schemas.ts';
import { Badge, type Tone } from '../ui/tone.tsx';
import { ConditionTree } from './condition-tree.tsx';

const OUTCOMES: Record<Candidate['outcome'], readonly [Tone, string]> = {
  won: ['good', 'Plays'],
  tied: ['warning', 'Tied'],
  outranked: ['info', 'Outranked'],
  failed: ['plain', 'Fails'],
  unknown: ['warning', 'Not known'],
};

/** The two folders that tell a submod from the others. */
export function shortNameOf(submod: string): string {
  return submod.split('/').slice(-2).join('/');
}

/** One submod of an animation's ladder. */
export function Rung({
  candidate: { outcome, priority, submod, mod, reason, trace },
}: {
  candidate: Candidate;
}): ReactNode {
  return (
    <>
      <div className="row">
        <Badge tone={OUTCOMES[outcome][0]}>{OUTCOMES[outcome][1]}</Badge>
        <strong title={submod}>{shortNameOf(submod)}</strong>
        <span className="muted small end">
          {mod !== null && `${mod} · `}priority {priority}
        </span>
      </div>
      <p className="small">{reason}</p>
      {trace && <ConditionTree trace={trace} />}
    </>
  );
}
