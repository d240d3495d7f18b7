import { CircleCheck, Package } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import type { Diagnostic } from '../../../src/core/diagnostics/schemas.ts';
import { byUrgency, countedAs, Problems } from '../files/problems.tsx';
import type { OpenPack } from '../packs/open-pack.ts';
import { modUrl } from '../shell/links.ts';
import { SourceText } from '../source/source-text.tsx';
import { TextField } from '../ui/fields.tsx';
import { Panel } from '../ui/layout.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { Badge } from '../ui/tone.tsx';
import { setUrlQuery, useUrlQuery, wholeNumber } from '../ui/url-state.ts';
import { VirtualList } from '../ui/virtual-list.tsx';
import { grouped } from '../ui/words.ts';
import { localApi, useAtRevision, useListedMods } from './local-api.ts';

/** The mods in their order, and what the rules find in the chosen one's own files. */
export default function ListMods({ pack }: { pack: OpenPack }): ReactNode {
  const { mod: chosen } = useUrlQuery();
  const [search, setSearch] = useState('');
  const listed = useListedMods();
  const wanted = search.trim().toLowerCase();
  return (
    <div className="with-sidebar">
      <div className="stack">
        <TextField type="search" label="Find a mod" value={search} onChange={setSearch} />
        <Loaded query={listed}>
          {({ mods }) => (
            <div className="panel">
              <VirtualList
                label="Mods"
                items={mods.filter(({ mod }) => mod.toLowerCase().includes(wanted))}
                rowHeight={36}
                keyOf={({ mod }) => mod}
              >
                {({ mod, errors, warnings }) => (
                  <Link className="pick" href={modUrl(mod)} aria-current={mod === chosen} title={mod}>
                    <span className="clip grow">{mod}</span>
                    {(
                      [
                        ['error', errors],
                        ['warning', warnings],
                      ] as const
                    ).map(
                      ([tone, count]) =>
                        count > 0 && (
                          <Badge key={tone} tone={tone} title={countedAs(tone, count)}>
                            {grouped(count)}
                          </Badge>
                        ),
                    )}
                  </Link>
                )}
              </VirtualList>
            </div>
          )}
        </Loaded>
      </div>
      {chosen ? <OwnProblems key={chosen} pack={pack} mod={chosen} /> : <Empty icon={Package} title="Choose a mod" />}
    </div>
  );
}

function OwnProblems({ pack, mod }: { pack: OpenPack; mod: string }): ReactNode {
  const problems = useAtRevision(['problems', mod], () => localApi.problems({ mod }));
  const conflicts = (
    <Link className="button quiet" href={pack.url('', { mod })}>
      Its conflicts
    </Link>
  );
  return (
    <Loaded query={problems}>
      {({ diagnostics }) => (
        <div className="stack">
          <Panel title={mod} actions={conflicts}>
            {diagnostics.length === 0 ? (
              <Empty icon={CircleCheck} title="No problems in the files that were checked" />
            ) : (
              <div className="own-problems">
                <Problems
                  diagnostics={byUrgency(diagnostics, undefined)}
                  onOpen={({ path, line }) => setUrlQuery({ file: path, line })}
                />
              </div>
            )}
          </Panel>
          <OpenFile pack={pack} mod={mod} diagnostics={diagnostics} />
        </div>
      )}
    </Loaded>
  );
}

function OpenFile({ pack, mod, diagnostics }: { pack: OpenPack; mod: string; diagnostics: Diagnostic[] }): ReactNode {
  const query = useUrlQuery();
  const worst = byUrgency(diagnostics, undefined)[0];
  const [path, line] = query.file ? [query.file, wholeNumber(query.line) ?? 1] : [worst?.path, worst?.line ?? 1];
  const marks = useMemo(() => diagnostics.filter((found) => found.path === path), [diagnostics, path]);
  const reveal = useMemo(() => ({ line, column: 1, endLine: line, endColumn: 1 }), [line]);
  return (
    path && (
      <Panel title={<code>{path}</code>}>
        <SourceText key={path} source={pack.ref} path={path} mod={mod} marks={marks} reveal={reveal} />
      </Panel>
    )
  );
}
