import { PersonStanding } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { PERSPECTIVES, SUBGRAPH_ROLES, type SubgraphRole } from '../../../src/core/forms/races.ts';
import type { RaceInfo } from '../../../src/formats/subgraphs/schemas.ts';
import { api } from '../api/api.ts';
import { useApi, useWholeList } from '../api/queries.ts';
import { SourceChip, SourcePicker } from '../source/source-picker.tsx';
import { useSource, type Source } from '../source/source.ts';
import { Button } from '../ui/buttons.tsx';
import { Select, TextField } from '../ui/fields.tsx';
import { Heading } from '../ui/layout.tsx';
import { Empty, Loaded } from '../ui/states.tsx';
import { Notice } from '../ui/tone.tsx';
import { setUrlQuery, useUrlQuery } from '../ui/url-state.ts';
import { useSettled } from '../ui/use-settled.ts';
import { commaSeparated } from '../ui/words.ts';
import { namer, Resolution } from './resolution.tsx';

const OFFERED_KEYWORDS = 40;
const ROLES: Record<SubgraphRole, string> = {
  mt: 'Moving, no weapon out',
  weapon: 'Weapon',
  furniture: 'Furniture',
  idle: 'Idle',
  pipboy: 'Pip-Boy',
};

export default function SubgraphsView(): ReactNode {
  const source = useSource();
  const races = useWholeList(api.races, source && { source });
  return (
    <div className="stack">
      <Heading title="Subgraphs" actions={source && <SourceChip source={source} />}>
        See which of a race’s animation entries Fallout 4 picks for an actor and a weapon or furniture.
      </Heading>
      {source ? (
        <Loaded query={races}>
          {(items) =>
            items.length > 0 ? (
              <Bench source={source} races={items} />
            ) : (
              <Empty icon={PersonStanding} title="There are no Fallout 4 races here">
                Subgraph data is read from plugins. Choose a mod or pack whose plugin has a race.
              </Empty>
            )
          }
        </Loaded>
      ) : (
        <SourcePicker game="fallout4" />
      )}
    </div>
  );
}

function Bench({ source, races }: { source: Source; races: readonly RaceInfo[] }): ReactNode {
  const query = useUrlQuery();
  const asked = query.race ?? (races.find(({ additions }) => additions.length > 0) ?? races[0]!).id;
  const chosen = races.find(({ id, editorId }) =>
    [id, editorId].some((name) => name?.toLowerCase() === asked.toLowerCase()),
  );
  const played = chosen && raceAddedTo(chosen, races);
  const race = played?.id ?? asked;
  const listed = useApi(api.subgraphEntries, { source, race, limit: 1000 });
  const entries = listed.data?.items ?? [];
  const role =
    SUBGRAPH_ROLES.find((known) => known === query.role) ?? entries.find((entry) => entry.role)?.role ?? 'weapon';
  const perspective = PERSPECTIVES.find((known) => known === query.perspective) ?? 'third';
  const { actor = '', target = '', animation = '' } = query;
  const hasTarget = role !== 'mt' && role !== 'pipboy';
  const typed = useSettled(useMemo(() => ({ actor, target, animation: animation.trim() }), [actor, target, animation]));
  const request = {
    ...{ source, race, role, perspective },
    actorKeywords: commaSeparated(typed.actor),
    targetKeywords: hasTarget ? commaSeparated(typed.target) : [],
    animation: typed.animation || undefined,
  };
  const result = useApi(api.resolveSubgraph, listed.isPending ? undefined : request, { live: true });
  const nameOf = namer(result.data ?? { names: [] });
  const offered = (side: 'actorKeywords' | 'targetKeywords'): [string, string][] =>
    [...new Set(result.data?.candidates.flatMap((entry) => entry[side]))].map((id) => [id, nameOf(id)]);
  const countOf = (wanted: SubgraphRole): string =>
    `${entries.filter((entry) => entry.role === wanted && entry.perspective === perspective).length}${listed.data?.nextCursor ? '+' : ''}`;

  return (
    <div className="with-sidebar">
      <div className="panel padded stack">
        <Select
          label="Race"
          value={chosen?.id ?? asked}
          options={races.map(({ id, editorId }) => [id, editorId ?? id] as const)}
          onChange={(value) => setUrlQuery({ race: value })}
        />
        <Select
          label="Role"
          value={role}
          options={SUBGRAPH_ROLES.map((each) => [each, `${ROLES[each]} (${countOf(each)})`] as const)}
          onChange={(value) => setUrlQuery({ role: value })}
        />
        <Select
          label="View"
          value={perspective}
          options={PERSPECTIVES.map((each) => [each, each === 'first' ? 'First person' : 'Third person'] as const)}
          onChange={(value) => setUrlQuery({ perspective: value })}
        />
        <Keywords label="The actor’s keywords" name="actor" text={actor} offered={offered('actorKeywords')} />
        {hasTarget && (
          <Keywords label="The target’s keywords" name="target" text={target} offered={offered('targetKeywords')} />
        )}
        <TextField
          label="Look for an animation"
          placeholder="WPNReload.hkx"
          value={animation}
          onChange={(value) => setUrlQuery({ animation: value })}
        />
      </div>
      <div className="stack" aria-busy={result.isPlaceholderData}>
        {chosen && played && played !== chosen && (
          <Notice tone="info">
            {chosen.editorId ?? chosen.id} adds its entries to {played.editorId ?? played.id}, where they compete with
            all the others. This is the answer for that race.
          </Notice>
        )}
        <Loaded query={result}>{(resolution) => <Resolution resolution={resolution} />}</Loaded>
      </div>
    </div>
  );
}

/** The race at the end of a chain of additions, which may be a circle. */
function raceAddedTo(race: RaceInfo, races: readonly RaceInfo[]): RaceInfo {
  const chain = new Set([race]);
  for (const { addsTo } of chain) chain.add(races.find(({ id }) => id === addsTo) ?? race);
  return [...chain].at(-1)!;
}

interface KeywordsProps {
  readonly label: string;
  readonly name: string;
  readonly text: string;
  readonly offered: readonly (readonly [id: string, name: string])[];
}

function Keywords({ label, name, text, offered }: KeywordsProps): ReactNode {
  const chosen = commaSeparated(text);
  const set = (value: string): void => setUrlQuery({ [name]: value });
  return (
    <div className="stack tight">
      <TextField label={label} placeholder="None" value={text} onChange={set} />
      <div className="row chips">
        {offered.slice(0, OFFERED_KEYWORDS).map((spellings) => {
          const others = chosen.filter(
            (keyword) => !spellings.some((each) => each.toLowerCase() === keyword.toLowerCase()),
          );
          const on = others.length < chosen.length;
          return (
            <Button
              key={spellings[0]}
              look="quiet"
              aria-pressed={on}
              onClick={() => set((on ? others : [...others, spellings[1]]).join(', '))}
            >
              <span className="clip">{spellings[1]}</span>
            </Button>
          );
        })}
      </div>
    </div>
  );
}
