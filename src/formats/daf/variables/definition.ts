import type { Span } from '../../../core/diagnostics/positions.ts';
import type { FormIdentifier } from '../../../core/forms/identifier.ts';
import type { GraphType, Side } from '../../../core/snapshot/schemas.ts';
import type { OperationName } from './operations.ts';

export interface Literal extends Span {
  readonly kind: 'literal';
  /** A 32-bit float. */
  readonly value: number;
}

/** The name of an earlier definition. */
export interface Reference extends Span {
  readonly kind: 'reference';
  readonly definition: Definition;
}

/** A Global where a value is expected, and a perk among conditions. */
export interface NamedForm extends Span {
  readonly kind: 'form';
  readonly form: FormIdentifier;
}

export interface GraphRead extends Span {
  readonly kind: 'graph';
  readonly name: string;
  readonly type: GraphType;
}

/** Which of a function's bindings the written arguments fit. */
export type Binding = 'needs-target' | 'needs-no-target' | 'any';

export interface Call extends Span {
  readonly kind: 'call';
  readonly function: number;
  readonly args: readonly (number | string)[];
  readonly binding: Binding;
}

export type Operand = Literal | Reference;
export type Condition = Reference | NamedForm;
export type Source = Operand | NamedForm | GraphRead | Call;

export interface Operation extends Span {
  readonly name: OperationName;
  readonly operands: readonly Operand[];
}

export interface Definition {
  readonly name: string;
  /** Of its name. */
  readonly span: Span;
  /** Its position in the file, from 0. */
  readonly index: number;
  /** Undefined for a helper. */
  readonly type: GraphType | undefined;
  /** Its Subject: the Target with `"target": true`. */
  readonly subject: Side;
  readonly conditions: readonly Condition[];
  readonly value: Source;
  readonly post: readonly Operation[];
  readonly else: Source | undefined;
}

export interface FormMention {
  readonly form: FormIdentifier;
  readonly span: Span;
  readonly role: 'global' | 'perk' | 'argument';
  /** The record types that fit there. */
  readonly types: readonly string[] | undefined;
  /** The position of the definition that names it. */
  readonly definition: number;
}

export interface GraphUse {
  readonly access: 'read' | 'write';
  readonly name: string;
  readonly type: GraphType;
  readonly on: Side;
  readonly span: Span;
}

/** Every part of a definition that gives a number or a verdict, in the order of calculation. */
export function partsOf(definition: Definition): Source[] {
  const { conditions, value, post } = definition;
  const parts = [...conditions, value, ...post.flatMap(({ operands }) => operands)];
  return definition.else && conditions.length > 0 ? [...parts, definition.else] : parts;
}

/** The definitions that DAF may calculate, in file order, when it starts from the typed ones and these durations. */
export function reachable(definitions: readonly Definition[], durations: Iterable<string>): Definition[] {
  const named = new Set(durations);
  const reached = new Set(definitions.filter(({ name, type }) => type !== undefined || named.has(name)));
  for (const definition of reached) {
    for (const part of partsOf(definition)) if (part.kind === 'reference') reached.add(part.definition);
  }
  return definitions.filter((definition) => reached.has(definition));
}

export function graphUsesOf(definitions: readonly Definition[]): GraphUse[] {
  return definitions.flatMap((definition) => {
    const { name, type, span, subject: on } = definition;
    const uses = partsOf(definition)
      .filter((part) => part.kind === 'graph')
      .map((read): GraphUse => ({ access: 'read', name: read.name, type: read.type, on, span: read }));
    return type === undefined ? uses : [...uses, { access: 'write', name, type, on, span }];
  });
}
