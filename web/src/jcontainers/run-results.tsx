import type { UseMutationResult } from '@tanstack/react-query';
import { Save, SquareTerminal } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Ran } from '../../../src/formats/papyrus/run/schemas.ts';
import { Button } from '../ui/buttons.tsx';
import { Panel } from '../ui/layout.tsx';
import { Empty, Failure, Loading } from '../ui/states.tsx';
import { useStore } from '../ui/store.ts';
import { Badge, Notice } from '../ui/tone.tsx';
import { grouped } from '../ui/words.ts';
import { changeConsole, consoleStore } from './console-state.ts';
import { JdbTree } from './jdb-tree.tsx';

interface ResultsProps {
  readonly run: Pick<UseMutationResult<Ran>, 'data' | 'error' | 'isPending'>;
  /** The script in the editor, whose lines need no name. */
  readonly path?: string;
  /** Shows a result. */
  readonly spell: (result: unknown) => string;
  readonly children?: ReactNode;
}

export function RunResults({ run: { data: ran, error, isPending }, children, ...shown }: ResultsProps): ReactNode {
  const { save } = useStore(consoleStore);
  const saveButton = ran?.status === 'ok' && (
    <Button look="quiet" icon={Save} disabled={save === ran.save} onClick={() => changeConsole({ save: ran.save })}>
      Save the game here
    </Button>
  );
  return (
    <div className="stack">
      <Panel title="Results" actions={saveButton}>
        {children}
        {error ? (
          <div className="padded">
            <Failure error={error} />
          </div>
        ) : ran ? (
          <Outcome ran={ran} {...shown} />
        ) : isPending ? (
          <Loading label="Running…" />
        ) : (
          <Empty icon={SquareTerminal} title="Nothing has run yet">
            Press Run, or Ctrl+Enter.
          </Empty>
        )}
      </Panel>
      {ran?.jdb && (
        <Panel title="JDB">
          <JdbTree rows={ran.jdb} />
        </Panel>
      )}
    </div>
  );
}

function Outcome({ ran, path, spell }: Pick<ResultsProps, 'path' | 'spell'> & { ran: Ran }): ReactNode {
  const { status, results, diagnostics, log, trace = [], files, removed } = ran;
  const placeOf = ({ path: own, line }: { path?: string; line?: number }): string => {
    if (line === undefined) return '';
    return own === path
      ? `Line ${line}: `
      : `${own?.slice(own.lastIndexOf('/') + 1) ?? 'Your statements'}, line ${line}: `;
  };
  const listing = (steps: Ran['log'], omitted = 0): string =>
    [
      ...steps.map((step) => placeOf(step) + step.text),
      ...(omitted > 0 ? [`… and ${grouped(omitted)} more`] : []),
    ].join('\n');
  const result = results.at(-1) ?? null;
  return (
    <ol className="divided" aria-label="Results">
      {status === 'ok' && !diagnostics.some(({ code }) => code === 'jc-lua-error' && !ran.trace) && (
        <li className="row call">
          <span className="muted">{result === null ? 'It ran to its end, and returned nothing.' : 'It returned'}</span>
          {result !== null && <strong className="mono">{spell(result)}</strong>}
        </li>
      )}
      {diagnostics.length > 0 && (
        <li className="stack tight">
          {diagnostics.map((note, index) => (
            <Notice key={index} tone={note.severity}>
              {placeOf(note) + note.message}
            </Notice>
          ))}
        </li>
      )}
      {log.length > 0 && (
        <li className="stack tight">
          <h3>Printed</h3>
          <pre className="snippet">{listing(log, ran.logOmitted)}</pre>
        </li>
      )}
      {files.map((file) => (
        <li key={file.path} className="stack tight">
          <div className="row">
            <Badge>Written</Badge> <code>{file.path}</code>
          </div>
          <pre className="snippet">{file.content}</pre>
        </li>
      ))}
      {removed.map((name) => (
        <li key={name} className="row">
          <Badge>Deleted</Badge> <code>{name}</code>
        </li>
      ))}
      {trace.length > 0 && (
        <li>
          <details>
            <summary>
              Every step, in order{ran.traceOmitted ? ` (the first ${grouped(trace.length)}, as beside the lines)` : ''}
            </summary>
            <pre className="snippet">{listing(trace, ran.traceOmitted)}</pre>
          </details>
        </li>
      )}
    </ol>
  );
}
