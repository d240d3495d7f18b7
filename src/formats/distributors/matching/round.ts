import { LRUCache } from 'lru-cache';
import type { FormKey } from '../../../core/forms/identifier.ts';
import type { NamedForm } from '../linking/linked-lines.ts';
import type { Names } from '../linking/names.ts';
import { judgeLine, termsOfLine, type Line } from './conditions.ts';
import type { ExclusiveGroups } from './exclusive-groups.ts';
import type { LineSearch } from './line-index.ts';
import { comesBefore, rankTurns, type Turn } from './order.ts';
import { PartFinder } from './part-finder.ts';
import { fold, type Subject } from './subject.ts';
import type { Given } from './terms.ts';
import { both, not, some, type Verdict } from './verdict.ts';

interface KeywordTurn extends Turn {
  readonly keyword: NamedForm;
  /** Folded. */
  readonly editorId: string | undefined;
}

/** How one keyword fares on one record. */
export interface Result {
  readonly turn: KeywordTurn;
  verdict: Verdict;
  /** Those that may give it, in order, up to the first that surely does. */
  lines: Line[];
}

/** A keyword that is not here is surely not given. */
export type Grants = ReadonlyMap<FormKey, Result>;

/** A record that meets more lines than this shares its outcome with those that are like it. */
const MANY_LINES = 4;
const MAX_SHARED_RESULTS = 200_000;

/** The handing out of keywords to the records of one type. */
export class Round {
  readonly groups: ExclusiveGroups;
  readonly #search: LineSearch;
  readonly #turns = new Map<FormKey, KeywordTurn>();
  /** For each `*` term's text, the keywords handed out here whose EditorID holds it. */
  readonly #holders = new Map<string, FormKey[]>();

  readonly #shared = new LRUCache<string, Grants>({
    maxSize: MAX_SHARED_RESULTS,
    sizeCalculation: ({ size }) => size + 10,
  });

  /** @param lines They give keywords, and are in order. */
  constructor(lines: readonly Line[], search: LineSearch, groups: ExclusiveGroups, names: Names) {
    this.#search = search;
    this.groups = groups;
    for (const { gives: keyword, position } of lines) {
      if (this.#turns.has(keyword.key)) continue;
      const editorId = keyword.editorId && fold(keyword.editorId);
      this.#turns.set(keyword.key, { keyword, editorId, position, waitsFor: new Set(), namesKeyword: false, rank: 0 });
    }
    const holders = holdersOfParts(lines, names);
    for (const [part, keys] of holders)
      this.#holders.set(
        part,
        keys.filter((key) => this.#turns.has(key)),
      );
    for (const line of lines) {
      const turn = this.#turns.get(line.gives.key)!;
      for (const { waitsFor, part } of termsOfLine(line)) {
        const named = waitsFor === undefined ? (part !== undefined && holders.get(part)) || [] : [waitsFor];
        if (named.some((key) => key !== line.gives.key)) turn.namesKeyword = true;
        // A * term waits for any one keyword that holds its text, which is known only if no other can.
        const isSure = waitsFor !== undefined || (named.length === 1 && names.finder.knowsEveryForm);
        const awaited = isSure ? this.#turns.get(named[0]!) : undefined;
        if (awaited && awaited !== turn) turn.waitsFor.add(awaited);
      }
    }
    rankTurns([...this.#turns.values()]);
  }

  run(subject: Subject): Grants {
    const lines = this.#search.linesFor(subject);
    if (lines.size <= MANY_LINES) return this.#handOut(subject, lines);
    // Where names are unknown, as all of the game's own are, a record meets most lines. But many records are alike.
    const likeness =
      this.#search.likenessOf(subject) + [...subject.forms].filter((form) => this.groups.has(form)).join();
    const grants = this.#shared.get(likeness) ?? this.#handOut(subject, lines);
    this.#shared.set(likeness, grants);
    return grants;
  }

  #handOut(subject: Subject, candidates: ReadonlySet<Line>): Grants {
    const grants = this.#possibleResults(subject, candidates);
    const results = [...grants.values()].sort((a, b) => a.turn.rank - b.turn.rank);
    for (const { lines } of results) lines.sort((a, b) => a.position - b.position);
    // Each starts undecided. One that is decided may decide another that was tried before it.
    for (let again = true; again;) {
      again = false;
      const asked = new Set<Result>();
      for (const result of results) {
        const wasOpen = typeof result.verdict === 'string';
        this.#settle(result, subject, this.givenBefore(result.turn.keyword.key, grants, asked));
        if (wasOpen && typeof result.verdict === 'boolean' && asked.has(result)) again = true;
      }
    }
    for (const { turn, verdict } of results) if (verdict === false) grants.delete(turn.keyword.key);
    return grants;
  }

  /**
   * What the lines for a keyword see of the others.
   * @param keyword Undefined for what comes after every keyword.
   * @param asked Gathers the results that were looked at.
   */
  givenBefore(keyword: FormKey | undefined, grants: Grants, asked?: Set<Result>): Given {
    const turn = keyword === undefined ? undefined : this.#turns.get(keyword);
    return this.#given((key) => {
      const result = grants.get(key);
      if (!result || result.verdict === false) return false;
      const isEarlier = !turn || comesBefore(result.turn, turn);
      if (isEarlier === false) return false;
      asked?.add(result);
      return isEarlier ? result.verdict === true || 'keyword' : 'order';
    });
  }

  /** As a line sees them before anything is worked out: any keyword that is handed out here may be given. */
  get givenAtMost(): Given {
    return this.#given((key) => this.#turns.has(key) && 'keyword');
  }

  #given(has: Given['has']): Given {
    return { has, hasPart: (part) => some(this.#holders.get(part) ?? [], has) };
  }

  /** Every keyword that the record can get in some order and with some luck. */
  #possibleResults(subject: Subject, candidates: ReadonlySet<Line>): Map<FormKey, Result> {
    const results = new Map<FormKey, Result>();
    const passed = new Set<Line>();
    const waiting = new Map<FormKey, Line[]>();
    const queue = new Set(candidates);
    let line: Line;
    const given = this.#given((key) => {
      if (results.has(key)) return 'keyword';
      if (this.#turns.has(key) && !waiting.get(key)?.push(line)) waiting.set(key, [line]);
      return false;
    });
    for (line of queue) {
      queue.delete(line);
      const { key } = line.gives;
      if (passed.has(line) || subject.own.has(key) || judgeLine(line, subject, given) === false) continue;
      passed.add(line);
      if (results.get(key)?.lines.push(line)) continue;
      const turn = this.#turns.get(key)!;
      results.set(key, { turn, verdict: 'keyword', lines: [line] });
      for (const next of waiting.get(key) ?? []) queue.add(next);
      for (const next of this.#search.linesAfter(key, turn.editorId)) queue.add(next);
    }
    return results;
  }

  #settle(result: Result, subject: Subject, given: Given): void {
    if (result.verdict === false) return;
    const lines: Line[] = [];
    const matches = some(result.lines, (line) => {
      const verdict = judgeLine(line, subject, given);
      if (verdict !== false) lines.push(line);
      return verdict;
    });
    const rival = matches === false ? undefined : this.groups.rivalOf(result.turn.keyword.key, subject, given);
    result.lines = lines;
    result.verdict = both(matches, not(rival?.verdict ?? false));
  }
}

/** For the text of each `*` term, every known keyword whose EditorID holds it. */
function holdersOfParts(lines: readonly Line[], names: Names): Map<string, FormKey[]> {
  const holders = new Map(
    lines.flatMap(termsOfLine).flatMap(({ part }): [string, FormKey[]][] => (part === undefined ? [] : [[part, []]])),
  );
  if (holders.size === 0) return holders;
  const finder = new PartFinder(holders.keys());
  const keywords = [...names.finder.keywords.values(), ...names.created.values(), ...lines.map(({ gives }) => gives)];
  for (const [key, editorId] of new Map(keywords.map(({ key, editorId }) => [key, editorId]))) {
    if (editorId !== undefined) for (const part of finder.partsOf(fold(editorId))) holders.get(part)!.push(key);
  }
  return holders;
}
