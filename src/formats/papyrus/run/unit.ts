import { LoadstoneError } from '../../../core/diagnostics/errors.ts';
import type { LineIndex, Span } from '../../../core/diagnostics/positions.ts';
import type { Declaration, Routine, Type, Variable, Word } from '../syntax/tree.ts';
import type { Code, Instruction, Machine } from './machine.ts';
import { findIn, slotOf, type Program, type ScriptClass } from './program.ts';
import { unsetOf, type Value } from './values.ts';

/** What a name stands for. */
export type Meaning = { readonly type: Type } & (
  | { readonly kind: 'local'; readonly index: number }
  | { readonly kind: 'variable'; readonly slot: string; readonly isFixed: boolean }
  | { readonly kind: 'property' }
  | { readonly kind: 'self' }
);

export interface Surroundings {
  readonly program: Program;
  readonly isTraced: boolean;
  readonly text: string;
  readonly lines: LineIndex;
  /** Both are undefined for statements that came with the request. */
  readonly owner?: ScriptClass;
  readonly routine?: Routine;
}

/** A function while it is turned into instructions: its names, and what has been made so far. */
export class Unit {
  readonly around: Surroundings;
  /** The script, unless the function has no instance. */
  readonly self: ScriptClass | undefined;
  readonly #instructions: Instruction[] = [];
  readonly #spans: Span[] = [];
  readonly #locals: Value[] = [];
  readonly #places = new Map<Declaration | Variable, number>();
  readonly #scopes = [new Map<string, Meaning>()];

  constructor(around: Surroundings) {
    this.around = around;
    this.self = around.routine?.isGlobal ? undefined : around.owner;
  }

  get code(): Code {
    const { owner, lines } = this.around;
    return {
      instructions: this.#instructions,
      locals: this.#locals,
      source: { owner, lines, spans: this.#spans, sites: new Map() },
    };
  }

  /** The position of the next instruction. */
  get position(): number {
    return this.#instructions.length;
  }

  emit(span: Span, instruction: Instruction): void {
    this.#instructions.push(instruction);
    this.#spans.push(span);
  }

  /** Jumps ahead if the test passes. Call the result at the place to jump to. */
  jumpIf(span: Span, test: (machine: Machine) => boolean): () => void {
    let target = -1;
    this.emit(span, (machine, frame) => void (test(machine) && (frame.next = target)));
    return () => void (target = this.position);
  }

  /** Only if the request asks for a trace. */
  trace(span: Span, text: (top: Value, locals: readonly Value[]) => string): void {
    if (!this.around.isTraced) return;
    this.emit(span, (machine, { locals }) => {
      machine.charge(-1);
      machine.record(machine.trace, () => text(machine.stack.at(-1) as Value, locals));
    });
  }

  /** What cannot be compiled, perhaps for want of another script, stops the run only if it is reached. */
  guarded(span: Span, compile: () => void): void {
    const { position } = this;
    try {
      compile();
    } catch (error) {
      if (!(error instanceof LoadstoneError)) throw error;
      this.#instructions.length = this.#spans.length = position;
      this.emit(span, () => {
        throw error;
      });
    }
  }

  inScope(compile: () => void): void {
    this.#scopes.push(new Map());
    compile();
    this.#scopes.pop();
  }

  /** Each declaration has a place of its own, which is set once for a call, so one in a loop keeps its value. */
  declare(declaration: Declaration | Variable): number {
    const { name, type } = declaration;
    const index = this.#places.get(declaration) ?? this.#locals.push(unsetOf(type)) - 1;
    this.#places.set(declaration, index);
    this.#scopes.at(-1)!.set(name.key, { kind: 'local', type, index });
    return index;
  }

  meaningOf({ key }: Word): Meaning | undefined {
    const local = this.#scopes.findLast((scope) => scope.has(key))?.get(key);
    const { self } = this;
    if (local || !self) return local;
    if (key === 'self') return { kind: 'self', type: { ...self.name, isArray: false } };
    const variable = self.script.variables.get(key);
    if (variable)
      return { kind: 'variable', type: variable.type, slot: slotOf(self, variable), isFixed: variable.isFixed };
    const property = findIn(self.line, ({ properties }) => properties.get(key));
    return property && { kind: 'property', type: property.member.type };
  }

  /** The names that a misspelled one may mean. */
  names(): string[] {
    const { self } = this;
    const members = self ? [self.script.variables, ...self.line.map(({ script }) => script.properties)] : [];
    return [...this.#scopes, ...members].flatMap((names) => [...names.keys()]);
  }

  textOf({ start, end }: Span): string {
    return this.around.text.slice(start, Math.min(end, start + 100));
  }
}
