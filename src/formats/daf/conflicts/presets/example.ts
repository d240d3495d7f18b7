import { Assignment } from '../../../../analysis/solver/assignment.ts';
import type { Atom, Family } from '../../../../analysis/solver/formula.ts';
import type { DistributedKeyword } from '../../../../core/forms/distribution.ts';
import type { FormRecord } from '../../../../core/forms/records.ts';
import { formOf, mayBeSame, type AtomTable, type FilterTest, type Naming } from './atoms.ts';

/** What is known of one part: the atoms that hold, those that may, and by omission those that do not. */
export interface Example {
  readonly known: Assignment;
  readonly doubts: readonly Doubt[];
  readonly record?: FormRecord;
  /** Its record's keywords that no filter names. */
  readonly otherKeywords?: readonly string[];
  /** The keywords that filters name and that a distributor gives its record, or may. */
  readonly gains?: ReadonlyMap<Atom, DistributedKeyword>;
  /** A type to give a witness, where the type is not known and does not matter. */
  readonly anyType?: Atom;
}

/** Atoms of one family that may hold, for all that the pack's files say. */
export interface Doubt {
  readonly family: Family;
  /** It covers only atoms with this naming. */
  readonly naming?: Naming;
  covers(atom: Atom): boolean;
}

export function exactly(atoms: Iterable<Atom>): Example {
  return { known: new Assignment(atoms), doubts: [] };
}

/** That a form also goes by a name of the other kind, where filters use any. */
export function aliasDoubts(atom: Atom, table: AtomTable): Doubt[] {
  if (formOf(atom).record) return [];
  const { family } = atom;
  const naming = formOf(atom).naming === 'editor-id' ? 'form-id' : 'editor-id';
  return table.uses(family, naming) ? [{ family, naming, covers: (other) => mayBeSame(atom, other) }] : [];
}

/** Those of the atoms that the example leaves open. */
export function* doubtsAmong({ doubts, known }: Example, family: Family, atoms: ReadonlySet<Atom>): Generator<Atom> {
  for (const doubt of doubts) {
    if (doubt.family !== family || (doubt.naming && !namingsIn(atoms).has(doubt.naming))) continue;
    for (const atom of atoms) if (doubt.covers(atom) && !known.atoms.has(atom)) yield atom;
  }
}

export function surelyPasses(example: Example, { family, anyOf, noneOf }: FilterTest): boolean {
  return (anyOf.size === 0 || example.known.oneOf(family, anyOf) !== undefined) && !mayHold(example, family, noneOf);
}

export function mayPass(example: Example, { family, anyOf, noneOf }: FilterTest): boolean {
  return (anyOf.size === 0 || mayHold(example, family, anyOf)) && !example.known.oneOf(family, noneOf);
}

function mayHold(example: Example, family: Family, atoms: ReadonlySet<Atom>): boolean {
  if (example.known.oneOf(family, atoms)) return true;
  if (atoms.size === 0 || !example.doubts.some((doubt) => doubt.family === family)) return false;
  return !doubtsAmong(example, family, atoms).next().done;
}

const namings = new WeakMap<ReadonlySet<Atom>, ReadonlySet<Naming>>();

function namingsIn(atoms: ReadonlySet<Atom>): ReadonlySet<Naming> {
  let found = namings.get(atoms);
  if (!found) namings.set(atoms, (found = new Set(Array.from(atoms, (atom) => formOf(atom).naming))));
  return found;
}
