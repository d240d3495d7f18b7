import { Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { api } from '../api/api.ts';
import { useApi, useWholeList } from '../api/queries.ts';
import type { Source } from '../source/source.ts';
import { Button } from '../ui/buttons.tsx';
import { Select, type Option } from '../ui/fields.tsx';
import { Loaded } from '../ui/states.tsx';
import { useStore } from '../ui/store.ts';
import { Notice } from '../ui/tone.tsx';
import { setUrlQuery, useUrlQuery } from '../ui/url-state.ts';
import { changeConsole, consoleStore, keyOfSource } from './console-state.ts';
import { LuaConsole } from './lua-console.tsx';
import { PapyrusConsole } from './papyrus-console.tsx';
import { startingPapyrus } from './starting-text.ts';

const LANGUAGES = [
  ['papyrus', 'Papyrus'],
  ['lua', 'Lua'],
] as const;

interface SessionProps {
  readonly source: Source | undefined;
  readonly documents: readonly string[];
  readonly scripts: readonly { readonly name: string; readonly path: string }[];
}

export default function Console({ source }: { source: Source | undefined }): ReactNode {
  const documents = useWholeList(api.documents, source && { source });
  const scripts = useWholeList(api.scripts, source && { source });
  if (!source) return <Session source={undefined} documents={[]} scripts={[]} />;
  return (
    <Loaded query={documents}>
      {(items) => (
        <Loaded query={scripts}>
          {(found) => <Session source={source} documents={items.map(({ path }) => path)} scripts={found} />}
        </Loaded>
      )}
    </Loaded>
  );
}

function Session({ source, documents, scripts }: SessionProps): ReactNode {
  const query = useUrlQuery();
  const { save, papyrus } = useStore(consoleStore);
  const language = query.language === 'lua' ? 'lua' : 'papyrus';
  const document = query.document ?? documents[0];
  const choices = scripts.map(({ name, path }, index): Option => {
    const hasNamesake = [scripts[index - 1], scripts[index + 1]].some((other) => other?.name === name);
    return [path, hasNamesake ? path : name];
  });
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
        {language === 'papyrus' && (scripts.length > 0 || query.script) && (
          <Select
            grow
            label="File"
            value={query.script ?? ''}
            options={[['', 'Your own statements or script'], ...choices]}
            onChange={(value) => setUrlQuery({ script: value || undefined, function: undefined })}
          />
        )}
        {!source && (
          <p className="muted beside-field">
            To use a mod’s files and scripts, <Link href="/app/jcontainers">choose a mod or pack</Link>.
          </p>
        )}
      </div>
      {save && (
        <Notice tone="info">
          <div className="row">
            <p className="grow">
              Each run now starts by loading your save, with JDB, the scripts’ variables and whatever was retained.
            </p>
            <Button onClick={() => changeConsole({ save: undefined })}>Start a new game</Button>
          </div>
        </Notice>
      )}
      {language === 'lua' ? (
        <LuaConsole source={source} document={document} />
      ) : source && query.script ? (
        <SourceScript key={query.script} source={source} path={query.script} />
      ) : (
        <PapyrusConsole
          source={source}
          text={papyrus ?? startingPapyrus(document)}
          onChange={(text) => changeConsole({ papyrus: text })}
        />
      )}
    </>
  );
}

/** Its edits count in every run on this source, and are stored nowhere. */
function SourceScript({ source, path }: { source: Source; path: string }): ReactNode {
  const file = useApi(api.sourceFile, { source, path });
  const { edits } = useStore(consoleStore);
  const key = keyOfSource(source);
  const { [path]: edited, ...others } = edits[key] ?? {};
  const keep = (scripts: Record<string, string>): void => changeConsole({ edits: { ...edits, [key]: scripts } });
  const undo = edited !== undefined && (
    <Button look="quiet" icon={Undo2} onClick={() => keep(others)}>
      Drop my edits
    </Button>
  );
  return (
    <Loaded query={file}>
      {({ content }) => (
        <PapyrusConsole
          source={source}
          path={path}
          text={edited ?? content}
          actions={undo}
          onChange={(text) => keep({ ...others, [path]: text })}
        />
      )}
    </Loaded>
  );
}
