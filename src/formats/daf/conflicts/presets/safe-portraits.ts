import { includesOf } from '../../../../analysis/solver/contest.ts';
import { World, type Fact, type Family, type Test } from '../../../../analysis/solver/rule.ts';
import { formOf, isPlayer } from './facts.ts';
import type { PresetModel, PresetRule, Scene } from './model.ts';
import { aliasDoubts, exactly, type Doubt, type Portrait } from './portrait.ts';
import { realThingsOf } from './real-things.ts';
import { ACTOR, FORM, PERKS, type Thing } from './things.ts';

/** Presets that are all to match in a scene, with no preset stronger than the first. */
export interface Meeting {
  readonly model: PresetModel;
  readonly scene: Scene;
  readonly parties: readonly PresetRule[];
}

const NOTHING = exactly([]);

/**
 * Things that exist without any assumption: the records of plugins, whatever one preset's own filters ask for, and
 * something that no filter names. They are candidates: the parties' tests have yet to pass on them.
 * @param realFirst Looks through the records even where a cheaper portrait would do.
 */
export function* safePortraits(thing: Thing, meeting: Meeting, realFirst: boolean): Generator<Portrait> {
  const { model, scene } = meeting;
  if (thing === PERKS || (thing === FORM && scene.setting.usualTypes.size === 0)) {
    yield* thing === PERKS ? perkPortraits(meeting) : [NOTHING];
    return;
  }

  const { player } = model.facts;
  const names = thing === ACTOR && scene.setting.forced.has(player) ? [player] : wanted(thing.identity, meeting);
  if (names) {
    for (const name of names) yield* namedPortraits(thing, name, meeting);
    return;
  }
  if (thing === ACTOR) yield baselineOf(thing, player, meeting);
  if (realFirst) yield* realPortraits(thing, meeting);
  yield* namelessPortraits(thing, meeting);
  for (const name of waysOut(thing.identity, meeting)) yield* namedPortraits(thing, name, meeting);
  if (!realFirst) yield* realPortraits(thing, meeting);
}

/** All that is known of a named thing without trusting any preset. */
export function baselineOf(thing: Thing, name: Fact, { model, scene }: Meeting): Portrait {
  const { record } = formOf(name);
  if (record) return realThingsOf(model, thing).portraitOf(record);
  const { usualTypes, forced } = scene.setting;
  const known = new World([name, ...[...forced].filter(({ family }) => family === thing.type)]);
  const doubts = aliasDoubts(name, model.facts);
  if (thing.tags) doubts.push({ family: thing.tags, covers: () => true });
  if (thing.type && known.of(thing.type).length === 0) {
    doubts.push({ family: thing.type, covers: (type) => usualTypes.has(type) });
  }
  return { known, doubts };
}

export function* realPortraits(thing: Thing, meeting: Meeting): Generator<Portrait> {
  if (!thing.tags || meeting.model.catalog.isEmpty) return;
  const includes = meeting.parties.flatMap(includesOf);
  const facts = [thing.tags, thing.type].flatMap((family) => includes.filter((test) => test.family === family))[0]
    ?.anyOf;
  for (const portrait of realThingsOf(meeting.model, thing).having(facts)) {
    if (isUsual(thing, portrait, meeting)) yield portrait;
  }
}

/** A perk with no conditions always passes. */
export function alwaysPassing(model: PresetModel): ReadonlySet<Fact> {
  let perks = passing.get(model);
  if (!perks) {
    perks = new Set([...model.facts.of(PERKS.tags!).values()].filter(({ record }) => record?.conditions?.length === 0));
    passing.set(model, perks);
  }
  return perks;
}

const passing = new WeakMap<PresetModel, ReadonlySet<Fact>>();

function* perkPortraits(meeting: Meeting): Generator<Portrait> {
  const always = alwaysPassing(meeting.model);
  const asked = wanted(PERKS.tags, meeting, always);
  if (!asked) yield exactly(always);
  for (const perk of asked ?? waysOut(PERKS.tags, meeting)) {
    yield { known: new World(new Set([...always, perk])), doubts: aliasDoubts(perk, meeting.model.facts) };
  }
}

function* namedPortraits(thing: Thing, name: Fact, meeting: Meeting): Generator<Portrait> {
  const baseline = baselineOf(thing, name, meeting);
  if (baseline.record) {
    if (isUsual(thing, baseline, meeting)) yield baseline;
    return;
  }
  const { usualTypes, forced } = meeting.scene.setting;
  const withType = (portrait: Portrait): Portrait[] => {
    const doubt = portrait.doubts.find(({ family }) => family === thing.type);
    if (!doubt) return [portrait];
    for (const anyType of usualTypes) if (doubt.covers(anyType)) return [{ ...portrait, anyType }];
    return [];
  };
  yield* withType(baseline);

  // A preset that names a form is trusted on what else it asks of that form.
  for (const party of meeting.parties) {
    const tests = party.tests.filter(({ family }) => thing.families.includes(family));
    if (!forced.has(name) && !tests.some(({ anyOf }) => anyOf.has(name))) continue;
    if (tests.every(({ family, noneOf }) => family === thing.identity && noneOf.size === 0)) continue;
    const own = { ...meeting, parties: [party] };
    const types = wanted(thing.type, own, forced);
    const doubts = baseline.doubts
      .filter(({ family }) => !(types && family === thing.type))
      // A preset that leaves out PlayerRef does not show that the player goes by another name.
      .map((doubt) => (doubt.naming && isPlayer(name) ? doubt : lessDoubt(doubt, tests)));
    for (const tag of wanted(thing.tags, own) ?? [undefined]) {
      for (const type of types ?? [undefined]) {
        if (type && !usualTypes.has(type)) continue;
        const known = new World([...baseline.known.facts, tag, type].filter((fact) => fact !== undefined));
        yield* withType({ known, doubts });
      }
    }
  }
}

function lessDoubt(doubt: Doubt, tests: readonly Test[]): Doubt {
  return { ...doubt, covers: (fact) => doubt.covers(fact) && !tests.some(({ noneOf }) => noneOf.has(fact)) };
}

function* namelessPortraits(thing: Thing, meeting: Meeting): Generator<Portrait> {
  const { model, scene, parties } = meeting;
  const { usualTypes, forced } = scene.setting;
  const [askedTags, askedTypes] = [wanted(thing.tags, meeting), wanted(thing.type, meeting, forced)];
  const asksBoth = ({ tests }: PresetRule): boolean =>
    [thing.tags, thing.type].every((family) => tests.some((test) => test.family === family && test.anyOf.size > 0));
  if (askedTags && askedTypes && !parties.some(asksBoth)) return;

  const types = thing.type ? (askedTypes?.filter((type) => usualTypes.has(type)) ?? usualTypes) : [undefined];
  if (!askedTags) for (const type of types) yield exactly(type ? [type] : []);
  const tags = askedTags ?? (askedTypes ? [] : waysOut(thing.tags, meeting));
  const priority = parties[0]!.priority;
  for (const tag of tags) {
    // Where a plugin defines the keyword, only its records can show that an item has it.
    if (thing === FORM && formOf(tag).record) continue;
    const doubts = aliasDoubts(tag, model.facts);
    for (const type of types) {
      // A type that matters only as a way past a stronger preset would be a second fact that no preset asks for.
      const excludedAt = type && scene.exclusions.get(type.family)?.get(type);
      if (!askedTypes && excludedAt !== undefined && excludedAt < priority && !forced.has(type!)) continue;
      yield { known: new World(type ? [tag, type] : [tag]), doubts };
    }
  }
}

function isUsual({ type }: Thing, { known }: Portrait, { scene }: Meeting): boolean {
  return !type || known.oneOf(type, scene.setting.usualTypes) !== undefined;
}

/** The facts that each satisfy every party's includes in a family. Undefined if `given` leaves none to satisfy. */
function wanted(family: Family | undefined, { parties }: Meeting, given?: ReadonlySet<Fact>): Fact[] | undefined {
  let lists: ReadonlySet<Fact>[] | undefined;
  for (const { tests } of parties) {
    const anyOf = tests.find((test) => test.family === family)?.anyOf;
    if (anyOf?.size && !(given?.size && [...given].some((fact) => anyOf.has(fact)))) (lists ??= []).push(anyOf);
  }
  if (!lists) return undefined;
  const [shortest, ...others] = lists.sort((a, b) => a.size - b.size);
  return [...shortest!].filter((fact) => others.every((facts) => facts.has(fact)));
}

/** The facts that a stronger preset excludes. */
export function* waysOut(family: Family | undefined, { scene, parties }: Meeting): Generator<Fact> {
  for (const [fact, priority] of (family && scene.exclusions.get(family)) ?? []) {
    if (priority >= parties[0]!.priority) return;
    yield fact;
  }
}
