import { autocompletion, type CompletionSource } from '@codemirror/autocomplete';
import type { Extension } from '@codemirror/state';
import { keymap } from '@codemirror/view';
import { useMutation } from '@tanstack/react-query';
import { Play, Save, SquareTerminal } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import type { FunctionDescription } from '../../../src/formats/jcontainers/calls/schemas.ts';
import type { Ran } from '../../../src/formats/papyrus/run/schemas.ts';
import { api } from '../api/api.ts';
import { ApiError } from '../api/http.ts';
import { queryClient, useWholeList } from '../api/queries.ts';
import { Editor, type Mark } from '../editor/editor.tsx';
import type { Source } from '../source/source.ts';
import { Button } from '../ui/buttons.tsx';
import { Select } from '../ui/fields.tsx';
import { Panel } from '../ui/layout.tsx';
import { Empty, Failure, Loaded, Loading } from '../ui/states.tsx';
import { createStore, useStore } from '../ui/store.ts';
import { Badge, Notice } from '../ui/tone.tsx';
import { setUrlQuery, useUrlQuery } from '../ui/url-state.ts';
import { byLine, luaStatements, readScript, startingScript, type Statement } from './script.ts';

const LANGUAGES = [
  ['papyrus', 'Papyrus calls'],
  ['lua', 'Lua'],
] as const;
const STARTING_LUA =
  '-- jobject is the chosen document.\nlocal count = 0\nfor key, value in pairs(jobject) do\n  count = count + 1\nend\nreturn count\n';
const RUN_BUTTON = 'run-script';

/** What the user has written, for as long as the tab is open. */
const scripts = createStore<{ papyrus?: string; lua?: string }>({});

interface Run {
  readonly statements: readonly Statement[];
  readonly ran: Ran;
}

export default function Console({ source }: { source: Source | undefined }): ReactNode {
  const documents = useWholeList(api.documents, source && { source });
  if (!source) return <Session source={undefined} documents={[]} />;
  return (
    <Loaded query={documents}>
      {(items) => <Session source={source} documents={items.map(({ path }) => path)} />}
    </Loaded>
  );
}

function Session({ source, documents }: { source: Source | undefined; documents: readonly string[] }): ReactNode {
  const query = useUrlQuery();
  const language = query.language === 'lua' ? 'lua' : 'papyrus';
  const document = query.document ?? documents[0];
  const written = useStore(scripts);
  const script = written[language] ?? (language === 'lua' ? STARTING_LUA : startingScript(document));
  const [save, setSave] = useState<string>();
  const { statements, errors } = useMemo(
    () => (language === 'lua' ? { statements: luaStatements(script, document), errors: [] } : readScript(script)),
    [language, script, document],
  );
  const run = useMutation({
    mutationFn: async (sent: Statement[]): Promise<Run> => {
      try {
        return { statements: sent, ran: await api.jcRun({ source, save, calls: sent.map(({ call }) => call) }) };
      } catch (error) {
        throw error instanceof ApiError ? new ApiError(byLine(error.message, sent), error.problem) : error;
      }
    },
  });
  const isCurrent = run.data?.statements === statements && language === 'papyrus';
  const marks = useMemo((): Mark[] => {
    const notes = (isCurrent ? run.data!.ran.diagnostics : []).flatMap(({ call, severity, message }) =>
      call !== null && statements[call]
        ? { line: statements[call].line, severity, message: byLine(message, statements) }
        : [],
    );
    return [...errors.map((error) => ({ ...error, severity: 'error' as const })), ...notes].map((mark) => ({
      ...mark,
      column: 1,
      endLine: mark.line,
      endColumn: Infinity,
    }));
  }, [errors, statements, isCurrent, run.data]);

  const runButton = (
    <Button
      id={RUN_BUTTON}
      look="primary"
      icon={Play}
      title="Ctrl+Enter"
      disabled={errors.length > 0 || run.isPending}
      onClick={() => run.mutate(statements)}
    >
      Run
    </Button>
  );
  const saveButton = run.data && (
    <Button look="quiet" icon={Save} disabled={save === run.data.ran.save} onClick={() => setSave(run.data.ran.save)}>
      Save the game here
    </Button>
  );
  return (
    <>
      <div className="row fields">
        <Select
          label="Language"
          value={language}
          options={LANGUAGES}
          onChange={(value) => setUrlQuery({ language: value })}
        />
        {language === 'lua' && document && (
          <Select
            grow
            label="jobject"
            value={document}
            options={documents}
            onChange={(value) => setUrlQuery({ document: value })}
          />
        )}
        {!source && (
          <p className="muted beside-field">
            To read files too, <Link href="/app/jcontainers">choose a mod or pack</Link>.
          </p>
        )}
      </div>
      {save && (
        <Notice tone="info">
          <div className="row">
            <p className="grow">Each run now starts by loading your save, with JDB and whatever was retained.</p>
            <Button onClick={() => setSave(undefined)}>Start a new game</Button>
          </div>
        </Notice>
      )}
      <div className="halves">
        <Panel title="Script" actions={runButton}>
          <Editor
            key={language}
            path={language === 'lua' ? 'script.lua' : 'script.psc'}
            label="Script"
            text={script}
            marks={marks}
            extension={EXTENSIONS[language]}
            onChange={(text) => scripts.set({ ...written, [language]: text })}
          />
          {errors[0] && (
            <p className="padded footnote toned" data-tone="error" role="status">
              Line {errors[0].line}: {errors[0].message}
            </p>
          )}
        </Panel>
        <Panel title="Results" actions={saveButton}>
          {run.error ? (
            <div className="padded">
              <Failure error={run.error} />
            </div>
          ) : run.data ? (
            <Results {...run.data} />
          ) : run.isPending ? (
            <Loading label="Running…" />
          ) : (
            <Empty icon={SquareTerminal} title="Nothing has run yet">
              Press Run, or Ctrl+Enter.
            </Empty>
          )}
        </Panel>
      </div>
    </>
  );
}

function Results({ statements, ran: { results, diagnostics, files } }: Run): ReactNode {
  const notesOn = (call: number | null): ReactNode[] =>
    diagnostics
      .filter((note) => note.call === call)
      .map(({ severity, message }, index) => (
        <Notice key={index} tone={severity}>
          {byLine(message, statements)}
        </Notice>
      ));
  return (
    <ol className="divided" aria-label="Results">
      {notesOn(null).length > 0 && <li className="stack tight">{notesOn(null)}</li>}
      {statements.map(({ line, text }, index) => (
        <li key={index} className="stack tight">
          <div className="row call">
            <span className="muted small">{line || ''}</span>
            <code className="grow">{text}</code>
            {results[index] !== null && <strong className="mono">{JSON.stringify(results[index])}</strong>}
          </div>
          {notesOn(index)}
        </li>
      ))}
      {files.map(({ path, content }) => (
        <li key={path} className="stack tight">
          <div className="row">
            <Badge>Written</Badge> <code>{path}</code>
          </div>
          <pre className="snippet">{content}</pre>
        </li>
      ))}
    </ol>
  );
}

const completeFunction: CompletionSource = async (context) => {
  const word = context.matchBefore(/\bj[\w.]*/i);
  if (!word) return null;
  const { items } = await queryClient.fetchQuery({ queryKey: ['functions'], queryFn: () => api.jcFunctions({}) });
  const optionOf = ({ name, signature, summary }: FunctionDescription): { label: string; info: string } => ({
    label: name,
    info: `${signature}\n${summary}`,
  });
  return { from: word.from, options: items.map(optionOf), validFor: /^[\w.]*$/ };
};

const RUN_KEY = keymap.of([{ key: 'Mod-Enter', run: () => (document.getElementById(RUN_BUTTON)?.click(), true) }]);

const EXTENSIONS: Record<'papyrus' | 'lua', Extension> = {
  papyrus: [RUN_KEY, autocompletion({ override: [completeFunction], icons: false })],
  lua: RUN_KEY,
};
