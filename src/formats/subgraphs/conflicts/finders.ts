import type { ConfigSet } from '../../../core/config-set.ts';
import type { Description, Finder, Finding, InvolvedFile } from '../../../core/conflicts/finding.ts';
import { sha256Of } from '../../../core/files/mod-file.ts';
import type { RaceVersion } from '../../../core/forms/races.ts';
import { pluginCatalogOf } from '../../plugins/provides.ts';
import { describeDifference, differenceOf, type Difference } from '../difference.ts';
import { entriesOf, identityOf, keywordsOf, type Entry, type KeywordSets } from '../entry.ts';
import { templateChainOf, type Race } from '../race-book.ts';
import { raceBookOf } from '../source.ts';
import { describeKeywords, nameOfEntry, nameOfRace, nameOfRecord, namesOfKeywords } from '../wording.ts';
import { pairsIn, type Pair } from './pairs.ts';

export const subgraphTies: Finder = (set) => pairFindings(set, 'subgraph-tie');

export const subgraphOverrides: Finder = (set) => pairFindings(set, 'subgraph-override');

export const raceOverrides: Finder = function* (set) {
  const book = raceBookOf(set);
  for (const loser of book.records) {
    const winner = book.versionsOf(loser.key).at(-1)!;
    if (!loser.overrides || !winner.overrides || loser.mod === winner.mod) continue;
    const difference = differenceOf(loser, winner);
    if (!difference) continue;
    yield {
      kind: 'race-override',
      certainty: 'certain',
      parties: [fileOf(set, winner), fileOf(set, loser)],
      subject: loser.key,
      describe: () => describeOverride(set, winner, loser, difference),
    };
  }
};

function* pairFindings(set: ConfigSet, kind: 'subgraph-tie' | 'subgraph-override'): Iterable<Finding> {
  const tied = kind === 'subgraph-tie';
  for (const pair of pairsIn(raceBookOf(set), tied)) {
    const subjects = [subjectOf(pair.first), subjectOf(pair.second)];
    yield {
      kind,
      certainty: pair.certain ? 'certain' : 'possible',
      parties: [fileOf(set, pair.first.holder), fileOf(set, pair.second.holder)],
      subject: (tied ? subjects.sort() : subjects).join(),
      describe: () => describePair(set, pair, tied),
    };
  }
}

function describePair(set: ConfigSet, { race, first, second, certain }: Pair, tied: boolean): Description {
  const catalog = pluginCatalogOf(set);
  const union = {
    actor: new Map([...first.actor, ...second.actor]),
    target: new Map([...first.target, ...second.target]),
  };
  const [one, other] = [first, second].map((entry) => `${entry.holder.plugin} (${nameOfEntry(entry)})`);
  const side = first.actor.size > second.actor.size ? 'actor' : 'target';
  const message = tied
    ? `${one} and ${other} match equally well on the race ${nameOfRace(race)}, so which animations play is undetermined.`
    : `${one} wins over ${other} on the race ${nameOfRace(race)}, having more ${side} keywords.`;
  const carried = Object.entries(union)
    .filter(([side, keywords]) => keywords.size > first[side as keyof KeywordSets].size)
    .map(([side, keywords]) => {
      const count = keywords.size > 1 ? ' together' : '';
      return `Some ${side} has ${namesOfKeywords(catalog, keywords.values())}${count}.`;
    });
  const absent = templateChainOf(race).filter(({ record }) => !record);
  const unseen = absent.map(({ id }) => `No entry of ${id}, which is not at hand, matches better.`);
  return { message, ...witnessOf(set, race, first, union), assumptions: certain ? [] : [...carried, ...unseen] };
}

function describeOverride(
  set: ConfigSet,
  winner: RaceVersion,
  loser: RaceVersion,
  difference: Difference,
): Description {
  const change = winner.deleted ? 'deletes the race' : describeDifference(difference);
  const message =
    `${winner.plugin} and ${loser.plugin} both override the race ${nameOfRecord(loser)}, and only the last counts. ` +
    `Compared with ${loser.plugin}, ${winner.plugin} ${change}.`;
  const race = raceBookOf(set).race(winner.key);
  const entry = [...difference.removed, ...difference.added].find(({ data }) => data.role && data.perspective);
  if (!race || !entry) return { message };
  return {
    message,
    ...witnessOf(set, race, entry, { actor: entry.actor, target: keywordsOf(entry.data.targetKeywords) }),
  };
}

function witnessOf(
  set: ConfigSet,
  race: Race,
  { data: { role, perspective } }: Entry,
  keywords: KeywordSets,
): Pick<Description, 'witness' | 'example'> {
  const [actorKeywords, targetKeywords] = [[...keywords.actor.values()], [...keywords.target.values()]];
  const held = describeKeywords(pluginCatalogOf(set), keywords) || 'there are no keywords';
  return {
    witness: { race: race.id, role, perspective, actorKeywords, targetKeywords },
    example: `The race ${nameOfRace(race)} in the ${role} role, seen in the ${perspective} person, where ${held}.`,
  };
}

function fileOf(set: ConfigSet, { plugin }: RaceVersion): InvolvedFile {
  return set.tree.get(plugin!)!;
}

const subjects = new WeakMap<RaceVersion, readonly string[]>();

/** From an entry's content, and how many equal ones come before it, so that other edits to its race do not move it. */
function subjectOf({ holder, number }: Entry): string {
  let known = subjects.get(holder);
  if (!known) {
    const counts = new Map<string, number>();
    known = entriesOf(holder).map((entry) => {
      const identity = identityOf(entry);
      counts.set(identity, (counts.get(identity) ?? 0) + 1);
      return sha256Of(`${holder.key} ${identity} ${counts.get(identity)}`).slice(0, 16);
    });
    subjects.set(holder, known);
  }
  return known[number - 1]!;
}
