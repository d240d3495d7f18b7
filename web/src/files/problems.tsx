import type { ReactNode } from 'react';
import type { UploadDiagnostic } from '../../../src/core/check/schemas.ts';
import type { Range } from '../../../src/core/diagnostics/positions.ts';
import type { Severity } from '../../../src/core/diagnostics/schemas.ts';
import { Button } from '../ui/buttons.tsx';
import { FirstRows } from '../ui/first-rows.tsx';
import { Badge, ToneIcon } from '../ui/tone.tsx';
import { counted, shortPathOf } from '../ui/words.ts';
import './files.css';

const FRAME_CONTEXT = 60;
const SEVERITY_NOUNS = { error: 'error', warning: 'warning', info: 'note' } as const;
const EFFECTS = { refused: 'The game refuses it', ignored: 'The game ignores it', misread: 'The game misreads it' };

export const SEVERITIES = ['error', 'warning', 'info'] as const;

export function countedAs(severity: Severity, count: number): string {
  return counted(count, SEVERITY_NOUNS[severity]);
}

export function SeverityCounts({ items }: { items: readonly { severity: Severity }[] }): ReactNode {
  return SEVERITIES.map((severity) => {
    const count = items.filter((item) => item.severity === severity).length;
    return (
      count > 0 && (
        <Badge key={severity} tone={severity}>
          {countedAs(severity, count)}
        </Badge>
      )
    );
  });
}

/** The open file's come first, and then the worst. */
export function byUrgency<Item extends UploadDiagnostic>(
  diagnostics: readonly Item[],
  open: string | undefined,
): Item[] {
  const rank = ({ severity, path }: Item): number =>
    SEVERITIES.indexOf(severity) + (path === open ? 0 : SEVERITIES.length);
  return diagnostics.toSorted((a, b) => rank(a) - rank(b));
}

export interface QuickFix {
  readonly label: string;
  readonly apply: () => void;
}

interface ProblemsProps {
  readonly diagnostics: readonly UploadDiagnostic[];
  /** A file's text, to quote the line from. */
  readonly textOf?: (path: string) => string | undefined;
  readonly onOpen: (diagnostic: UploadDiagnostic) => void;
  readonly fixOf?: (diagnostic: UploadDiagnostic) => QuickFix | undefined;
}

export function Problems({ diagnostics, textOf, onOpen, fixOf }: ProblemsProps): ReactNode {
  return (
    <ul className="divided">
      <FirstRows items={diagnostics}>
        {(diagnostic, index) => (
          <Problem
            key={index}
            diagnostic={diagnostic}
            text={textOf?.(diagnostic.path)}
            onOpen={onOpen}
            fix={fixOf?.(diagnostic)}
          />
        )}
      </FirstRows>
    </ul>
  );
}

function Problem(
  props: { diagnostic: UploadDiagnostic; text?: string; fix?: QuickFix } & Pick<ProblemsProps, 'onOpen'>,
): ReactNode {
  const { diagnostic, text, fix } = props;
  const { severity, message, path, line, effect, hint, code, options } = diagnostic;
  const wholeFile = diagnostic.endLine === 1 && diagnostic.endColumn === 1;
  return (
    <li className="problem" data-tone={severity}>
      <ToneIcon tone={severity} />
      <div className="stack tight grow">
        <strong>
          <span className="unseen">{SEVERITY_NOUNS[severity]}: </span>
          {message}
        </strong>
        <div className="row small">
          <button type="button" className="link" title={path} onClick={() => props.onOpen(diagnostic)}>
            {shortPathOf(path)}
            {!wholeFile && `, line ${line}`}
          </button>
          {effect && <Badge tone={severity}>{EFFECTS[effect]}</Badge>}
          {options && <Badge>Only with {options.join(', ') || 'no options'}</Badge>}
          <code className="muted end">{code}</code>
        </div>
        {text !== undefined && !wholeFile && <CodeFrame text={text} range={diagnostic} />}
        {diagnostic.related?.map((place, index) => (
          <p key={index} className="small">
            <button
              type="button"
              className="link"
              title={place.path}
              onClick={() => props.onOpen({ severity: 'info', code, ...place })}
            >
              {place.mod !== undefined && `${place.mod}: `}
              {shortPathOf(place.path)}
              {place.line > 1 && `, line ${place.line}`}
            </button>{' '}
            <span className="muted">{place.message}</span>
          </p>
        ))}
        {hint && (
          <p>
            <strong className="toned" data-tone="good">
              Fix:
            </strong>{' '}
            {hint}
          </p>
        )}
        {fix && (
          <div>
            <Button onClick={fix.apply}>{fix.label}</Button>
          </div>
        )}
      </div>
    </li>
  );
}

function CodeFrame({ text, range }: { text: string; range: Range }): ReactNode {
  const line = text.split(/\r\n?|\n/, range.line)[range.line - 1] ?? '';
  const from = range.column - 1;
  const to = Math.min(range.endLine === range.line ? range.endColumn - 1 : line.length, from + 4 * FRAME_CONTEXT);
  return (
    <pre className="snippet">
      <span className="muted">{range.line} │ </span>
      {from > FRAME_CONTEXT && '…'}
      {line.slice(Math.max(0, from - FRAME_CONTEXT), from).trimStart()}
      <mark>{line.slice(from, to) || ' '}</mark>
      {line.slice(to, to + FRAME_CONTEXT)}
      {line.length > to + FRAME_CONTEXT && '…'}
    </pre>
  );
}
