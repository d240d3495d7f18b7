import type { Span } from '../../../core/diagnostics/positions.ts';

export type Dialect = 'skyrim' | 'fallout4';

/** A name, which Papyrus compares without case. */
export interface Word {
  readonly text: string;
  /** In lower case. */
  readonly key: string;
}

export interface Type extends Word {
  readonly isArray: boolean;
}

export type Literal = Span &
  (
    | { readonly kind: 'int' | 'float'; readonly value: number }
    | { readonly kind: 'string'; readonly value: string }
    | { readonly kind: 'bool'; readonly value: boolean }
    | { readonly kind: 'none'; readonly value: null }
  );

export type Arithmetic = '+' | '-' | '*' | '/' | '%';
export type Comparison = '==' | '!=' | '<' | '<=' | '>' | '>=';
export type Operator = Arithmetic | Comparison | '&&' | '||';

export interface Call extends Span {
  readonly kind: 'call';
  /** What stands before the dot: an object, or the name of a script. */
  readonly target: Expression | undefined;
  readonly name: Word;
  /** Where the name starts. A chain of calls may run over several lines. */
  readonly nameStart: number;
  readonly args: readonly Expression[];
  /** Of the named arguments, by position. */
  readonly names: readonly (Word | undefined)[];
}

/** Operators of one precedence, which group leftward. It is flat, so that a long sum is no deep tree. */
export interface Chain extends Span {
  readonly kind: 'chain';
  readonly operands: readonly Expression[];
  readonly operators: readonly Operator[];
}

export type Expression =
  | Literal
  | Call
  | Chain
  | (Span &
      (
        | { readonly kind: 'name'; readonly name: Word }
        | { readonly kind: 'member'; readonly target: Expression; readonly name: Word }
        | { readonly kind: 'index'; readonly target: Expression; readonly index: Expression }
        | { readonly kind: 'as' | 'is'; readonly operand: Expression; readonly type: Type }
        | { readonly kind: 'negate' | 'not'; readonly operand: Expression }
        /** Without a size it makes a struct. */
        | { readonly kind: 'new'; readonly type: Type; readonly size: Expression | undefined }
      ));

export interface Declaration extends Span {
  readonly kind: 'declare';
  readonly type: Type;
  readonly name: Word;
  readonly value: Expression | undefined;
}

export interface Assignment extends Span {
  readonly kind: 'assign';
  readonly target: Expression;
  /** Of `+=` and its kin. */
  readonly operator: Arithmetic | undefined;
  readonly value: Expression;
}

export interface Branch {
  readonly condition: Expression;
  readonly body: readonly Statement[];
}

export type Statement =
  | Declaration
  | Assignment
  | (Span & { readonly kind: 'evaluate'; readonly value: Expression })
  | (Span & { readonly kind: 'return'; readonly value: Expression | undefined })
  | { readonly kind: 'if'; readonly branches: readonly Branch[]; readonly otherwise: readonly Statement[] }
  | (Branch & { readonly kind: 'while' });

/** A script's variable, a parameter, or a member of a struct. */
export interface Variable extends Span {
  readonly type: Type;
  readonly name: Word;
  readonly value: Literal | undefined;
  /** `Const` on a variable, or `AutoReadOnly`. */
  readonly isFixed: boolean;
}

export interface Property extends Variable {
  readonly isAuto: boolean;
  readonly get: Routine | undefined;
  readonly set: Routine | undefined;
}

/** A function or an event. The span is its header's. */
export interface Routine extends Span {
  /** Another object's event has its dot: `Actor.OnDeath`. */
  readonly name: Word;
  readonly isEvent: boolean;
  readonly isGlobal: boolean;
  readonly returns: Type | undefined;
  readonly parameters: readonly Variable[];
  /** Undefined if it is native. */
  readonly body: readonly Statement[] | undefined;
}

/** Every map is by the name in lower case. */
export interface Script {
  readonly dialect: Dialect;
  readonly name: Word;
  readonly nameSpan: Span;
  readonly parent: Word | undefined;
  readonly imports: readonly Word[];
  readonly variables: ReadonlyMap<string, Variable>;
  readonly properties: ReadonlyMap<string, Property>;
  readonly structs: ReadonlyMap<string, readonly Variable[]>;
  /** The empty state's key is the empty string. */
  readonly states: ReadonlyMap<string, ReadonlyMap<string, Routine>>;
  /** Each function as the first named state that has it declares it. */
  readonly inNamedStates: ReadonlyMap<string, Routine>;
  readonly autoState: Word | undefined;
  /** Of every state and property, in the order of the text. */
  readonly routines: readonly Routine[];
}

export function spellType({ text, isArray }: Type): string {
  return isArray ? `${text}[]` : text;
}
