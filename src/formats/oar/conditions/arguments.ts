// A condition's components, and the values that a file gives them.
import type { Span } from '../../../core/diagnostics/positions.ts';
import type { Comparison } from '../../../core/forms/records.ts';
import type { GraphType } from '../../../core/snapshot/schemas.ts';

export const COMPARISONS: readonly Comparison[] = ['==', '!=', '>', '>=', '<', '<='];
export const ACTOR_VALUE_TYPES = ['Value', 'Base', 'Max', 'Percentage'] as const;
export const GRAPH_VARIABLE_TYPES = { Float: 2, Int: 1, Bool: 0 } as const satisfies Record<string, GraphType>;
export const STATE_SCOPES = ['Local', 'Submod', 'Replacer mod', 'Reference'] as const;

export type ActorValueType = (typeof ACTOR_VALUE_TYPES)[number];

export interface WrittenForm {
  readonly kind: 'form';
  readonly plugin: string;
  /** With any load-order prefix, which OAR does not take off. */
  readonly id: number;
  readonly span: Span;
}

export interface WrittenEditorId {
  readonly kind: 'editorId';
  readonly name: string;
  readonly span: Span;
}

export type Numeric =
  | { readonly kind: 'number'; readonly value: number }
  | { readonly kind: 'global'; readonly form: WrittenForm | undefined }
  | { readonly kind: 'actorValue'; readonly id: number; readonly type: ActorValueType }
  | {
      readonly kind: 'graphVariable';
      readonly name: string;
      readonly type: keyof typeof GRAPH_VARIABLE_TYPES;
      readonly span: Span;
    };

/** A string is a text, a comparison or a state's scope. A form or keyword that names nothing is undefined. */
export type Argument = WrittenForm | WrittenEditorId | Numeric | boolean | string | undefined;

export interface Component {
  /** Its key in JSON. */
  readonly key: string;
  readonly type: 'form' | 'keyword' | 'numeric' | 'comparison' | 'bool' | 'text' | 'multi' | 'state';
  /** Its value when it is absent or malformed. */
  readonly fallback: Argument;
  /** The record types that a form or keyword can be. Undefined: any. */
  readonly records?: readonly string[];
  /** What a number's values are called. */
  readonly names?: Readonly<Record<number, string>>;
}

export const ZERO: Numeric = { kind: 'number', value: 0 };
