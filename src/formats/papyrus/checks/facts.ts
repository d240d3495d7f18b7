import type { Span } from '../../../core/diagnostics/positions.ts';
import type { ScriptText } from '../source.ts';
import type { Call, Expression, Literal, Routine, Script, Statement, Type, Word } from '../syntax/tree.ts';
import { MAY_HAVE_KNOWN_CALL, positionOf, recognise, type Known } from './known-calls.ts';

/** An expression as far as the checks follow it. Whether it is a constant is known only when all scripts are read. */
export type Term =
  | Literal
  | { readonly kind: 'sum'; readonly terms: readonly Term[] }
  | Holder
  /** A property of that script, or of one that it extends. */
  | { readonly kind: 'property'; readonly script: string; readonly name: string }
  | KnownCall
  | { readonly kind: 'other' };

/** A variable or property, with all that the script does with it. */
export interface Holder {
  readonly kind: 'holder';
  readonly scope: 'local' | 'parameter' | 'variable' | 'property' | 'read-only';
  readonly name: Word;
  readonly type: Type;
  /** The value in its declaration. */
  readonly initial: Term | undefined;
  assignments: { readonly routine: Routine; readonly span: Span; readonly value: Term }[];
  /** The JContainers calls whose first argument it is. */
  passes: KnownCall[];
  /** It is used in another way than those, or than as a condition. */
  escapes: boolean;
}

export interface KnownCall extends Span {
  readonly kind: 'call';
  readonly known: Known;
  /** As it is written. */
  readonly name: Word;
  readonly routine: Routine;
  readonly receiver: Term;
  /** By parameter. */
  readonly args: readonly (Term | undefined)[];
  readonly isResultUsed: boolean;
}

export interface Facts {
  readonly calls: readonly KnownCall[];
  readonly variables: readonly Holder[];
  /** For each function, the names that it may call: those of functions, and of properties with a dot in front. */
  readonly callees: ReadonlyMap<Routine, readonly string[]>;
}

type Role = 'value' | 'condition' | 'unused' | 'first argument';

const OTHER: Term = { kind: 'other' };
const NO_FACTS: Facts = { calls: [], variables: [], callees: new Map() };
const COMPARISONS = new Set(['==', '!=', '<', '<=', '>', '>=']);
const factsByText = new WeakMap<ScriptText, Facts>();

export function factsOf(text: ScriptText): Facts {
  let facts = factsByText.get(text);
  if (!facts) {
    const script = MAY_HAVE_KNOWN_CALL.test(text.text) ? text.parsed.tree : undefined;
    factsByText.set(text, (facts = script ? new Gatherer(script).gather() : NO_FACTS));
  }
  return facts;
}

function holderOf(scope: Holder['scope'], { name, type }: Pick<Holder, 'name' | 'type'>, initial?: Term): Holder {
  return { kind: 'holder', scope, name, type, initial, assignments: [], passes: [], escapes: false };
}

/** Most of these lists get one entry, and a push would make room for seventeen. */
function appended<Item>(list: Item[], item: Item): Item[] {
  if (list.length === 0) return [item];
  list.push(item);
  return list;
}

class Gatherer {
  readonly #script: Script;
  readonly #members = new Map<string, Holder>();
  readonly #locals = new Map<string, Holder>();
  readonly #calls: KnownCall[] = [];
  #routine!: Routine;
  readonly #callees = new Set<string>();

  constructor(script: Script) {
    this.#script = script;
  }

  gather(): Facts {
    const { variables, properties, routines } = this.#script;
    for (const [key, property] of properties) {
      const initial = property.value && this.#visit(property.value);
      this.#members.set(key, holderOf(property.isFixed ? 'read-only' : 'property', property, initial));
    }
    for (const [key, variable] of variables) {
      this.#members.set(key, holderOf('variable', variable, variable.value && this.#visit(variable.value)));
    }
    const callees = new Map<Routine, string[]>();
    for (const routine of routines) {
      this.#routine = routine;
      this.#callees.clear();
      this.#locals.clear();
      for (const parameter of routine.parameters)
        this.#locals.set(parameter.name.key, holderOf('parameter', parameter));
      this.#walk(routine.body ?? []);
      callees.set(routine, [...this.#callees]);
    }
    return {
      calls: this.#calls,
      variables: [...this.#members.values()].filter(({ scope }) => scope === 'variable'),
      callees,
    };
  }

  #walk(body: readonly Statement[]): void {
    const hidden: [string, Holder | undefined][] = [];
    for (const statement of body) {
      switch (statement.kind) {
        case 'declare': {
          const { key } = statement.name;
          const holder = holderOf('local', statement, statement.value && this.#visit(statement.value));
          hidden.push([key, this.#locals.get(key)]);
          this.#locals.set(key, holder);
          break;
        }
        case 'assign': {
          const value = this.#visit(statement.value);
          const holder = this.#holderIn(statement.target);
          if (!holder || holder.scope === 'property' || statement.operator) this.#visit(statement.target);
          if (holder)
            holder.assignments = appended(holder.assignments, {
              routine: this.#routine,
              span: statement,
              value: statement.operator ? OTHER : value,
            });
          break;
        }
        case 'evaluate':
        case 'return':
          if (statement.value) this.#visit(statement.value, statement.kind === 'return' ? 'value' : 'unused');
          break;
        default:
          for (const { condition, body: inner } of statement.kind === 'if' ? statement.branches : [statement]) {
            this.#visit(condition, 'condition');
            this.#walk(inner);
          }
          if (statement.kind === 'if') this.#walk(statement.otherwise);
      }
    }
    for (const [key, holder] of hidden.reverse()) {
      if (holder) this.#locals.set(key, holder);
      else this.#locals.delete(key);
    }
  }

  #holderIn(node: Expression): Holder | undefined {
    if (node.kind === 'name') return this.#locals.get(node.name.key) ?? this.#members.get(node.name.key);
    return node.kind === 'member' && isSelf(node.target) ? this.#members.get(node.name.key) : undefined;
  }

  #visit(node: Expression, role: Role = 'value'): Term {
    switch (node.kind) {
      case 'int':
      case 'string':
        return node;
      case 'name':
      case 'member':
        return this.#visitName(node, role);
      case 'call':
        return this.#visitCall(node, role);
      case 'chain': {
        const operator = node.operators[0]!;
        const tests = operator === '&&' || operator === '||' || COMPARISONS.has(operator);
        const terms = node.operands.map((operand) => this.#visit(operand, tests ? 'condition' : 'value'));
        return node.operators.every((each) => each === '+') ? { kind: 'sum', terms } : OTHER;
      }
      case 'index':
        this.#visit(node.target);
        this.#visit(node.index);
        return OTHER;
      case 'as': {
        const { key } = node.type;
        const term = this.#visit(node.operand, key === 'bool' ? 'condition' : 'value');
        return key === 'actor' || key === 'objectreference' ? term : OTHER;
      }
      case 'not':
      case 'negate':
      case 'is':
        this.#visit(node.operand, node.kind === 'not' ? 'condition' : 'value');
        return OTHER;
      case 'new':
        if (node.size) this.#visit(node.size);
        return OTHER;
      default:
        return OTHER;
    }
  }

  #visitName(node: Expression & { kind: 'name' | 'member' }, role: Role): Term {
    const { key } = node.name;
    const holder = this.#holderIn(node);
    if (holder?.scope === 'property') this.#callees.add(`.${key}`);
    if (holder) {
      holder.escapes ||= role === 'value';
      return holder;
    }
    if (node.kind === 'name' || isSelf(node.target)) {
      return this.#script.parent ? { kind: 'property', script: this.#script.parent.key, name: key } : OTHER;
    }
    const owner = this.#visit(node.target);
    return owner.kind === 'holder' ? { kind: 'property', script: owner.type.key, name: key } : OTHER;
  }

  #visitCall(node: Call, role: Role): Term {
    const { target, name } = node;
    const isScript = target?.kind === 'name' && !this.#holderIn(target) && !isSelf(target);
    const known = recognise(this.#script, node, isScript ? target.name : undefined);
    const receiver = target ? this.#visit(target) : OTHER;
    if (!known) {
      this.#callees.add(name.key);
      for (const value of node.args) this.#visit(value);
      return OTHER;
    }
    const args = new Array<Term | undefined>(known.parameters.length);
    node.args.forEach((argument, index) => {
      const position = positionOf(known, node.names[index], index);
      const term = this.#visit(argument, position === 0 && known.entry ? 'first argument' : 'value');
      if (position >= 0) args[position] = term;
    });
    const start = isScript ? node.start : node.nameStart;
    const call: KnownCall = {
      kind: 'call',
      start,
      end: node.end,
      known,
      name,
      routine: this.#routine,
      receiver,
      args,
      isResultUsed: role !== 'unused',
    };
    if (known.entry && args[0]?.kind === 'holder') args[0].passes = appended(args[0].passes, call);
    this.#calls.push(call);
    return call;
  }
}

function isSelf(node: Expression): boolean {
  return node.kind === 'name' && node.name.key === 'self';
}
