import { includesOf, type Buckets } from '../../../../analysis/solver/contest.ts';
import type { Budget } from '../../../../analysis/solver/search.ts';
import type { PresetModel, PresetRule, Scene } from './model.ts';
import { mayPass, surelyPasses, type Portrait } from './portrait.ts';
import { realThingsOf } from './real-things.ts';
import { alwaysPassing, safePortraits, type Meeting } from './safe-portraits.ts';
import { ACTOR, FORM, PERKS, THING_OF, THINGS } from './things.ts';

/** How many portraits and presets the search for an example without assumptions may look at. */
export const CERTAINTY_BUDGET = 200_000;

/** One portrait for each of `THINGS`. */
export type Cast = readonly Portrait[];

/** A world that needs no assumption, in which the meeting takes place however its doubts turn out. */
export function safeCast(meeting: Meeting, realFirst = false): Cast | undefined {
  return chooseCast(meeting, (position) => safePortraits(THINGS[position]!, meeting, realFirst));
}

/** The first choice of portraits on which every party surely matches and no stronger preset can. */
export function chooseCast(meeting: Meeting, optionsAt: (position: number) => Iterable<Portrait>): Cast | undefined {
  const budget: Budget = { steps: CERTAINTY_BUDGET };
  const tests = meeting.parties.flatMap((party) => party.tests);
  const cast: Portrait[] = [];

  /** Undefined once the cast is complete. Otherwise a bit for each earlier thing that the failure depends on. */
  const choose = (position: number): number | undefined => {
    if (position === THINGS.length) {
      const rival = possibleRivals(meeting, cast, budget).next().value;
      return rival?.tests.reduce((things, { family }) => things | (1 << THING_OF.get(family)!), 0);
    }
    const own = tests.filter(({ family }) => THING_OF.get(family) === position);
    let blamed = 0;
    for (const portrait of optionsAt(position)) {
      if (--budget.steps < 0) return 0;
      if (!own.every((test) => surelyPasses(portrait, test))) continue;
      cast[position] = portrait;
      const things = choose(position + 1);
      if (things === undefined || !(things & (1 << position))) return things;
      blamed |= things;
    }
    return blamed & ~(1 << position);
  };
  return choose(0) === undefined ? cast : undefined;
}

/** The stronger presets that the cast does not rule out. */
export function* possibleRivals(
  { scene: { contest }, parties }: Meeting,
  cast: Cast,
  budget: Budget = { steps: Infinity },
): Generator<PresetRule, undefined> {
  const { known, doubts } = cast[THINGS.indexOf(FORM)]!;
  const sure = doubts.length === 0 ? FORM.families : [FORM.identity!];
  const lists = doubts.some(({ family }) => family === FORM.identity)
    ? [contest.rules]
    : [
        contest.without(sure),
        ...sure.flatMap((family) => known.of(family).flatMap((fact) => contest.anchoredOn(fact))),
      ];
  for (const rules of lists) {
    for (const rival of rules) {
      if (rival.priority >= parties[0]!.priority) break;
      budget.steps--;
      if (rival.tests.every((test) => mayPass(cast[THING_OF.get(test.family)!]!, test))) yield rival;
    }
  }
}

/**
 * Ways to narrow down the presets that can meet this one without an assumption. Two presets that both ask something of
 * one thing can only do so by asking for the same fact, or for facts that one record has.
 */
export function safeNeighbourhoods(model: PresetModel, scene: Scene, rule: PresetRule): Buckets<PresetRule>[] {
  const { contest, setting } = scene;
  return [FORM, ACTOR, PERKS].flatMap((thing) => {
    const given = thing === PERKS ? alwaysPassing(model) : setting.forced;
    const asked = includesOf(rule).filter(({ family }) => thing.families.includes(family));
    const telling = asked.find(({ anyOf }) => ![...given].some((fact) => anyOf.has(fact)));
    if (!telling) return [];
    const reach = [given, ...asked.map(({ anyOf }) => anyOf)];
    if (thing !== PERKS && !model.catalog.isEmpty) reach.push(realThingsOf(model, thing).companionsOf(telling.anyOf));
    return [[contest.without(thing.families), ...reach.flatMap((facts) => contest.including(facts))]];
  });
}
