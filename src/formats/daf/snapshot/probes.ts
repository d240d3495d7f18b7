import { parseIdentifier, type FormIdentifier } from '../../../core/forms/identifier.ts';
import type { GraphType } from '../../../core/snapshot/schemas.ts';

/** A question that a file asks of every snapshot. It remembers where the answer stood in the last layout it met. */
export interface Probe {
  layoutId: number;
  /** -1 if that layout does not list it. */
  position: number;
}

export interface FormProbe extends Probe {
  readonly form: FormIdentifier;
  /** Only a plugin showed that the entry at `position` is this form. */
  linked: boolean;
}

export interface GraphProbe extends Probe {
  readonly name: string;
  readonly key: string;
  readonly type: GraphType;
}

/** Null is "no form", which only a perk's condition can pass. */
export type Argument = number | string | null;

export interface CallProbe extends Probe {
  readonly function: number;
  readonly args: readonly Argument[];
  /** The arguments that are text, by position. */
  readonly forms: readonly (FormProbe | undefined)[];
  /** The Target is the first parameter, and is not among `args`. */
  readonly bindsTarget: boolean;
}

export function formProbe(form: FormIdentifier): FormProbe {
  return { layoutId: 0, position: -1, form, linked: false };
}

export function graphProbe(name: string, type: GraphType): GraphProbe {
  return { layoutId: 0, position: -1, name, key: name.toLowerCase(), type };
}

export function callProbe(id: number, args: readonly Argument[], bindsTarget: boolean): CallProbe {
  const forms = args.map((arg) => (typeof arg === 'string' ? formProbe(parseIdentifier(arg)) : undefined));
  return { layoutId: 0, position: -1, function: id, args, forms, bindsTarget };
}
