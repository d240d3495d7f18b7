import { Assignment } from '../../../../analysis/solver/assignment.ts';
import type { Atom, Family } from '../../../../analysis/solver/formula.ts';
import { listOf, quote } from '../../../../core/diagnostics/wording.ts';
import { spellLine } from '../../../../core/forms/distribution.ts';
import { formulaOf, isPlayerRef, type FilterTest } from './atoms.ts';
import { chooseExamples, possibleRivals, type ExampleSet } from './certainty.ts';
import { EVENT_PARTS, PART_OF, PERKS, type EventPart } from './event-parts.ts';
import { aliasDoubts, doubtsAmong, exactly, type Example } from './example.ts';
import { alwaysPassing, baselineOf, realExamples, safeExamples, waysOut, type PresetOverlap } from './safe-examples.ts';
import { nameOfAtom, nameOfRecord, PLAYER_REF_ASSUMPTION } from './wording.ts';

/** Past this many, the atoms that a part must lack are not looked for. */
const MOST_LACKED = 100;

/** Brings a world of the solver's as close to what is known as it can, and says what is left to assume. */
export function assume(overlap: PresetOverlap, assignment: Assignment): { chosen: ExampleSet; assumptions: string[] } {
  const chosen = EVENT_PARTS.map(({ families }) => exactly(families.flatMap((family) => assignment.of(family))));
  const assumptions: string[] = [];
  for (const [position, part] of [...EVENT_PARTS.entries()].reverse()) {
    const fitting = (options: Iterable<Example>): Example | undefined =>
      chooseExamples(overlap, (other) => (other === position ? options : [chosen[other]!]))?.[position];
    const safe = fitting(safeExamples(part, overlap, true));
    if (safe) {
      chosen[position] = safe;
      continue;
    }
    const baseline = baselineFor(part, chosen[position]!, overlap, fitting);
    let example: Example = { ...baseline, known: chosen[position]!.known, doubts: [] };
    for (const atom of baseline.known.atoms) example = fitting([withAtom(example, atom)]) ?? example;
    example = fitting([{ ...example, known: baseline.known }].filter(() => baseline.record)) ?? example;
    chosen[position] = example;
    assumptions.push(...sentencesOn(part, overlap, chosen, baseline));
  }
  if (assumptions.length === 0) assumptions.push('The game has an item and an actor like those in the example.');
  return { chosen, assumptions };
}

function baselineFor(
  part: EventPart,
  { known }: Example,
  overlap: PresetOverlap,
  fitting: (options: Iterable<Example>) => Example | undefined,
): Example {
  const [name] = part.identity ? known.of(part.identity) : [];
  if (name) return baselineOf(part, name, overlap);
  const doubts = known.of(part.tags!).flatMap((tag) => aliasDoubts(tag, overlap.model.atoms));
  if (part === PERKS) return { known: new Assignment(alwaysPassing(overlap.model)), doubts };
  // A record that would do as it stands, if nothing adds to its keywords.
  const real = new Map(Array.from(realExamples(part, overlap), (record) => [{ ...record, doubts: [] }, record]));
  // Or one that would with the keywords that a line may give it.
  for (const record of [...real.values()].filter(({ gains }) => gains?.size)) {
    const lucky = known.of(part.tags!).filter((tag) => record.gains!.has(tag));
    real.set({ ...record, known: new Assignment(new Set([...record.known.atoms, ...lucky])), doubts: [] }, record);
  }
  return real.get(fitting(real.keys()) as Example & { doubts: never[] }) ?? { known: new Assignment(), doubts };
}

function withAtom(example: Example, atom: Atom): Example {
  const kept = [...example.known.atoms].filter(({ family }) => !family.exclusive || family !== atom.family);
  return { ...example, known: new Assignment(new Set([...kept, atom])) };
}

function sentencesOn(part: EventPart, overlap: PresetOverlap, chosen: ExampleSet, baseline: Example): string[] {
  const { known, record } = chosen[EVENT_PARTS.indexOf(part)]!;
  const atomsOf = (assignment: Assignment, family: Family | undefined): readonly Atom[] =>
    family ? assignment.of(family) : [];
  const [name] = atomsOf(known, part.identity);
  const [type] = atomsOf(known, part.type);
  const gained = atomsOf(known, part.tags).filter((tag) => !baseline.known.atoms.has(tag));
  const lost = atomsOf(baseline.known, part.tags).filter((tag) => !known.atoms.has(tag));
  const newType = type && !baseline.known.atoms.has(type) && (record || typeMatters(type, overlap)) ? type : undefined;
  const doubts = baseline.doubts.filter(({ family }) => family !== newType?.family);
  const lacked = lackedAtoms(overlap, chosen.with(EVENT_PARTS.indexOf(part), { known, doubts }), part);
  const lackedIn = (family: Family | undefined): Atom[] => lacked.filter((atom) => atom.family === family);
  const names = (atoms: readonly Atom[], conjunction: 'and' | 'or'): string =>
    listOf(atoms.map(nameOfAtom), conjunction);
  const keywords = (atoms: readonly Atom[], conjunction: 'and' | 'or' = 'and'): string =>
    `the keyword${atoms.length > 1 && conjunction === 'and' ? 's' : ''} ${names(atoms, conjunction)}`;

  const sentences: string[] = [];
  const say = (needed: unknown, sentence: () => string): void => void (needed && sentences.push(sentence()));
  const [lackedNames, lackedTypes, lackedTags] = [lackedIn(part.identity), lackedIn(part.type), lackedIn(part.tags)];
  const subject = record ? nameOfRecord(record) : name && capitalised(nameOfAtom(name));
  if (subject) {
    const though = (says: string): string => (record ? `, though its record in ${quote(record.plugin)} ${says}` : '');
    say(newType, () => `${subject} is of type ${newType!.text}${though(`is of type ${record?.type}`)}.`);
    say(lackedTypes.length, () => `${subject} is not of type ${names(lackedTypes, 'or')}.`);
    const lineOf = (tag: Atom): string => spellLine(baseline.gains!.get(tag)!);
    const [gainedFromLines, gainedOtherwise] = byLines(gained, baseline);
    const [lostFromLines, lostOtherwise] = byLines(lost, baseline);
    const [lackedFromLines, lackedOtherwise] = byLines(lackedTags, baseline);
    say(gainedOtherwise.length, () => `${subject} has ${keywords(gainedOtherwise)}${though('does not say so')}.`);
    say(lostOtherwise.length, () => `${subject} loses ${keywords(lostOtherwise)}, which its record gives it.`);
    say(lackedOtherwise.length, () => `${subject} lacks ${keywords(lackedOtherwise)}.`);
    sentences.push(
      ...gainedFromLines.map((tag) => `${subject} gets ${keywords([tag])}, which ${lineOf(tag)} may give it.`),
      ...lostFromLines.map((tag) => `${subject} loses ${keywords([tag])}, which ${lineOf(tag)} gives it.`),
      ...lackedFromLines.map((tag) => `${subject} lacks ${keywords([tag])}, which ${lineOf(tag)} may give it.`),
    );
    say(lackedNames.length, () =>
      [...known.atoms, ...lackedNames].some(isPlayerRef)
        ? PLAYER_REF_ASSUMPTION
        : `${subject} is not the same form as ${names(lackedNames, 'or')}.`,
    );
  } else {
    const some = `Some ${part.noun}${newType ? ` of type ${newType.text}` : ''}`;
    const passing = (): string => `The conditions of ${names(gained, 'and')} pass at the same time.`;
    say(gained.length, part === PERKS ? passing : () => `${some} has ${keywords(gained)}.`);
    say(lost.length, () => `${names(lost, 'and')} can fail, though no conditions are on record.`);
    say(lackedTags.length, () => `${names(gained, 'and')} is not the same form as ${names(lackedTags, 'or')}.`);
  }
  const { event, setting } = overlap.arena;
  say(type && !setting.usualTypes.has(type), () => `${event.name} can fire on a form of type ${type!.text}.`);
  return sentences;
}

/** The keywords that a distributor's line gives the example or may, and the rest. */
function byLines(tags: readonly Atom[], { gains }: Example): [Atom[], Atom[]] {
  return [tags.filter((tag) => gains?.has(tag)), tags.filter((tag) => !gains?.has(tag))];
}

function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A witness always has a type. This tells one that the finding needs from one that merely fills the field. */
export function typeMatters(type: Atom, overlap: PresetOverlap): boolean {
  if (overlap.arena.setting.forced.has(type)) return false;
  if (!overlap.arena.setting.usualTypes.has(type) || [...waysOut(type.family, overlap)].includes(type)) return true;
  return overlap.parties.some(({ tests }) => tests.some(({ anyOf }) => anyOf.has(type)));
}

/** The doubtful atoms of one part that must not hold, lest a party fail or a stronger preset match. */
function lackedAtoms(overlap: PresetOverlap, chosen: ExampleSet, part: EventPart): Atom[] {
  const position = EVENT_PARTS.indexOf(part);
  const example = chosen[position]!;
  const isOwn = ({ family }: FilterTest): boolean => PART_OF.get(family) === position;
  const lacked = new Set<Atom>();
  const note = (family: Family, atoms: ReadonlySet<Atom>): void => {
    for (const atom of doubtsAmong(example, family, atoms)) if (lacked.add(atom).size >= MOST_LACKED) return;
  };
  for (const { family, noneOf } of overlap.parties.flatMap(({ tests }) => tests.filter(isOwn))) note(family, noneOf);
  for (const { tests } of possibleRivals(overlap, chosen)) {
    if (lacked.size >= MOST_LACKED) break;
    const unmet = tests.find((test) => isOwn(test) && !example.known.satisfies(formulaOf([test])));
    if (unmet) note(unmet.family, unmet.anyOf);
  }
  return [...lacked];
}
