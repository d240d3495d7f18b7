import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Revision } from '../../../src/registry/packs/schemas.ts';
import { api } from '../api/api.ts';
import { useApi, useWholeList } from '../api/queries.ts';
import { modUrl, packUrl } from '../shell/links.ts';
import { Select } from '../ui/fields.tsx';
import { Panel } from '../ui/layout.tsx';
import { Loaded } from '../ui/states.tsx';
import { Badge } from '../ui/tone.tsx';
import { setUrlQuery, urlWith, useUrlQuery, wholeNumber } from '../ui/url-state.ts';
import { VirtualList } from '../ui/virtual-list.tsx';
import { counted, dayOf } from '../ui/words.ts';
import { Changes } from './changes.tsx';
import { isReordered, listOf } from './mod-list.ts';
import type { OpenPack } from './open-pack.ts';

export function History({ pack: { ref, listing } }: { pack: OpenPack }): ReactNode {
  const query = useUrlQuery();
  const { pack } = ref;
  const to = wholeNumber(query.to) ?? ref.revision;
  const from = wholeNumber(query.from) || to - 1 || undefined;
  const revisions = useWholeList(api.revisions, { pack });
  const changes = useApi(api.conflictChanges, { pack, from, to });
  const before = useApi(api.revision, from ? { pack, revision: from } : undefined);
  const after = useApi(api.revision, { pack, revision: to });
  const numbers = Array.from({ length: listing.latestRevision }, (_, index) => String(listing.latestRevision - index));
  return (
    <div className="with-sidebar">
      <Panel title="Revisions">
        <Loaded query={revisions}>
          {(items) => (
            <VirtualList label="Revisions" items={items} rowHeight={56} keyOf={({ revision }) => String(revision)}>
              {({ revision, note, createdAt, createdBy, modCount }) => (
                <Link
                  className="pick"
                  href={urlWith({ to: revision, from: null })}
                  aria-current={revision === to}
                  title={note}
                >
                  <span className="two-lines grow">
                    <span className="clip">
                      <strong>{revision}</strong> {note}
                    </span>
                    <span className="clip muted small">
                      {dayOf(createdAt)} by {createdBy} · {counted(modCount, 'mod')}
                    </span>
                  </span>
                </Link>
              )}
            </VirtualList>
          )}
        </Loaded>
      </Panel>
      <div className="stack">
        <div className="row fields">
          <Select
            label="From revision"
            value={String(from ?? '')}
            options={from ? numbers : [['', 'An empty pack'], ...numbers]}
            onChange={(value) => setUrlQuery({ from: value })}
          />
          <Select
            label="To revision"
            value={String(to)}
            options={numbers}
            onChange={(value) => setUrlQuery({ to: value })}
          />
          <Link className="button end" href={packUrl(pack, '', { revision: to })}>
            Open revision {to}
          </Link>
        </div>
        {before.data && after.data && <ModChanges before={before.data} after={after.data} />}
        <Loaded query={changes} label="Comparing…">
          {(found) => (
            <Changes
              changes={found}
              urlOf={({ id }, gone) => packUrl(pack, `/conflicts/${id}`, { revision: gone ? from : to })}
            />
          )}
        </Loaded>
      </div>
    </div>
  );
}

function ModChanges({ before, after }: { before: Revision; after: Revision }): ReactNode {
  const versionsOf = ({ mods }: Revision): Map<string, string> =>
    new Map(mods.map(({ mod, version }) => [mod, version]));
  const [was, now] = [versionsOf(before), versionsOf(after)];
  const changed = [...new Set([...now.keys(), ...was.keys()])].filter((mod) => was.get(mod) !== now.get(mod));
  const notes = (
    <>
      {isReordered(listOf(before), listOf(after)) && <Badge>The order changed</Badge>}
      {before.hiddenMods > after.hiddenMods && (
        <Badge>{counted(before.hiddenMods - after.hiddenMods, 'private mod')} removed</Badge>
      )}
      {JSON.stringify(before.plugins) !== JSON.stringify(after.plugins) && <Badge>The plugins changed</Badge>}
    </>
  );
  return (
    <Panel title={`${counted(changed.length, 'mod')} added, updated or removed`} actions={notes}>
      <VirtualList label="Changed mods" items={changed} rowHeight={38} keyOf={(mod) => mod}>
        {(mod) => {
          const [from, to] = [was.get(mod), now.get(mod)];
          return (
            <Link
              className="pick"
              href={from && to ? modUrl(mod, '/compare', { from, to }) : modUrl(mod, '', { version: from ?? to })}
            >
              <span className="clip grow">{mod}</span>
              <span className="clip muted">{[from, to].filter(Boolean).join(' → ')}</span>
              <Badge>{from && to ? 'Updated' : to ? 'Added' : 'Removed'}</Badge>
            </Link>
          );
        }}
      </VirtualList>
    </Panel>
  );
}
