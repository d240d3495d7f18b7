import type { Buckets } from '../../../../analysis/solver/arena.ts';
import { needsOf } from '../../../../analysis/solver/formula.ts';
import type { Budget } from '../../../../analysis/solver/search.ts';
import { ACTOR, EVENT_PARTS, FORM, PART_OF, PERKS } from './event-parts.ts';
import { mayPass, surelyPasses, type Example } from './example.ts';
import type { EventArena, PresetEntrant, PresetModel } from './model.ts';
import { realExamplesOf } from './real-examples.ts';
import { alwaysPassing, safeExamples, type PresetOverlap } from './safe-examples.ts';

/** How many examples and presets the search for an example without assumptions may look at. */
export const CERTAINTY_BUDGET = 200_000;

/** One example for each of `EVENT_PARTS`. */
export type ExampleSet = readonly Example[];

/** A world that needs no assumption, in which the presets overlap however its doubts turn out. */
export function safeExampleSet(overlap: PresetOverlap, realFirst = false): ExampleSet | undefined {
  return chooseExamples(overlap, (position) => safeExamples(EVENT_PARTS[position]!, overlap, realFirst));
}

/** The first choice of examples on which every party surely matches and no stronger preset can. */
export function chooseExamples(
  overlap: PresetOverlap,
  optionsAt: (position: number) => Iterable<Example>,
): ExampleSet | undefined {
  const budget: Budget = { steps: CERTAINTY_BUDGET };
  const tests = overlap.parties.flatMap((party) => party.tests);
  const chosen: Example[] = [];

  /** Undefined once all are chosen. Otherwise a bit for each earlier part that the failure depends on. */
  const choose = (position: number): number | undefined => {
    if (position === EVENT_PARTS.length) {
      const rival = possibleRivals(overlap, chosen, budget).next().value;
      return rival?.tests.reduce((parts, { family }) => parts | (1 << PART_OF.get(family)!), 0);
    }
    const own = tests.filter(({ family }) => PART_OF.get(family) === position);
    let blamed = 0;
    for (const example of optionsAt(position)) {
      if (--budget.steps < 0) return 0;
      if (!own.every((test) => surelyPasses(example, test))) continue;
      chosen[position] = example;
      const parts = choose(position + 1);
      if (parts === undefined || !(parts & (1 << position))) return parts;
      blamed |= parts;
    }
    return blamed & ~(1 << position);
  };
  return choose(0) === undefined ? chosen : undefined;
}

/** The stronger presets that the examples do not rule out. */
export function* possibleRivals(
  { arena, parties }: PresetOverlap,
  chosen: ExampleSet,
  budget: Budget = { steps: Infinity },
): Generator<PresetEntrant, undefined> {
  const { known, doubts } = chosen[EVENT_PARTS.indexOf(FORM)]!;
  const sure = doubts.length === 0 ? FORM.families : [FORM.identity!];
  const lists = doubts.some(({ family }) => family === FORM.identity)
    ? [arena.contenders]
    : [arena.without(sure), ...sure.flatMap((family) => known.of(family).flatMap((atom) => arena.anchoredOn(atom)))];
  for (const entrants of lists) {
    for (const rival of entrants) {
      if (rival.priority >= parties[0]!.priority) break;
      budget.steps--;
      if (rival.tests.every((test) => mayPass(chosen[PART_OF.get(test.family)!]!, test))) yield rival;
    }
  }
}

/**
 * Ways to narrow down the presets that can meet this one without an assumption. Two presets that both ask something of
 * one part can only do so by asking for the same atom, or for atoms that one record has.
 */
export function safeNeighbourhoods(
  model: PresetModel,
  arena: EventArena,
  entrant: PresetEntrant,
): Buckets<PresetEntrant>[] {
  const { setting } = arena;
  return [FORM, ACTOR, PERKS].flatMap((part) => {
    const given = part === PERKS ? alwaysPassing(model) : setting.forced;
    const asked = needsOf(entrant.condition).filter(({ family }) => part.families.includes(family));
    const telling = asked.find(({ atoms }) => ![...given].some((atom) => atoms.has(atom)));
    if (!telling) return [];
    const reach = [given, ...asked.map(({ atoms }) => atoms)];
    if (part !== PERKS && !model.catalog.isEmpty) reach.push(realExamplesOf(model, part).companionsOf(telling.atoms));
    return [[arena.without(part.families), ...reach.flatMap((atoms) => arena.including(atoms))]];
  });
}
