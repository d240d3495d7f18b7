import { SearchX, TextSearch } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { UnreadFile, UseQuery } from '../../../src/registry/use-schemas.ts';
import { api } from '../api/api.ts';
import { usePages } from '../api/queries.ts';
import { modUrl } from '../shell/links.ts';
import { Select, TextField } from '../ui/fields.tsx';
import { Empty, Loaded, More } from '../ui/states.tsx';
import { Badge, Notice } from '../ui/tone.tsx';
import { setUrlQuery, useUrlQuery } from '../ui/url-state.ts';
import { useSettled } from '../ui/use-settled.ts';
import { fileNameOf, shortPathOf } from '../ui/words.ts';

const NAMED_UNREAD = 6;

const KINDS = [
  ['form', 'Form', '0x12EB7~Skyrim.esm, or an EditorID'],
  ['plugin', 'Plugin', 'MyMod.esp'],
  ['graph-variable', 'Graph variable', 'Its whole name'],
  ['animation-event', 'Animation event', 'Its whole name'],
  ['custom-event', 'Custom event', 'Its whole name'],
] as const satisfies [UseQuery['kind'], string, string][];

/** In one pack, or without one in the whole registry. */
export function Uses(within: Pick<UseQuery, 'pack' | 'revision'>): ReactNode {
  const query = useUrlQuery();
  const [kind, , example] = KINDS.find(([known]) => known === query.kind) ?? KINDS[0];
  const name = useSettled(query.name?.trim());
  const pages = usePages(api.uses, name ? { kind, name, ...within } : undefined);
  return (
    <>
      <div className="row fields">
        <Select
          label="Kind"
          value={kind}
          options={KINDS.map(([value, label]) => [value, label] as const)}
          onChange={(value) => setUrlQuery({ kind: value })}
        />
        <TextField
          grow
          type="search"
          label="Name"
          placeholder={example}
          value={query.name ?? ''}
          onChange={(typed) => setUrlQuery({ name: typed })}
        />
      </div>
      {name ? (
        <Loaded query={pages}>
          {({ items, complete, unread }) => (
            <>
              {unread.length > 0 ? (
                <Unread files={unread} />
              ) : (
                !complete && <Notice tone="info">Some mods are still being read, so this list may grow.</Notice>
              )}
              {items.length === 0 ? (
                <Empty icon={SearchX} title={complete ? 'No file names it' : 'No file that was read names it'}>
                  The whole name must match, in any letter case.
                </Empty>
              ) : (
                <ul className="panel divided" aria-label="Uses">
                  {items.map(({ mod, version, path, line, text, role }, index) => (
                    <li key={index} className="row">
                      <strong>{mod}</strong>
                      <Link href={modUrl(mod, '', { version, file: path, line })} title={path}>
                        {shortPathOf(path)}, line {line}
                      </Link>
                      <code className="end">{text}</code>
                      <Badge>{role}</Badge>
                    </li>
                  ))}
                </ul>
              )}
              <More pages={pages} />
            </>
          )}
        </Loaded>
      ) : (
        <Empty icon={TextSearch} title="Type a name">
          You get every file and line that names it.
        </Empty>
      )}
    </>
  );
}

function Unread({ files }: { files: readonly UnreadFile[] }): ReactNode {
  return (
    <Notice tone="info" title="Files that Loadstone cannot read may name it too">
      <p>
        Among them:{' '}
        {files.slice(0, NAMED_UNREAD).map(({ mod, version, path }, index) => (
          <span key={index}>
            {index > 0 && ', '}
            <Link href={modUrl(mod, '', { version, file: path })} title={path}>
              {fileNameOf(path)} ({mod})
            </Link>
          </span>
        ))}
      </p>
    </Notice>
  );
}
