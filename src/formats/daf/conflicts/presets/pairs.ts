import { pairKeysOf, pathKeyOf } from '../../../../analysis/identity.ts';
import { narrowest } from '../../../../analysis/solver/contest.ts';
import { findWorld, type Answer } from '../../../../analysis/solver/search.ts';
import type { ConfigSet } from '../../../../core/config-set.ts';
import { nameOfFile } from '../../../../core/conflicts/file-name.ts';
import { CERTAINTIES, type Certainty, type Description, type Finding } from '../../../../core/conflicts/finding.ts';
import type { Focus, Row, Table } from '../../../../core/conflicts/table.ts';
import { assume } from './assumptions.ts';
import { safeCast, safeNeighbourhoods } from './certainty.ts';
import { chanceOf, modelOf, type PresetModel, type PresetRule } from './model.ts';
import type { Meeting } from './safe-portraits.ts';
import { witnessOf } from './witness.ts';
import { groupFilesOf, nameOfEvent, placesOf } from './wording.ts';

const MAX_KEPT_VERDICTS = 1_000_000;

/** Ties, or overrides. There can be millions, so a row holds one preset's likely partners, each solved when asked. */
export class PairTable implements Table {
  readonly certainties = CERTAINTIES;
  readonly #set: ConfigSet;
  readonly #model: PresetModel;
  readonly #kind: 'preset-tie' | 'preset-override';
  readonly #verdicts = new Map<number, Certainty | null>();
  readonly #inFocus = new WeakMap<Focus, readonly PresetRule[]>();
  #byPathKey: ReadonlyMap<string, PresetRule> | undefined;

  constructor(set: ConfigSet, kind: 'preset-tie' | 'preset-override') {
    this.#set = set;
    this.#model = modelOf(set);
    this.#kind = kind;
  }

  row(index: number, certainty: Certainty, focus: Focus): Row | undefined {
    const { rules } = this.#model;
    const first = rules[index];
    if (!first) return undefined;
    const [from, to] = this.#ranksAfter(first);
    const ranks: number[] = [];
    const { file } = first.preset;
    for (const scene of from < to && focus.first?.(file) !== false ? first.scenes.keys() : []) {
      if (chanceOf(first, scene).status === 'none') continue;
      const neighbourhoods = scene.contest.neighbourhoods(first);
      if (certainty === 'certain') neighbourhoods.push(...safeNeighbourhoods(this.#model, scene, first));
      if (focus.some?.(file) === false) neighbourhoods.push([this.#rulesIn(focus)]);
      for (const { rank } of narrowest(neighbourhoods, from, to)) ranks.push(rank);
    }
    const partners = Int32Array.from(ranks)
      .sort()
      .filter((rank, position, sorted) => rank !== sorted[position - 1]);
    return {
      length: partners.length,
      partiesAt: (column) => [first.preset.file, rules[partners[column]!]!.preset.file],
      findingAt: (column) => this.#findingOf(first, rules[partners[column]!]!),
    };
  }

  find(id: string): Finding | undefined {
    this.#byPathKey ??= new Map(this.#model.rules.map((rule) => [pathKeyOf(rule.preset.file), rule]));
    const [first, second] = pairKeysOf(id).map((key) => this.#byPathKey!.get(key));
    if (!first || !second) return undefined;
    const [from, to] = this.#ranksAfter(first);
    return second.rank >= from && second.rank < to ? this.#findingOf(first, second) : undefined;
  }

  #rulesIn(focus: Focus): readonly PresetRule[] {
    let rules = this.#inFocus.get(focus);
    if (!rules) this.#inFocus.set(focus, (rules = this.#model.rules.filter(({ preset }) => focus.some!(preset.file))));
    return rules;
  }

  #ranksAfter({ rank, weakerFrom }: PresetRule): [from: number, to: number] {
    return this.#kind === 'preset-tie' ? [rank + 1, weakerFrom] : [weakerFrom, this.#model.rules.length];
  }

  #findingOf(first: PresetRule, second: PresetRule): Finding | undefined {
    const parties = [first.preset.file, second.preset.file] as const;
    if (this.#kind === 'preset-override' && parties[0].mod === parties[1].mod) return undefined;
    const key = first.rank * this.#model.rules.length + second.rank;
    let certainty = this.#verdicts.get(key);
    if (certainty === undefined) {
      if (this.#verdicts.size >= MAX_KEPT_VERDICTS) this.#verdicts.clear();
      this.#verdicts.set(key, (certainty = meet(this.#model, [first, second])?.certainty ?? null));
    }
    if (certainty === null) return undefined;
    return {
      kind: this.#kind,
      certainty,
      parties,
      involved: () => [first, second].flatMap(({ preset }) => groupFilesOf(preset)),
      describe: () => this.#describe(first, second),
    };
  }

  #describe(first: PresetRule, second: PresetRule): Description {
    const verdict = meet(this.#model, [first, second])!;
    const [one, other] = [nameOfFile(first.preset.file), nameOfFile(second.preset.file)];
    const event = nameOfEvent(verdict.meeting.scene.event);
    const undecided = verdict.certainty === 'undecided';
    const tie = this.#kind === 'preset-tie';
    const match = `${verdict.certainty === 'certain' ? '' : 'may '}both match on ${event}`;
    const outcome = tie
      ? `${one} and ${other} have priority ${first.priority}, and ${match}. ` +
        'The first is likely to play, since it loads first, but DAF does not promise it.'
      : `${one} and ${other} ${match}. The first outranks the second, with priority ${first.priority} against ${second.priority}.`;
    return {
      message: undecided ? `${outcome} The solver reached its budget before it could tell whether they do.` : outcome,
      ...proofOf(this.#set, verdict),
      winners: tie && !undecided ? [first.preset.file, second.preset.file] : [],
      places: () => [first, second].flatMap(({ preset }) => placesOf(preset)),
    };
  }
}

export interface Verdict {
  readonly certainty: Certainty;
  readonly meeting: Meeting;
  readonly answer: Answer<PresetRule>;
}

/** The surest way in which the parties all match while no preset is stronger than the first. Undefined: there is none. */
export function meet(model: PresetModel, parties: readonly PresetRule[]): Verdict | undefined {
  const first = parties[0]!;
  const question = { tests: parties.flatMap(({ tests }) => tests), priority: first.priority };
  let best: Verdict | undefined;
  for (const scene of first.scenes.keys()) {
    if (!parties.every(({ scenes }) => scenes.has(scene))) continue;
    // One that never wins in a scene cannot tie there either.
    if (parties.some((party) => party.priority === first.priority && chanceOf(party, scene).status === 'none'))
      continue;
    const answer = findWorld(scene.contest, question);
    if (answer.status === 'none') continue;
    const meeting = { model, scene, parties };
    if (safeCast(meeting)) return { certainty: 'certain', meeting, answer };
    if (answer.status === 'found' && best?.certainty !== 'possible') best = { certainty: 'possible', meeting, answer };
    best ??= { certainty: 'undecided', meeting, answer };
  }
  return best;
}

export function proofOf(
  set: ConfigSet,
  { certainty, meeting, answer }: Verdict,
): Pick<Description, 'witness' | 'example' | 'assumptions'> {
  if (certainty === 'certain') return witnessOf(set, meeting, safeCast(meeting, true) ?? safeCast(meeting)!);
  if (answer.status !== 'found') return {};
  const { cast, assumptions } = assume(meeting, answer.world);
  return { ...witnessOf(set, meeting, cast), assumptions };
}
