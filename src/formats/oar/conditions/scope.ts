import type { FormIdentifier } from '../../../core/forms/identifier.ts';
import type { Comparison } from '../../../core/forms/records.ts';
import type { Field } from '../../../core/snapshot/fields.ts';
import type { Fact, Step, Subject } from './facts.ts';
import type { Quantity, Test, TestPool } from './tests.ts';

/** One condition of a file, with its forms looked up, as its row of the table sees it. Keys are those of components. */
export interface Scope {
  readonly pool: TestPool;
  /** Undefined within a TARGET or MOUNT that has nobody. */
  readonly subject: Subject | undefined;
  /** A fact of the subject. */
  fact(steps: readonly Step[], field: Field): Fact;
  /** Undefined if it does not resolve, or is a record of another type. */
  form(key: string): FormIdentifier | undefined;
  /** The record type of a form that resolves, even to the wrong type. Undefined also if its plugin is not at hand. */
  recordType(key: string): string | undefined;
  number(key: string): Quantity;
  bool(key: string): boolean;
  text(key: string): string;
  readonly comparison: Comparison;
  /** For numbers that choose which fact is read. */
  choose(keys: readonly string[], test: (...values: number[]) => Test): Test;
  /** The condition as a fact of its own. */
  opaque(): Test;
  /** A Random's draw, between two bounds, against a number. */
  draw(min: Quantity, max: Quantity, against: Quantity): Test;
  isReplacerEnabled(mod: string, submod: string): boolean;
}
