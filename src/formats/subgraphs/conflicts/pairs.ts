import { scoreOf, type Entry } from '../entry.ts';
import { circlesAmong } from '../links.ts';
import { contributorsTo, ownEntriesOf, type Race, type RaceBook } from '../race-book.ts';
import { KeywordTree } from './keyword-tree.ts';

/** Two entries of different mods that meet on a race. `first` is best for the union of their keywords. */
export interface Pair {
  readonly race: Race;
  readonly first: Entry;
  readonly second: Entry;
  /** The union holds only `first`'s keywords. */
  readonly certain: boolean;
}

/** An entry reduced to numbers. */
interface Rival {
  readonly entry: Entry;
  readonly serial: number;
  readonly keywords: readonly number[];
  readonly score: number;
  readonly mod: string | null;
  readonly animations: number;
}

/** The entries of one role and perspective in one race's list. */
interface Contest {
  readonly race: Race;
  readonly rivals: readonly Rival[];
  readonly tree: KeywordTree<Rival>;
  /** Not in the template's list, where any pair that shows here shows too, having fewer rivals. */
  readonly isNew: (rival: Rival) => boolean;
}

/** Each pair once, the certain ones first. Tied pairs have equal scores; in the others `first` scores more. */
export function* pairsIn(book: RaceBook, tied: boolean): Iterable<Pair> {
  const rivalOf = rivalMaker();
  const reported = new Map<Rival, Set<Rival>>();
  for (const certain of [true, false]) {
    for (const contest of contestsIn(book, rivalOf)) {
      for (const [first, second] of certain ? nestedPairs(contest, tied) : crossingPairs(contest, tied)) {
        const partners = reported.get(first) ?? new Set();
        if (partners.has(second)) continue;
        reported.set(first, partners.add(second));
        yield { race: contest.race, first: first.entry, second: second.entry, certain };
      }
    }
  }
}

/** An entry is always best for its own keywords, so these need no search for a stronger one. */
function* nestedPairs({ rivals, tree, isNew }: Contest, tied: boolean): Iterable<[Rival, Rival]> {
  const byKeywords = groupBy(rivals, ({ entry }) => entry.selector);
  for (const twins of byKeywords.values()) {
    const { keywords, score } = twins[0]!;
    const others = tied ? twins : tree.matching(keywords).filter((other) => other.score < score);
    for (const [first, second] of acrossMods(twins, others, isNew)) {
      if (!tied || first.serial < second.serial) yield [first, second];
    }
  }
}

/** More keywords only add rivals, so trying the union alone is exact. */
function* crossingPairs({ rivals, tree, isNew }: Contest, tied: boolean): Iterable<[Rival, Rival]> {
  const levels = [...groupBy(rivals, ({ score }) => score)].sort(([a], [b]) => b - a).map(([, level]) => level);
  for (const [at, level] of levels.entries()) {
    for (const [first, second] of acrossMods(level, tied ? level : levels.slice(at + 1).flat(), isNew)) {
      if (tied && first.serial > second.serial) continue;
      const union = unionOf(first.keywords, second.keywords);
      if (union.length > first.keywords.length && !tree.beats(union, first.score)) yield [first, second];
    }
  }
}

/** Never looks at a pair within one mod, such as the thousands among the game's own entries. */
function* acrossMods(
  firsts: readonly Rival[],
  seconds: readonly Rival[],
  isNew: Contest['isNew'],
): Iterable<[Rival, Rival]> {
  const all = groupBy(seconds, ({ mod }) => mod);
  const fresh = groupBy(seconds.filter(isNew), ({ mod }) => mod);
  for (const first of firsts) {
    for (const [mod, others] of isNew(first) ? all : fresh) {
      if (mod === first.mod) continue;
      for (const second of others) if (second.animations !== first.animations) yield [first, second];
    }
  }
}

/** Races that actors have come first, so that a witness names one of those where it can. */
function* contestsIn(book: RaceBook, rivalOf: (entry: Entry) => Rival): Iterable<Contest> {
  const races = book.races();
  const circles = circlesAmong(races);
  const rank = ({ addsTo, template }: Race): number => (addsTo ? 2 : template ? 1 : 0);
  for (const race of races.sort((a, b) => rank(a) - rank(b))) {
    const template = circles.has(race) ? undefined : race.template;
    if (race.additions.length === 0 && (template || !race.template)) continue;
    const inherited = new Set(template ? contributorsTo(template).map(({ record }) => record) : []);
    const isNew = ({ entry }: Rival): boolean => !inherited.has(entry.holder);
    const entries = contributorsTo(race).flatMap(ownEntriesOf);
    const usable = entries.filter(({ data }) => data.role !== null && data.perspective !== null);
    for (const group of groupBy(usable, ({ data }) => `${data.role} ${data.perspective}`).values()) {
      if (group.every(({ holder }) => holder.mod === group[0]!.holder.mod)) continue;
      const rivals = group.map(rivalOf);
      if (rivals.some(isNew)) yield { race, rivals, tree: new KeywordTree(rivals), isNew };
    }
  }
}

function rivalMaker(): (entry: Entry) => Rival {
  const rivals = new Map<Entry, Rival>();
  const numbers = new Map<string, number>();
  const numberOf = (text: string): number => numbers.get(text) ?? numbers.set(text, numbers.size).size - 1;
  return (entry) => {
    let rival = rivals.get(entry);
    if (!rival) {
      const keywords = [
        ...Array.from(entry.actor.keys(), (key) => numberOf(`actor ${key}`)),
        ...Array.from(entry.target.keys(), (key) => numberOf(`target ${key}`)),
      ].sort((a, b) => a - b);
      const animations = numberOf(entry.animations);
      rival = { entry, serial: rivals.size, keywords, score: scoreOf(entry), mod: entry.holder.mod, animations };
      rivals.set(entry, rival);
    }
    return rival;
  };
}

function unionOf(a: readonly number[], b: readonly number[]): number[] {
  const union: number[] = [];
  for (let inA = 0, inB = 0; inA < a.length || inB < b.length;) {
    const least = Math.min(a[inA] ?? Infinity, b[inB] ?? Infinity);
    union.push(least);
    if (a[inA] === least) inA++;
    if (b[inB] === least) inB++;
  }
  return union;
}

function groupBy<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}
