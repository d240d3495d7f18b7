import { Play } from 'lucide-react';
import { useEffect, useMemo, useState, type ReactNode } from 'react';
import { LineIndex } from '../../../src/core/diagnostics/positions.ts';
import type { Call } from '../../../src/formats/papyrus/run/schemas.ts';
import { parseScript, parseStatements } from '../../../src/formats/papyrus/syntax/parse.ts';
import { spellType, type Routine, type Script, type Variable } from '../../../src/formats/papyrus/syntax/tree.ts';
import { jsonOfText } from '../../../src/formats/papyrus/typed-text.ts';
import { ApiError } from '../api/http.ts';
import { Editor, type Mark } from '../editor/editor.tsx';
import type { Source } from '../source/source.ts';
import { Button } from '../ui/buttons.tsx';
import { Select, TextField } from '../ui/fields.tsx';
import { Panel } from '../ui/layout.tsx';
import { useStore } from '../ui/store.ts';
import { setUrlQuery, useUrlQuery } from '../ui/url-state.ts';
import { consoleStore, keyOfSource, withScripts } from './console-state.ts';
import { PAPYRUS_EDITING, RUN_BUTTON } from './editing.ts';
import { GameAnswers, VALUE_HINT } from './game-answers.tsx';
import { RunResults } from './run-results.tsx';
import { besideLines, traceByLine } from './trace-lines.ts';
import { useRun } from './use-run.ts';

interface PapyrusProps {
  readonly source: Source | undefined;
  /** Of a script of the source. Without it the text is statements, or a pasted script. */
  readonly path?: string;
  readonly text: string;
  readonly onChange: (text: string) => void;
  readonly actions?: ReactNode;
}

/** A text that is no file is a script if it gets further as one. */
function read(text: string, isFile: boolean): { script?: Script; fault?: Mark } {
  const whole = parseScript(text);
  const loose = isFile || whole.tree ? whole : parseStatements(text);
  const problem = loose.problem && (whole.problem!.start > loose.problem.start ? whole.problem : loose.problem);
  return {
    script: whole.tree,
    fault: problem && {
      ...new LineIndex(text).rangeOf(problem),
      severity: 'error',
      message: problem.message,
      hint: problem.hint,
    },
  };
}

/** One of each name, whichever states have it. */
function runnableIn({ states }: Script): Routine[] {
  const routines = [...states.values()].flatMap((state) => [...state.values()]).filter(({ body }) => body);
  return routines.filter(({ name }, index) => routines.findIndex((other) => other.name.key === name.key) === index);
}

/** What an empty field stands for. */
function unsetText({ type, value }: Variable): string {
  if (value)
    return value.kind === 'none'
      ? 'None'
      : String(value.kind === 'float' ? Number(value.value.toPrecision(7)) : value.value);
  return type.isArray
    ? 'None'
    : (new Map([
        ['int', '0'],
        ['float', '0'],
        ['bool', 'False'],
        ['string', ''],
      ]).get(type.key) ?? 'None');
}

export function PapyrusConsole({ source, path: ownPath, text, onChange, actions }: PapyrusProps): ReactNode {
  const query = useUrlQuery();
  const { edits, save } = useStore(consoleStore);
  const [typed, setTyped] = useState<Readonly<Record<string, string>>>({});
  const [wait, setWait] = useState('');
  const { script, fault } = useMemo(() => read(text, ownPath !== undefined), [text, ownPath]);
  // While a line is half typed, the fields of the function stay.
  const [lastRead, setLastRead] = useState(script);
  if (!fault && script !== lastRead) setLastRead(script);
  const routines = useMemo(() => (lastRead ? runnableIn(lastRead) : []), [lastRead]);
  const routine = routines.find(({ name }) => name.key === query.function?.toLowerCase()) ?? routines[0];
  const path = ownPath ?? (script && `Scripts/Source/${script.name.text.replaceAll(':', '/')}.psc`);

  const [reveal, setReveal] = useState(() => routine && new LineIndex(text).rangeOf(routine));
  const choose = (chosen: string): void => {
    setUrlQuery({ function: chosen });
    setReveal(new LineIndex(text).rangeOf(routines.find(({ name }) => name.text === chosen)!));
  };

  const run = useRun();
  const isCurrent = run.variables?.text === text;
  const ran = isCurrent ? run.data : undefined;
  const failure = isCurrent && run.error instanceof ApiError ? run.error : undefined;
  useEffect(() => besideLines.set(traceByLine(ran?.trace ?? [], path)), [ran, path]);
  const marks = useMemo((): Mark[] => {
    const stop = failure && { ...failure.problem, severity: 'error', message: failure.message };
    const notes = [...(ran?.diagnostics ?? []), ...(stop ? [stop] : [])] as (Partial<Mark> & { path?: string })[];
    return fault ? [fault] : (notes.filter((note) => note.path === path && note.line) as Mark[]);
  }, [fault, ran, failure, path]);

  const fieldOf = (parameter: Variable): string => `${routine!.name.key} ${parameter.name.key}`;
  const callOf = ({ name, parameters }: Routine): Call => ({
    call: `${script!.name.key.includes(':') ? script!.name.text : path!.replace(/^.*\/|\.psc$/gi, '')}.${name.text}`,
    args: parameters.map((parameter) => jsonOfText(typed[fieldOf(parameter)] || unsetText(parameter), parameter.type)),
  });
  const canRun = !fault && !run.isPending && (!script || routine !== undefined);
  const start = (): void => {
    if (!canRun) return;
    const pasted = ownPath === undefined && path !== undefined ? { [path]: text } : {};
    const request = {
      source: withScripts(source, { ...edits[keyOfSource(source)], ...pasted }),
      calls: [
        ...(save && Number(wait) > 0 ? [{ wait: Number(wait) }] : []),
        routine ? callOf(routine) : { papyrus: text },
      ],
      natives: consoleStore.get().answers.map(({ call, text: given }) => ({ call, values: [jsonOfText(given)] })),
      trace: true,
    };
    run.mutate({ text, request });
  };

  const buttons = (
    <>
      {actions}
      <Button id={RUN_BUTTON} look="primary" icon={Play} title="Ctrl+Enter" disabled={!canRun} onClick={start}>
        Run
      </Button>
    </>
  );
  return (
    <div className="halves console">
      <Panel title="Script" actions={buttons}>
        {(routine ?? save) && (
          <div className="row fields padded">
            {routine && (
              <Select
                label="Function"
                value={routine.name.text}
                options={routines.map(({ name }) => name.text)}
                onChange={choose}
              />
            )}
            {routine?.parameters.map((parameter) => (
              <TextField
                key={fieldOf(parameter)}
                label={`${spellType(parameter.type)} ${parameter.name.text}`}
                placeholder={unsetText(parameter)}
                title={VALUE_HINT}
                value={typed[fieldOf(parameter)] ?? ''}
                onChange={(value) => setTyped({ ...typed, [fieldOf(parameter)]: value })}
              />
            ))}
            {save && (
              <TextField
                label="Seconds to wait first"
                type="number"
                min={0}
                max={1_000_000}
                placeholder="0"
                value={wait}
                onChange={setWait}
              />
            )}
          </div>
        )}
        <Editor
          path="script.psc"
          label="Script"
          text={text}
          marks={marks}
          reveal={reveal}
          extension={PAPYRUS_EDITING}
          onChange={onChange}
        />
        {fault && (
          <p className="padded footnote toned" data-tone="error" role="status">
            Line {fault.line}: {fault.message} {fault.hint}
          </p>
        )}
        {script && !routine && <p className="padded footnote muted">This script has no function or event to run.</p>}
      </Panel>
      <RunResults run={run} path={path} spell={(result) => JSON.stringify(result)}>
        <GameAnswers missing={run.data?.missing?.[0]} onAnswer={start} />
      </RunResults>
    </div>
  );
}
