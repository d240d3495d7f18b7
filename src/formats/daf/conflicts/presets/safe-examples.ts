import { Assignment } from '../../../../analysis/solver/assignment.ts';
import { needsOf, type Atom, type Family } from '../../../../analysis/solver/formula.ts';
import { formOf, isPlayer, type FilterTest } from './atoms.ts';
import { ACTOR, FORM, PERKS, type EventPart } from './event-parts.ts';
import { aliasDoubts, exactly, type Doubt, type Example } from './example.ts';
import type { EventArena, PresetEntrant, PresetModel } from './model.ts';
import { realExamplesOf } from './real-examples.ts';

/** Presets that are all to match in an arena, with no preset stronger than the first. */
export interface PresetOverlap {
  readonly model: PresetModel;
  readonly arena: EventArena;
  readonly parties: readonly PresetEntrant[];
}

const NOTHING = exactly([]);

/**
 * Examples that exist without any assumption: the records of plugins, whatever one preset's own filters ask for, and
 * something that no filter names. They are candidates: the parties' tests have yet to pass on them.
 * @param realFirst Looks through the records even where a cheaper example would do.
 */
export function* safeExamples(part: EventPart, overlap: PresetOverlap, realFirst: boolean): Generator<Example> {
  const { model, arena } = overlap;
  if (part === PERKS || (part === FORM && arena.setting.usualTypes.size === 0)) {
    yield* part === PERKS ? perkExamples(overlap) : [NOTHING];
    return;
  }

  const { player } = model.atoms;
  const names = part === ACTOR && arena.setting.forced.has(player) ? [player] : wanted(part.identity, overlap);
  if (names) {
    for (const name of names) yield* namedExamples(part, name, overlap);
    return;
  }
  if (part === ACTOR) yield baselineOf(part, player, overlap);
  if (realFirst) yield* realExamples(part, overlap);
  yield* namelessExamples(part, overlap);
  for (const name of waysOut(part.identity, overlap)) yield* namedExamples(part, name, overlap);
  if (!realFirst) yield* realExamples(part, overlap);
}

/** All that is known of a named part without trusting any preset. */
export function baselineOf(part: EventPart, name: Atom, { model, arena }: PresetOverlap): Example {
  const { record } = formOf(name);
  if (record) return realExamplesOf(model, part).exampleOf(record);
  const { usualTypes, forced } = arena.setting;
  const known = new Assignment([name, ...[...forced].filter(({ family }) => family === part.type)]);
  const doubts = aliasDoubts(name, model.atoms);
  if (part.tags) doubts.push({ family: part.tags, covers: () => true });
  if (part.type && known.of(part.type).length === 0) {
    doubts.push({ family: part.type, covers: (type) => usualTypes.has(type) });
  }
  return { known, doubts };
}

export function* realExamples(part: EventPart, overlap: PresetOverlap): Generator<Example> {
  if (!part.tags || overlap.model.catalog.isEmpty) return;
  const includes = overlap.parties.flatMap(({ condition }) => needsOf(condition));
  const tests = [part.tags, part.type].flatMap((family) => includes.filter((test) => test.family === family));
  for (const example of realExamplesOf(overlap.model, part).having(tests.map(({ atoms }) => atoms))) {
    if (isUsual(part, example, overlap)) yield example;
  }
}

/** A perk with no conditions always passes. */
export function alwaysPassing(model: PresetModel): ReadonlySet<Atom> {
  let perks = passing.get(model);
  if (!perks) {
    perks = new Set([...model.atoms.of(PERKS.tags!).values()].filter(({ record }) => record?.conditions?.length === 0));
    passing.set(model, perks);
  }
  return perks;
}

const passing = new WeakMap<PresetModel, ReadonlySet<Atom>>();

function* perkExamples(overlap: PresetOverlap): Generator<Example> {
  const always = alwaysPassing(overlap.model);
  const asked = wanted(PERKS.tags, overlap, always);
  if (!asked) yield exactly(always);
  for (const perk of asked ?? waysOut(PERKS.tags, overlap)) {
    yield { known: new Assignment(new Set([...always, perk])), doubts: aliasDoubts(perk, overlap.model.atoms) };
  }
}

function* namedExamples(part: EventPart, name: Atom, overlap: PresetOverlap): Generator<Example> {
  const baseline = baselineOf(part, name, overlap);
  if (baseline.record) {
    if (isUsual(part, baseline, overlap)) yield baseline;
    return;
  }
  const { usualTypes, forced } = overlap.arena.setting;
  const withType = (example: Example): Example[] => {
    const doubt = example.doubts.find(({ family }) => family === part.type);
    if (!doubt) return [example];
    for (const anyType of usualTypes) if (doubt.covers(anyType)) return [{ ...example, anyType }];
    return [];
  };
  yield* withType(baseline);

  // A preset that names a form is trusted on what else it asks of that form.
  for (const party of overlap.parties) {
    const tests = party.tests.filter(({ family }) => part.families.includes(family));
    if (!forced.has(name) && !tests.some(({ anyOf }) => anyOf.has(name))) continue;
    if (tests.every(({ family, noneOf }) => family === part.identity && noneOf.size === 0)) continue;
    const own = { ...overlap, parties: [party] };
    const types = wanted(part.type, own, forced);
    const doubts = baseline.doubts
      .filter(({ family }) => !(types && family === part.type))
      // A preset that leaves out PlayerRef does not show that the player goes by another name.
      .map((doubt) => (doubt.naming && isPlayer(name) ? doubt : lessDoubt(doubt, tests)));
    for (const tag of wanted(part.tags, own) ?? [undefined]) {
      for (const type of types ?? [undefined]) {
        if (type && !usualTypes.has(type)) continue;
        const known = new Assignment([...baseline.known.atoms, tag, type].filter((atom) => atom !== undefined));
        yield* withType({ known, doubts });
      }
    }
  }
}

function lessDoubt(doubt: Doubt, tests: readonly FilterTest[]): Doubt {
  return { ...doubt, covers: (atom) => doubt.covers(atom) && !tests.some(({ noneOf }) => noneOf.has(atom)) };
}

function* namelessExamples(part: EventPart, overlap: PresetOverlap): Generator<Example> {
  const { model, arena, parties } = overlap;
  const { usualTypes, forced } = arena.setting;
  const [askedTags, askedTypes] = [wanted(part.tags, overlap), wanted(part.type, overlap, forced)];
  const asksBoth = ({ tests }: PresetEntrant): boolean =>
    [part.tags, part.type].every((family) => tests.some((test) => test.family === family && test.anyOf.size > 0));
  if (askedTags && askedTypes && !parties.some(asksBoth)) return;

  const types = part.type ? (askedTypes?.filter((type) => usualTypes.has(type)) ?? usualTypes) : [undefined];
  if (!askedTags) for (const type of types) yield exactly(type ? [type] : []);
  const tags = askedTags ?? (askedTypes ? [] : waysOut(part.tags, overlap));
  const priority = parties[0]!.priority;
  for (const tag of tags) {
    // Where a plugin defines the keyword, only its records can show that an item has it.
    if (part === FORM && formOf(tag).record) continue;
    const doubts = aliasDoubts(tag, model.atoms);
    for (const type of types) {
      // A type that matters only as a way past a stronger preset would be a second fact that no preset asks for.
      const excludedAt = type && arena.exclusions.get(type.family)?.get(type);
      if (!askedTypes && excludedAt !== undefined && excludedAt < priority && !forced.has(type!)) continue;
      yield { known: new Assignment(type ? [tag, type] : [tag]), doubts };
    }
  }
}

function isUsual({ type }: EventPart, { known }: Example, { arena }: PresetOverlap): boolean {
  return !type || known.oneOf(type, arena.setting.usualTypes) !== undefined;
}

/** The atoms that each satisfy every party's includes in a family. Undefined if `given` leaves none to satisfy. */
function wanted(family: Family | undefined, { parties }: PresetOverlap, given?: ReadonlySet<Atom>): Atom[] | undefined {
  let lists: ReadonlySet<Atom>[] | undefined;
  for (const { tests } of parties) {
    const anyOf = tests.find((test) => test.family === family)?.anyOf;
    if (anyOf?.size && !(given?.size && [...given].some((atom) => anyOf.has(atom)))) (lists ??= []).push(anyOf);
  }
  if (!lists) return undefined;
  const [shortest, ...others] = lists.sort((a, b) => a.size - b.size);
  return [...shortest!].filter((atom) => others.every((atoms) => atoms.has(atom)));
}

/** The atoms that a stronger preset excludes. */
export function* waysOut(family: Family | undefined, { arena, parties }: PresetOverlap): Generator<Atom> {
  for (const [atom, priority] of (family && arena.exclusions.get(family)) ?? []) {
    if (priority >= parties[0]!.priority) return;
    yield atom;
  }
}
