import { Play } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { Editor, type Mark } from '../editor/editor.tsx';
import type { Source } from '../source/source.ts';
import { Button } from '../ui/buttons.tsx';
import { Panel } from '../ui/layout.tsx';
import { useStore } from '../ui/store.ts';
import { changeConsole, consoleStore } from './console-state.ts';
import { LUA_EDITING, RUN_BUTTON } from './editing.ts';
import { RunResults } from './run-results.tsx';
import { STARTING_LUA } from './starting-text.ts';
import { useRun } from './use-run.ts';
import { asLuaRun, luaCalls } from './wording.ts';

export function LuaConsole({
  source,
  document,
}: {
  source: Source | undefined;
  document: string | undefined;
}): ReactNode {
  const { lua: text = STARTING_LUA } = useStore(consoleStore);
  const run = useRun(asLuaRun);
  const current = run.variables?.text === text ? run.data : undefined;
  const marks = useMemo(
    () =>
      (current?.diagnostics ?? []).flatMap(({ path, line, severity, message }): Mark[] =>
        path === undefined && line ? [{ line, column: 1, endLine: line, endColumn: Infinity, severity, message }] : [],
      ),
    [current],
  );
  const start = (): void => run.mutate({ text, request: { source, calls: luaCalls(text, document) } });
  const runButton = (
    <Button id={RUN_BUTTON} look="primary" icon={Play} title="Ctrl+Enter" disabled={run.isPending} onClick={start}>
      Run
    </Button>
  );
  return (
    <div className="halves">
      <Panel title="Script" actions={runButton}>
        <Editor
          path="script.lua"
          label="Script"
          text={text}
          marks={marks}
          extension={LUA_EDITING}
          onChange={(lua) => changeConsole({ lua })}
        />
      </Panel>
      <RunResults run={run} spell={String} />
    </div>
  );
}
