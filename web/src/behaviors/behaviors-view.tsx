import { SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { api } from '../api/api.ts';
import { usePages } from '../api/queries.ts';
import { SourceChip, SourcePicker } from '../source/source-picker.tsx';
import { useSource, type Source } from '../source/source.ts';
import { Select, TextField } from '../ui/fields.tsx';
import { Heading } from '../ui/layout.tsx';
import { Empty, Loaded, More } from '../ui/states.tsx';
import { Notice } from '../ui/tone.tsx';
import { setUrlQuery, useUrlQuery } from '../ui/url-state.ts';
import { useSettled } from '../ui/use-settled.ts';
import { NameRow } from './name-row.tsx';

const KINDS = [
  ['', 'Events and variables'],
  ['event', 'Animation events'],
  ['variable', 'Graph variables'],
] as const;

export default function BehaviorsView(): ReactNode {
  const source = useSource();
  return (
    <div className="stack">
      <Heading title="Behaviours" actions={source && <SourceChip source={source} />}>
        Search Skyrim’s animation events and graph variables, and see who defines and who uses each.
      </Heading>
      {source ? <Names source={source} /> : <SourcePicker game="skyrim" />}
    </div>
  );
}

function Names({ source }: { source: Source }): ReactNode {
  const { name = '', kind: asked } = useUrlQuery();
  const [kind] = KINDS.find(([known]) => known === asked) ?? KINDS[0];
  const query = useSettled(name);
  // The game has thousands, which are shown once there is something to search for.
  const pages = usePages(
    api.searchBehaviorNames,
    { source, query, kind: kind || undefined, modded: query === '' },
    { live: true },
  );
  return (
    <>
      <div className="row fields">
        <TextField
          grow
          type="search"
          label="Name"
          placeholder="A part of it, such as IdleTake"
          maxLength={500}
          value={name}
          onChange={(typed) => setUrlQuery({ name: typed })}
        />
        <Select label="Kind" value={kind} options={KINDS} onChange={(value) => setUrlQuery({ kind: value })} />
      </div>
      <Loaded query={pages}>
        {({ items, complete }) => (
          <>
            <Notice tone={complete ? 'good' : 'info'}>
              {complete
                ? 'Every graph of the character is here, so no other name exists.'
                : 'These are the unmodded game’s names, and what these files add. Other mods may add more.'}
            </Notice>
            {items.length === 0 ? (
              <Empty icon={SearchX} title={query ? 'No name holds this' : 'These files add and use no names'}>
                {query
                  ? 'Try a shorter part. Letter case does not matter.'
                  : 'Type a part of a name to search the game’s own.'}
              </Empty>
            ) : (
              <ul className="panel divided" aria-label="Names" aria-busy={pages.isPlaceholderData}>
                {items.map((entry) => (
                  <NameRow key={`${entry.kind} ${entry.name}`} entry={entry} complete={complete} source={source} />
                ))}
              </ul>
            )}
            <More pages={pages} />
          </>
        )}
      </Loaded>
    </>
  );
}
