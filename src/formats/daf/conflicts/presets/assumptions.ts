import { World, type Fact, type Family, type Test } from '../../../../analysis/solver/rule.ts';
import { listOf, quote } from '../../../../core/diagnostics/wording.ts';
import { chooseCast, possibleRivals, type Cast } from './certainty.ts';
import { isPlayerRef } from './facts.ts';
import { aliasDoubts, doubtsAmong, exactly, type Portrait } from './portrait.ts';
import { alwaysPassing, baselineOf, realPortraits, safePortraits, waysOut, type Meeting } from './safe-portraits.ts';
import { PERKS, THING_OF, THINGS, type Thing } from './things.ts';
import { nameOfFact, nameOfRecord, PLAYER_REF_ASSUMPTION } from './wording.ts';

/** Past this many, the facts that a thing must lack are not looked for. */
const MOST_LACKED = 100;

/** Brings a world of the solver's as close to what is known as it can, and says what is left to assume. */
export function assume(meeting: Meeting, world: World): { cast: Cast; assumptions: string[] } {
  const cast = THINGS.map(({ families }) => exactly(families.flatMap((family) => world.of(family))));
  const assumptions: string[] = [];
  for (const [position, thing] of [...THINGS.entries()].reverse()) {
    const fitting = (options: Iterable<Portrait>): Portrait | undefined =>
      chooseCast(meeting, (other) => (other === position ? options : [cast[other]!]))?.[position];
    const safe = fitting(safePortraits(thing, meeting, true));
    if (safe) {
      cast[position] = safe;
      continue;
    }
    const baseline = baselineFor(thing, cast[position]!, meeting, fitting);
    let portrait: Portrait = { ...baseline, known: cast[position]!.known, doubts: [] };
    for (const fact of baseline.known.facts) portrait = fitting([withFact(portrait, fact)]) ?? portrait;
    portrait = fitting([{ ...portrait, known: baseline.known }].filter(() => baseline.record)) ?? portrait;
    cast[position] = portrait;
    assumptions.push(...sentencesOn(thing, meeting, cast, baseline));
  }
  if (assumptions.length === 0) assumptions.push('The game has an item and an actor like those in the example.');
  return { cast, assumptions };
}

function baselineFor(
  thing: Thing,
  { known }: Portrait,
  meeting: Meeting,
  fitting: (options: Iterable<Portrait>) => Portrait | undefined,
): Portrait {
  const [name] = thing.identity ? known.of(thing.identity) : [];
  if (name) return baselineOf(thing, name, meeting);
  const doubts = known.of(thing.tags!).flatMap((tag) => aliasDoubts(tag, meeting.model.facts));
  if (thing === PERKS) return { known: new World(alwaysPassing(meeting.model)), doubts };
  // A record that would do as it stands, if nothing adds to its keywords.
  const real = new Map(Array.from(realPortraits(thing, meeting), (record) => [{ ...record, doubts: [] }, record]));
  return real.get(fitting(real.keys()) as Portrait & { doubts: never[] }) ?? { known: new World(), doubts };
}

function withFact(portrait: Portrait, fact: Fact): Portrait {
  const kept = [...portrait.known.facts].filter(({ family }) => !family.exclusive || family !== fact.family);
  return { ...portrait, known: new World(new Set([...kept, fact])) };
}

function sentencesOn(thing: Thing, meeting: Meeting, cast: Cast, baseline: Portrait): string[] {
  const { known, record } = cast[THINGS.indexOf(thing)]!;
  const factsOf = (world: World, family: Family | undefined): readonly Fact[] => (family ? world.of(family) : []);
  const [name] = factsOf(known, thing.identity);
  const [type] = factsOf(known, thing.type);
  const gained = factsOf(known, thing.tags).filter((tag) => !baseline.known.facts.has(tag));
  const lost = factsOf(baseline.known, thing.tags).filter((tag) => !known.facts.has(tag));
  const newType = type && !baseline.known.facts.has(type) && (record || typeMatters(type, meeting)) ? type : undefined;
  const doubts = baseline.doubts.filter(({ family }) => family !== newType?.family);
  const lacked = lackedFacts(meeting, cast.with(THINGS.indexOf(thing), { known, doubts }), thing);
  const lackedIn = (family: Family | undefined): Fact[] => lacked.filter((fact) => fact.family === family);
  const names = (facts: readonly Fact[], conjunction: 'and' | 'or'): string =>
    listOf(facts.map(nameOfFact), conjunction);
  const keywords = (facts: readonly Fact[], conjunction: 'and' | 'or' = 'and'): string =>
    `the keyword${facts.length > 1 && conjunction === 'and' ? 's' : ''} ${names(facts, conjunction)}`;

  const sentences: string[] = [];
  const say = (needed: unknown, sentence: () => string): void => void (needed && sentences.push(sentence()));
  const [lackedNames, lackedTypes, lackedTags] = [lackedIn(thing.identity), lackedIn(thing.type), lackedIn(thing.tags)];
  const subject = record ? nameOfRecord(record) : name && capitalised(nameOfFact(name));
  if (subject) {
    const though = (says: string): string => (record ? `, though its record in ${quote(record.plugin)} ${says}` : '');
    say(newType, () => `${subject} is of type ${newType!.text}${though(`is of type ${record?.type}`)}.`);
    say(lackedTypes.length, () => `${subject} is not of type ${names(lackedTypes, 'or')}.`);
    say(gained.length, () => `${subject} has ${keywords(gained)}${though('does not say so')}.`);
    say(lost.length, () => `${subject} loses ${keywords(lost)}, which its record gives it.`);
    say(lackedTags.length, () => `${subject} lacks ${keywords(lackedTags)}.`);
    say(lackedNames.length, () =>
      [...known.facts, ...lackedNames].some(isPlayerRef)
        ? PLAYER_REF_ASSUMPTION
        : `${subject} is not the same form as ${names(lackedNames, 'or')}.`,
    );
  } else {
    const some = `Some ${thing.noun}${newType ? ` of type ${newType.text}` : ''}`;
    const passing = (): string => `The conditions of ${names(gained, 'and')} pass at the same time.`;
    say(gained.length, thing === PERKS ? passing : () => `${some} has ${keywords(gained)}.`);
    say(lost.length, () => `${names(lost, 'and')} can fail, though no conditions are on record.`);
    say(lackedTags.length, () => `${names(gained, 'and')} is not the same form as ${names(lackedTags, 'or')}.`);
  }
  const { event, setting } = meeting.scene;
  say(type && !setting.usualTypes.has(type), () => `${event.name} can fire on a form of type ${type!.text}.`);
  return sentences;
}

function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A witness always has a type. This tells one that the finding needs from one that merely fills the field. */
export function typeMatters(type: Fact, meeting: Meeting): boolean {
  if (meeting.scene.setting.forced.has(type)) return false;
  if (!meeting.scene.setting.usualTypes.has(type) || [...waysOut(type.family, meeting)].includes(type)) return true;
  return meeting.parties.some(({ tests }) => tests.some(({ anyOf }) => anyOf.has(type)));
}

/** The doubtful facts of one thing that must not hold, lest a party fail or a stronger preset match. */
function lackedFacts(meeting: Meeting, cast: Cast, thing: Thing): Fact[] {
  const position = THINGS.indexOf(thing);
  const portrait = cast[position]!;
  const isOwn = ({ family }: Test): boolean => THING_OF.get(family) === position;
  const lacked = new Set<Fact>();
  const note = (family: Family, facts: ReadonlySet<Fact>): void => {
    for (const fact of doubtsAmong(portrait, family, facts)) if (lacked.add(fact).size >= MOST_LACKED) return;
  };
  for (const { family, noneOf } of meeting.parties.flatMap(({ tests }) => tests.filter(isOwn))) note(family, noneOf);
  for (const { tests } of possibleRivals(meeting, cast)) {
    if (lacked.size >= MOST_LACKED) break;
    const unmet = tests.find((test) => isOwn(test) && !portrait.known.passes([test]));
    if (unmet) note(unmet.family, unmet.anyOf);
  }
  return [...lacked];
}
