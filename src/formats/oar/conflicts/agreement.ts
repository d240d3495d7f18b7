// One thing that is seen in two places has the same facts in both.
import { all, any, holding, not, oneOf, OPAQUE, TRUE, type Formula } from '../../../analysis/solver/formula.ts';
import { PLAYER } from '../../../core/forms/identifier.ts';
import { TARGET_FIELDS } from '../../../core/snapshot/fields.ts';
import type { Subject } from '../conditions/facts.ts';
import { LAST_TARGET_TYPE, ORDER_OF_TARGETS, PLAYER_BASE } from '../conditions/shapes.ts';
import type { FactAtom, Unknown, Unknowns } from './unknowns.ts';

/** In how many places one form is held to agree with itself. Each two of them cost a formula. */
export const MAX_AGREEING = 64;

/** What a form fixes, by the last step of the fact that names it. A reference fixes all its facts. */
const FIXED_BY: Readonly<Partial<Record<string, readonly string[]>>> = {
  base: ['female', 'unique', 'class', 'combatStyle', 'voiceType'],
  cell: ['interior'],
  form: ['type', 'keywords'],
};

/** By names that are the same wherever the thing is seen. */
type Facts = ReadonlyMap<string, Unknown | undefined>;

interface Sighting {
  readonly subject: Subject;
  /** Holds where the thing is there. Undefined for the player, who always is. */
  readonly atom: FactAtom | undefined;
  readonly facts: Facts;
}

const NO_FACTS: Facts = new Map();

/** Call it last: it relates the atoms and cuts that there are. */
export function constrainAgreement(unknowns: Unknowns): void {
  const bySubject = factsBySubject(unknowns);
  const factsOf = (subject: Subject): Facts => bySubject.get(subject) ?? NO_FACTS;
  const known = new Map<Facts, Map<Facts, Formula>>();
  const agreed = (a: Facts, b: Facts): Formula => {
    if (!known.has(a)) known.set(a, new Map());
    if (!known.get(a)!.has(b)) known.get(a)!.set(b, agreement(a, b));
    return known.get(a)!.get(b)!;
  };
  for (const sightings of sightingsOf(unknowns, factsOf)) {
    for (const [at, { subject, atom, facts }] of sightings.slice(0, MAX_AGREEING).entries()) {
      // PLAYER reads an actor who is the player from the actor's own facts.
      const others = sightings.slice(0, at).filter((other) => other.atom ?? subject !== 'actor');
      if (!atom || others.length === 0) continue;
      const needs = others.map((other) =>
        implication(other.atom ? holding(other.atom) : TRUE, agreed(other.facts, facts)),
      );
      atom.implies = all([atom.implies ?? TRUE, ...needs]);
    }
  }
  for (const subject of bySubject.keys()) constrainTargets(subject, unknowns, factsOf);
}

/** With those of its targets, mount and rider. */
function factsBySubject(unknowns: Unknowns): Map<Subject, Facts> {
  const bySubject = new Map<Subject, Map<string, Unknown>>();
  for (const unknown of unknowns.all()) {
    const { subject, key } = unknown.fact;
    let owner = '';
    for (const link of subject?.split('/') ?? []) {
      owner += owner === '' ? link : `/${link}`;
      bySubject.set(owner, (bySubject.get(owner) ?? new Map<string, Unknown>()).set(key.slice(owner.length), unknown));
    }
  }
  return bySubject;
}

/** For each form, the places in which conditions ask for it. */
function sightingsOf(unknowns: Unknowns, factsOf: (subject: Subject) => Facts): Iterable<Sighting[]> {
  const player: Sighting[] = [{ subject: 'player', atom: undefined, facts: factsOf('player') }];
  const byForm = new Map([[`id ${PLAYER.key}`, player]]);
  for (const unknown of unknowns.all()) {
    const { subject, name, steps, field } = unknown.fact;
    if (subject === undefined || field.kind !== 'form') continue;
    const last = steps.at(-1) as string;
    const fixed = FIXED_BY[last]?.map((step) => [step, unknowns.find(subject, name.replace(last, step))] as const);
    const facts = name === 'id' ? factsOf(subject) : fixed && new Map(fixed);
    if (!facts) continue;
    if (name === 'id') unknown.atom(PLAYER);
    if (name === 'base' && !unknowns.find(subject, 'id'))
      player.push({ subject, atom: unknown.atom(PLAYER_BASE), facts: factsOf(subject) });
    for (const atom of unknown.atoms) {
      if (atom.text === PLAYER_BASE.key) continue;
      const [key, sighting] = [`${last} ${atom.text}`, { subject, atom, facts }];
      if (!byForm.get(key)?.push(sighting)) byForm.set(key, [sighting]);
    }
  }
  return byForm.values();
}

/** The last type of target is the first of the others that exists. */
function constrainTargets(subject: Subject, unknowns: Unknowns, factsOf: (subject: Subject) => Facts): void {
  const fact = (type: number, name: string): Unknown | undefined => unknowns.find(subject, `targets[${type}].${name}`);
  const last = fact(LAST_TARGET_TYPE, 'exists');
  if (!last) return;
  const factsOfType = (type: number): Facts =>
    new Map([
      ...Object.keys(TARGET_FIELDS).map((name) => [name, fact(type, name)] as const),
      ...factsOf(`${subject}/target${type}`),
    ]);
  const found = fact(LAST_TARGET_TYPE, 'found')?.isOn() ?? TRUE;
  const earlier: Formula[] = [];
  for (const type of ORDER_OF_TARGETS) {
    const exists = fact(type, 'exists');
    if (exists) {
      const same = all([agreement(factsOfType(type), factsOfType(LAST_TARGET_TYPE)), type === 0 ? TRUE : found]);
      exists.family.implies = all([last.isOn(), any([...earlier, same])]);
    }
    // One that no condition asks about can exist, and be anybody.
    earlier.push(exists?.isOn() ?? TRUE);
  }
  last.family.implies = any(earlier);
}

function agreement(a: Facts, b: Facts): Formula {
  return all(
    Array.from(a, ([name, one]) => {
      const other = b.get(name);
      return one && other ? all([follows(one, other), follows(other, one)]) : TRUE;
    }),
  );
}

/** The second goes along with all that conditions can tell of the first. */
function follows(first: Unknown, second: Unknown): Formula {
  const { family, quantity, states, fact } = first;
  // An effect's ages are samples, which each side picks for itself.
  if (family === OPAQUE || fact.name === 'effectAges.seconds') return TRUE;
  if (quantity) {
    const { cuts } = second.quantity!;
    return all(
      quantity.cuts.map((cut) => {
        const reached = cuts.reduce((best, other) => (other <= cut ? Math.max(best, other) : best), -Infinity);
        return implication(quantity.is('>=', cut), second.quantity!.is('>=', reached));
      }),
    );
  }
  if (states) {
    const isAt = (unknown: Unknown, state: number): Formula => unknown.isIn((value) => value === state);
    return all(states.map((state) => implication(isAt(first, state), isAt(second, state))));
  }
  const named = ({ atoms }: Unknown): FactAtom[] => atoms.filter(({ member }) => member !== null);
  const unnamed = family.exclusive ? not(oneOf(second.family, new Set(named(second)))) : TRUE;
  return all(
    named(first).map((atom) => {
      const twin = second.named(atom.text);
      return implication(holding(atom), twin ? holding(twin) : unnamed);
    }),
  );
}

function implication(condition: Formula, consequence: Formula): Formula {
  return any([not(condition), consequence]);
}
