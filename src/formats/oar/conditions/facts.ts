import type { FormIdentifier } from '../../../core/forms/identifier.ts';
import { shortestFloat32 } from '../../../core/json/float32.ts';
import type { Field } from '../../../core/snapshot/fields.ts';
import type { Snapshot } from '../../../core/snapshot/schemas.ts';

/** Whose facts a condition reads: `actor`, `player`, or a chain from one of them, such as `actor/target1/mount`. */
export type Subject = string;

/** The entry of a list that has these keys. A form's `key` is the catalog's, and texts compare without case. */
export interface Entry {
  readonly list: string;
  readonly by: Readonly<Record<string, FormIdentifier | string | number>>;
  /** Written with a new entry, though no part of finding it: a graph variable's `type`. */
  readonly also?: Readonly<Record<string, number>>;
  /** The value of an entry that a given list lacks. Without it, the list is not complete. */
  readonly unlisted?: number;
}

export type Step = string | Entry;

/** One thing that a snapshot can say. Within a source there is one object for each. */
export interface Fact {
  /** From 0, within its source. */
  readonly id: number;
  /** Such as `actor:rightHand.type` or `actor:factions[850~a.esp].rank`. */
  readonly key: string;
  /** Undefined for Globals, `world` and `installed`. */
  readonly subject: Subject | undefined;
  /**
   * Its steps without their keys: `rightHand.type`, `factions.rank`, `globals.value`. `graph` is whether a variable
   * exists, and `graph.value` is a separate fact for each type that the variable is read as.
   */
  readonly name: string;
  /** From its subject's facts, or from the top of the snapshot. */
  readonly steps: readonly Step[];
  /** From the top of the snapshot. */
  readonly path: readonly Step[];
  /** Its kind, and the values that it can have. */
  readonly field: Field;
}

export type FactValue = boolean | number | string | null | readonly string[] | readonly number[];

type Holder = Record<string, unknown>;

/** The steps from the top of a snapshot. */
export function pathOf({ subject, steps }: Pick<Fact, 'subject' | 'steps'>): readonly Step[] {
  if (subject === undefined) return steps;
  return subject.includes('/') ? [{ list: 'others', by: { who: subject } }, 'facts', ...steps] : [subject, ...steps];
}

/** An entry's keys, as a snapshot spells them. */
export function spellEntry({ by }: Entry): Record<string, string | number> {
  const spell = (key: Entry['by'][string]): string | number =>
    typeof key === 'object' ? key.text : typeof key === 'number' && !Number.isInteger(key) ? shortestFloat32(key) : key;
  return Object.fromEntries(Object.entries(by).map(([name, key]) => [name, spell(key)]));
}

/** Says in `snapshot` that the fact has this value. A form is its `text`, and a list is given whole. */
export function writeFact(snapshot: Snapshot, fact: Pick<Fact, 'subject' | 'steps'>, value: FactValue): void {
  const path = pathOf(fact);
  let holder = snapshot as Holder;
  for (const step of path.slice(0, -1)) {
    holder = typeof step === 'string' ? ((holder[step] ??= {}) as Holder) : entryIn(holder, step, true);
  }
  const last = path.at(-1)!;
  if (typeof last === 'string') holder[last] = value;
  else if (value === true) entryIn(holder, last, false);
  else holder.graphComplete = true;
}

function entryIn(holder: Holder, step: Entry, retypes: boolean): Holder {
  const keys = spellEntry(step);
  const list = (holder[step.list] ??= []) as Holder[];
  const fold = (key: unknown): string => String(key).toLowerCase();
  let entry = list.find((listed) => Object.keys(keys).every((name) => fold(listed[name]) === fold(keys[name])));
  if (!entry) list.push((entry = { ...keys, ...step.also }));
  return retypes ? Object.assign(entry, step.also) : entry;
}

const TARGET_NAMES = ['general', 'combat', 'dialogue', 'follow', 'head-tracking', 'package', 'first'];

export function nameOfTarget(type: number): string {
  return `${TARGET_NAMES[type] ?? 'unknown'} target`;
}

/** `the actor's combat target`. */
export function nameOfSubject(subject: Subject): string {
  const links = subject
    .split('/')
    .map((link) => (link.startsWith('target') ? nameOfTarget(Number(link.slice(6))) : link));
  return `the ${links.join("'s ")}`;
}
