import { World, type Fact, type Family, type Test } from '../../../../analysis/solver/rule.ts';
import type { FormRecord } from '../../../../core/forms/records.ts';
import { formOf, mayBeSame, type FactTable, type Naming } from './facts.ts';

/** What is known of one thing: the facts that hold, those that may, and by omission those that do not. */
export interface Portrait {
  readonly known: World;
  readonly doubts: readonly Doubt[];
  readonly record?: FormRecord;
  /** Its record's keywords that no filter names. */
  readonly otherKeywords?: readonly string[];
  /** A type to give a witness, where the type is not known and does not matter. */
  readonly anyType?: Fact;
}

/** Facts of one family that may hold, for all that the pack's files say. */
export interface Doubt {
  readonly family: Family;
  /** It covers only facts with this naming. */
  readonly naming?: Naming;
  covers(fact: Fact): boolean;
}

export function exactly(facts: Iterable<Fact>): Portrait {
  return { known: new World(facts), doubts: [] };
}

/** That a form also goes by a name of the other kind, where filters use any. */
export function aliasDoubts(fact: Fact, table: FactTable): Doubt[] {
  if (formOf(fact).record) return [];
  const { family } = fact;
  const naming = formOf(fact).naming === 'editor-id' ? 'form-id' : 'editor-id';
  return table.uses(family, naming) ? [{ family, naming, covers: (other) => mayBeSame(fact, other) }] : [];
}

/** Those of the facts that the portrait leaves open. */
export function* doubtsAmong({ doubts, known }: Portrait, family: Family, facts: ReadonlySet<Fact>): Generator<Fact> {
  for (const doubt of doubts) {
    if (doubt.family !== family || (doubt.naming && !namingsIn(facts).has(doubt.naming))) continue;
    for (const fact of facts) if (doubt.covers(fact) && !known.facts.has(fact)) yield fact;
  }
}

export function surelyPasses(portrait: Portrait, { family, anyOf, noneOf }: Test): boolean {
  return (anyOf.size === 0 || portrait.known.oneOf(family, anyOf) !== undefined) && !mayHold(portrait, family, noneOf);
}

export function mayPass(portrait: Portrait, { family, anyOf, noneOf }: Test): boolean {
  return (anyOf.size === 0 || mayHold(portrait, family, anyOf)) && !portrait.known.oneOf(family, noneOf);
}

function mayHold(portrait: Portrait, family: Family, facts: ReadonlySet<Fact>): boolean {
  if (portrait.known.oneOf(family, facts)) return true;
  if (facts.size === 0 || !portrait.doubts.some((doubt) => doubt.family === family)) return false;
  return !doubtsAmong(portrait, family, facts).next().done;
}

const namings = new WeakMap<ReadonlySet<Fact>, ReadonlySet<Naming>>();

function namingsIn(facts: ReadonlySet<Fact>): ReadonlySet<Naming> {
  let found = namings.get(facts);
  if (!found) namings.set(facts, (found = new Set(Array.from(facts, (fact) => formOf(fact).naming))));
  return found;
}
