import type { Span } from '../../../core/diagnostics/positions.ts';
import { didYouMean } from '../../../core/diagnostics/suggest.ts';
import { quote } from '../../../core/diagnostics/wording.ts';
import { Float } from '../../jcontainers/provides.ts';
import { gameLineOf, gameResultOf } from '../game-types.ts';
import type { Arithmetic, Call, Chain, Comparison, Expression, Type, Word } from '../syntax/tree.ts';
import type { Given } from './arguments.ts';
import { cast, elementOf, newArray } from './arrays.ts';
import { scriptMeant, targetIn, targetOfBare, type Target } from './callees.ts';
import { toBool } from './casts.ts';
import { callContainers, scriptTypeOf } from './containers.ts';
import { callNative, callOn, callOnInstance, callRoutine, getMember, type Use } from './dispatch.ts';
import { newStruct } from './json.ts';
import type { Instruction, Machine } from './machine.ts';
import { calculate, compare, negate } from './operators.ts';
import { declaredIn } from './program.ts';
import { refuse } from './refusal.ts';
import type { Unit } from './unit.ts';
import { INT, STRING, valueOf, type Value } from './values.ts';

const ARITHMETIC = new Set(['+', '-', '*', '/', '%']);
const PUSH_SELF: Instruction = ({ stack }, { self }) => void stack.push(self!);

/** Makes the instructions that leave its value on the stack. Gives its declared type, as far as a receiver needs one. */
export function compileExpression(unit: Unit, node: Expression, isResultUsed = true): Type | undefined {
  const unary = (operand: Expression, apply: (machine: Machine, value: Value) => Value): void => {
    compileExpression(unit, operand);
    unit.emit(node, (machine) => void machine.stack.push(apply(machine, machine.pop())));
  };
  switch (node.kind) {
    case 'name':
      return compileName(unit, node, isResultUsed);
    case 'member': {
      const use = compileReceiver(unit, node.target, node.name, 'member', isResultUsed);
      unit.emit(node, (machine) => getMember(machine, machine.pop(), use));
      return use.result;
    }
    case 'index': {
      const element = elementTypeOf(compileExpression(unit, node.target));
      unary(node.index, (machine, index) => elementOf(machine, machine.pop(), index, element));
      return element;
    }
    case 'call':
      return compileCall(unit, node, isResultUsed);
    case 'chain':
      return void compileChain(unit, node);
    case 'as':
      unary(node.operand, (machine, value) => cast(machine, value, node.type));
      return node.type;
    case 'is':
      return void unary(node.operand, ({ program }, value) => program.isA(value, node.type));
    case 'not':
      return void unary(node.operand, (_, value) => !toBool(value));
    case 'negate':
      return void unary(node.operand, (_, value) => negate(value));
    case 'new': {
      const { type, size } = node;
      const { program, owner } = unit.around;
      if (size) unary(size, (machine, value) => newArray(machine, type, value));
      else {
        const members =
          program.structNamed(type, owner) ?? refuse(`No script of the source declares the struct ${type.text}.`);
        unit.emit(node, (machine) => {
          machine.makeRoom(0, 8 * (1 + members.length));
          machine.stack.push(newStruct(type, members));
        });
      }
      return type;
    }
    default: {
      const value = valueOf(node);
      return void unit.emit(node, ({ stack }) => void stack.push(value));
    }
  }
}

export function elementTypeOf(type: Type | undefined): Type | undefined {
  return type?.isArray ? { ...type, isArray: false } : undefined;
}

function compileName(unit: Unit, node: Expression & { kind: 'name' }, isResultUsed: boolean): Type | undefined {
  const meaning = unit.meaningOf(node.name);
  if (meaning?.kind === 'local') {
    const { index } = meaning;
    unit.emit(node, ({ stack }, { locals }) => void stack.push(locals[index] as Value));
  } else if (meaning?.kind === 'variable') {
    const { slot } = meaning;
    unit.emit(node, ({ stack }, { self }) => void stack.push(self!.variables.get(slot) as Value));
  } else if (meaning?.kind === 'self') unit.emit(node, PUSH_SELF);
  else {
    const use = compileOwnProperty(unit, node, isResultUsed);
    unit.emit(node, (machine) => getMember(machine, machine.pop(), use));
    return use.result;
  }
  return meaning.type;
}

/** Leaves Self on the stack. A name that means nothing here may be a property of an ancestor that the source lacks. */
export function compileOwnProperty(unit: Unit, node: Expression & { kind: 'name' }, isResultUsed: boolean): Use {
  const { name } = node;
  const base = unit.self?.base?.key;
  const result = unit.meaningOf(name)?.type ?? (base === undefined ? undefined : gameResultOf(base, name.key));
  if (!result && (base === undefined || gameLineOf(base).length > 0)) {
    refuse(
      `There is no variable or property ${quote(name.text)}.`,
      didYouMean(name.key, unit.names()) ?? `Declare it, as in: Int ${name.text}`,
    );
  }
  unit.emit(node, PUSH_SELF);
  return { name, declared: undefined, receiver: 'Self', result, isResultUsed };
}

/** Leaves what stands before the dot on the stack. */
export function compileReceiver(
  unit: Unit,
  target: Expression,
  name: Word,
  kind: 'call' | 'member',
  isResultUsed: boolean,
): Use {
  const { program, owner } = unit.around;
  const meaning = target.kind === 'name' ? unit.meaningOf(target.name) : undefined;
  // Statements of a request reach a script's instance by the script's name.
  const named = target.kind === 'name' && !meaning && !owner ? program.classNamed(target.name) : undefined;
  let type: Type | undefined;
  if (named) {
    unit.emit(target, ({ stack }) => void stack.push(program.instanceNamed(named.name)));
    type = { ...named.name, isArray: false };
  } else type = compileExpression(unit, target);
  const result = !type
    ? undefined
    : type.isArray
      ? INT
      : name.key === 'getstate'
        ? STRING
        : program.resultOf(type, name, kind, owner);
  const script = kind === 'call' && type?.isArray === false ? program.classNamed(type) : undefined;
  return {
    name,
    declared: named || meaning?.kind === 'self' ? undefined : type,
    receiver: unit.textOf(target),
    result,
    isResultUsed,
    header: script && declaredIn(script.line, name.key)?.member,
  };
}

function compileChain(unit: Unit, { operands, operators }: Chain): void {
  compileExpression(unit, operands[0]!);
  operators.forEach((operator, index) => {
    const operand = operands[index + 1]!;
    if (operator === '&&' || operator === '||') {
      const decides = operator === '||';
      const land = unit.jumpIf(
        operand,
        (machine) => toBool(machine.pop()) === decides && machine.stack.push(decides) > 0,
      );
      compileExpression(unit, operand);
      unit.emit(operand, (machine) => void machine.stack.push(toBool(machine.pop())));
      return land();
    }
    compileExpression(unit, operand);
    if (ARITHMETIC.has(operator)) return emitArithmetic(unit, operand, operator as Arithmetic);
    unit.emit(operand, (machine) => {
      const right = machine.pop();
      const left = machine.pop();
      if (typeof left === 'string' || typeof right === 'string') {
        machine.chargeFor(left);
        machine.chargeFor(right);
      }
      machine.stack.push(compare(operator as Comparison, left, right));
    });
  });
}

export function emitArithmetic(unit: Unit, span: Span, operator: Arithmetic): void {
  const divides = operator === '/' || operator === '%';
  unit.emit(span, (machine) => {
    const right = machine.pop();
    const left = machine.pop();
    // Joining two strings copies neither.
    if (typeof left === 'object') machine.chargeFor(left);
    if (typeof right === 'object') machine.chargeFor(right);
    machine.stack.push(calculate(operator, left, right));
    if (divides && (right instanceof Float ? right.value : right) === 0) {
      machine.note(
        'psc-division-by-zero',
        () => 'This divides by zero. The game leaves the result undefined; here it is 0.',
      );
    }
  });
}

function compileCall(unit: Unit, node: Call, isResultUsed: boolean): Type | undefined {
  const { target, name, args, names } = node;
  const { program, owner } = unit.around;
  const given = ({ stack }: Machine): Given => ({ values: stack.splice(stack.length - args.length), names });
  const script = target?.kind === 'name' && !unit.meaningOf(target.name) ? target.name : undefined;
  const span = script ? node : { start: node.nameStart, end: node.end };
  const finish = (instruction: Instruction): void => {
    for (const value of args) compileExpression(unit, value);
    unit.emit(span, instruction);
  };
  const isParent = script?.key === 'parent' && unit.self !== undefined;
  let callee: Target | undefined = target ? undefined : targetOfBare(unit, name);
  if (script)
    callee = isParent ? { kind: 'self' } : (targetIn(program, script, name) ?? { kind: 'native', types: [script] });
  if (callee?.kind === 'instance' && owner)
    refuse(`${callee.script.name.text} has no Global function ${quote(name.text)}.`);

  if (!callee || callee.kind === 'instance') {
    const use = compileReceiver(unit, target!, name, 'call', isResultUsed);
    finish((machine) => {
      const taken = given(machine);
      callOn(machine, machine.pop(), use, taken);
    });
    return use.result;
  }
  const use: Use = { name, declared: undefined, receiver: 'Self', result: resultOf(unit, callee, name), isResultUsed };
  if (callee.kind === 'self') {
    const line = isParent ? unit.self.line.slice(1) : undefined;
    const onSelf = { ...use, header: declaredIn(line ?? unit.self!.line, name.key)?.member };
    finish((machine, { self }) => callOnInstance(machine, self!, onSelf, given(machine), line));
  } else if (callee.kind === 'global') {
    const { found } = callee;
    finish((machine) => callRoutine(machine, found, undefined, [found.owner.name.text], use, given(machine)));
  } else if (callee.kind === 'native') {
    const types = callee.types.map(({ text }) => text);
    const meant = script && scriptMeant(script);
    finish((machine) => {
      if (meant)
        machine.note(
          'psc-unknown-script',
          () => `Neither the game nor the source has a script ${script.text}. Did you mean ${meant}?`,
        );
      callNative(machine, types, use, given(machine));
    });
  } else {
    const { callee: containers } = callee;
    const [type, text] = containers.entry.name.split('.') as [string, string];
    finish((machine) => {
      const pause = machine.run.prepare(containers);
      if (pause) return machine.retryAfter(pause);
      const taken = given(machine);
      const result = callContainers(machine, containers, taken);
      if (result === undefined) callNative(machine, [type], { ...use, name: { text, key: text.toLowerCase() } }, taken);
      else machine.stack.push(result);
    });
  }
  return use.result;
}

function resultOf(
  { around: { program, owner } }: Unit,
  callee: Exclude<Target, { kind: 'instance' }>,
  name: Word,
): Type | undefined {
  switch (callee.kind) {
    case 'self':
      return program.resultOf({ ...owner!.name, isArray: false }, name, 'call', owner);
    case 'global':
      return callee.found.member.returns;
    case 'native':
      return gameResultOf(callee.types[0]!.key, name.key);
    case 'containers':
      return callee.callee.entry.returns ? scriptTypeOf(callee.callee.entry.returns) : undefined;
  }
}
