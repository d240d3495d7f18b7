import { Check, Plus, SearchX } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { api } from '../api/api.ts';
import { usePages } from '../api/queries.ts';
import { TextArea, TextField } from '../ui/fields.tsx';
import { Panel } from '../ui/layout.tsx';
import { Empty, Loaded, MoreRow } from '../ui/states.tsx';
import { useSettled } from '../ui/use-settled.ts';
import type { ListedMod, ModList } from './mod-list.ts';
import { ModOrder } from './mod-order.tsx';
import './packs.css';

const OFFERED = 8;

export function ListEditor({ list, onChange }: { list: ModList; onChange: (list: ModList) => void }): ReactNode {
  const [startedEmpty] = useState(list.mods.length === 0);
  return (
    <div className={startedEmpty ? 'with-sidebar' : 'with-sidebar main-first'}>
      <div className="stack">
        <AddMods mods={list.mods} onAdd={(pin) => onChange({ ...list, mods: [...list.mods, pin] })} />
        <details className="panel padded">
          <summary>Plugin load order</summary>
          <TextArea
            label="Plugins, one a line"
            hint="You can paste plugins.txt. Without a load order, missing plugins cannot be found."
            rows={8}
            spellCheck={false}
            value={list.plugins}
            onChange={(plugins) => onChange({ ...list, plugins })}
          />
        </details>
      </div>
      <ModOrder mods={list.mods} onChange={(mods) => onChange({ ...list, mods })} />
    </div>
  );
}

function AddMods({ mods, onAdd }: { mods: readonly ListedMod[]; onAdd: (pin: ListedMod) => void }): ReactNode {
  const [search, setSearch] = useState('');
  const found = usePages(api.mods, { q: useSettled(search), limit: OFFERED, sort: 'match' }, { live: true });
  const present = useMemo(() => new Set(mods.map(({ mod }) => mod)), [mods]);
  return (
    <Panel title="Add mods">
      <div className="padded">
        <TextField type="search" label="Search the registry" maxLength={200} value={search} onChange={setSearch} />
      </div>
      <Loaded query={found}>
        {({ items }) => (
          <ul>
            {items.length === 0 && <Empty icon={SearchX} title="No mod matches" />}
            {items.map(({ slug: mod, latestVersion: version }) => (
              <li key={mod}>
                <button
                  type="button"
                  className="pick roomy"
                  aria-label={`Add ${mod}`}
                  aria-disabled={present.has(mod) || version === null}
                  onClick={() => !present.has(mod) && version !== null && onAdd({ mod, version })}
                >
                  {present.has(mod) ? <Check /> : <Plus />}
                  <span className="clip grow">{mod}</span>
                  <span className="clip version muted small">
                    {present.has(mod) ? 'In the pack' : (version ?? 'Withdrawn')}
                  </span>
                </button>
              </li>
            ))}
            <MoreRow pages={found} />
          </ul>
        )}
      </Loaded>
    </Panel>
  );
}
