import type { Assignment } from '../../../analysis/solver/assignment.ts';
import type { Description } from '../../../core/conflicts/finding.ts';
import { listOf } from '../../../core/diagnostics/wording.ts';
import type { FormCatalog } from '../../../core/forms/catalog.ts';
import { parseIdentifier, spellForm, type FormIdentifier } from '../../../core/forms/identifier.ts';
import type { Snapshot } from '../../../core/snapshot/schemas.ts';
import { nameOfSubject, writeFact, type Entry, type Fact, type FactValue } from '../conditions/facts.ts';
import { factsOf, partsOf, type Test } from '../conditions/tests.ts';
import { nameOf } from '../layout.ts';
import type { SubmodOverlap } from './certainty.ts';
import type { SubmodModel } from './model.ts';
import { phraseOf } from './phrases.ts';
import type { Member, Unknown } from './unknowns.ts';

/** Forms that every actor has one of. */
const NEVER_NONE = new Set(['id', 'base', 'race']);

const MOST_PHRASES = 12;

/** An /oar/resolve body with the facts that decide the parties, and every submod that could beat or tie the first. */
export function witnessOf(
  model: SubmodModel,
  catalog: FormCatalog,
  { arena, parties }: SubmodOverlap,
  assignment: Assignment,
): Pick<Description, 'witness' | 'example'> {
  const { unknowns } = model.formulas;
  const animation = arena.animations[0]!;
  const contenders = model.contenders.get(animation)!;
  const held = Array.from(assignment.atoms, (atom) => unknowns.ownerOf(atom).fact);
  const own = contenders.filter(({ submod }) => parties.some((party) => party.submod === submod));
  const told = new Set([
    ...decidingFacts(
      model,
      own.map(({ test }) => test),
      assignment,
    ),
    ...held,
  ]);
  const rivals = contenders.filter(({ submod }) => submod.priority >= parties[0]!.priority).map(({ test }) => test);

  const snapshot: Snapshot = {};
  const standIns = new Set<string>();
  const facts = [...new Set([...told, ...decidingFacts(model, rivals, assignment)])].map((fact) => unknowns.of(fact));
  // A variable's entry is left with the last value that is written, from which those of its other types must follow.
  const lateness = (unknown: Unknown): number =>
    unknown.fact.name === 'graph.value' && unknown.numberIn(assignment) !== 0 ? (unknown.quantity ? 2 : 1) : 0;
  for (const unknown of facts.sort((a, b) => lateness(a) - lateness(b))) {
    const exists = existenceOf(model, unknown.fact);
    if (exists && !assignment.satisfies(exists.isOn())) writeFact(snapshot, exists.fact, false);
    else writeFact(snapshot, unknown.fact, valueOf(catalog, unknown, assignment, standIns));
  }
  const words = wordsOf(
    [...told].map((fact) => unknowns.of(fact)),
    assignment,
    catalog,
  );
  return { witness: { animation, snapshot }, example: `On ${nameOf(animation)}${words}.` };
}

/** Enough facts to give each test its result, whatever the others are. */
function decidingFacts({ formulas }: SubmodModel, tests: readonly Test[], assignment: Assignment): Set<Fact> {
  const facts = new Set<Fact>();
  const passes = (test: Test): boolean => assignment.satisfies(formulas.of(test));
  const pending = new Set(tests);
  for (const test of pending) {
    for (const fact of factsOf(test)) facts.add(fact);
    let parts = partsOf(test);
    if (test.kind === 'branch') parts = [test.when, passes(test.when) ? test.yes : test.no];
    else if (test.kind === 'all' || test.kind === 'any') {
      const decisive = parts.filter((part) => passes(part) === (test.kind === 'any'));
      if (decisive.length > 0) parts = [decisive.find((part) => pending.has(part)) ?? decisive[0]!];
    }
    for (const part of parts) pending.add(part);
  }
  return facts;
}

/** For a graph variable's value, where some condition asks whether it exists. */
function existenceOf({ formulas }: SubmodModel, { name, subject, steps }: Fact): Unknown | undefined {
  if (name !== 'graph.value') return undefined;
  return formulas.unknowns.find(subject, `graph[${((steps[0] as Entry).by.name as string).toLowerCase()},2]`);
}

/** @param standIns The made-up forms so far. One that stood for two things would have to agree with itself. */
function valueOf(catalog: FormCatalog, unknown: Unknown, assignment: Assignment, standIns: Set<string>): FactValue {
  const { field, name } = unknown.fact;
  if (field.kind === 'flag') return assignment.satisfies(unknown.isOn());
  if (field.kind === 'number') return unknown.numberIn(assignment);
  const members = unknown.heldIn(assignment).map(({ member }) => member);
  if (field.kind === 'forms') return (members as FormIdentifier[]).map(({ text }) => text);
  if (field.kind !== 'form') return members as string[] | number[];
  if (members[0]) return (members[0] as FormIdentifier).text;
  const isSomething = members.length > 0 || NEVER_NONE.has(name) || name.endsWith('Hand.form');
  for (let id = 0x800 + standIns.size; isSomething; id++) {
    const standIn = parseIdentifier(spellForm('Example.esp', id));
    if (standIns.has(standIn.key) || unknown.named(standIn.key) || catalog.lookup(standIn).status === 'found') continue;
    standIns.add(standIn.key);
    return standIn.text;
  }
  return null;
}

function wordsOf(told: readonly Unknown[], assignment: Assignment, catalog: FormCatalog): string {
  const bySubject = new Map<string | undefined, Set<string>>();
  // Who it is comes first, and what belongs together stands together.
  const placeOf = ({ fact }: Unknown): string =>
    NEVER_NONE.has(fact.name) ? '' : fact.field.kind === 'flag' ? '~' : fact.key.replace('right', ' ');
  for (const unknown of told.toSorted((a, b) => Number(placeOf(a) > placeOf(b)) - Number(placeOf(a) < placeOf(b)))) {
    const { fact } = unknown;
    let values: (Member | false)[] = unknown.heldIn(assignment).map(({ member }) => member);
    if (fact.field.kind === 'flag') values = [assignment.satisfies(unknown.isOn())];
    else if (fact.field.kind === 'number') values = [unknown.numberIn(assignment)];
    for (const value of fact.name === 'targets.found' && values[0] ? [] : values) {
      bySubject.set(fact.subject, (bySubject.get(fact.subject) ?? new Set()).add(phraseOf(fact, value, catalog)));
    }
  }
  const clauses = Array.from(bySubject, ([subject, phrases]) => {
    const list = listOf([...phrases], 'and', MOST_PHRASES);
    return subject === undefined ? `while ${list}` : `for ${nameOfSubject(subject)} (${list})`;
  });
  return clauses.length > 0 ? `, ${clauses.sort().join(', ')}` : ', for an actor with nothing special';
}
