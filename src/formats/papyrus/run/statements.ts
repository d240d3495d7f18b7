import type { Span } from '../../../core/diagnostics/positions.ts';
import type { Assignment, Branch, Statement, Type } from '../syntax/tree.ts';
import { elementOf, setElement } from './arrays.ts';
import { coerce, toBool } from './casts.ts';
import { getMember, setMember } from './dispatch.ts';
import {
  compileExpression,
  compileOwnProperty,
  compileReceiver,
  elementTypeOf,
  emitArithmetic,
} from './expressions.ts';
import { DISCARD, RETURN, type Code, type Machine } from './machine.ts';
import { refuse } from './refusal.ts';
import { Unit, type Surroundings } from './unit.ts';
import { ScriptArray, show, unsetOf, type Value } from './values.ts';

/** The instructions are closures that this code makes. No text of the script becomes JavaScript. */
export function compileBody(around: Surroundings, body: readonly Statement[]): Code {
  const unit = new Unit(around);
  const { routine, text } = around;
  for (const parameter of routine?.parameters ?? []) unit.declare(parameter);
  if (routine?.parameters.length) {
    unit.trace(routine, (_, locals) =>
      routine.parameters.map(({ name }, at) => `${name.text} = ${show(locals[at] as Value)}`).join(', '),
    );
  }
  compileBlock(unit, body);
  const end = routine ?? { start: text.length, end: text.length };
  const unset = routine?.returns ? unsetOf(routine.returns) : null;
  unit.emit(end, ({ stack }) => void stack.push(unset));
  unit.emit(end, RETURN);
  return unit.code;
}

function compileBlock(unit: Unit, body: readonly Statement[]): void {
  unit.inScope(() => {
    // Real scripts use a local above its declaration, and compile.
    for (const statement of body)
      if (statement.kind === 'declare' && !unit.meaningOf(statement.name)) unit.declare(statement);
    for (const statement of body) compileStatement(unit, statement);
  });
}

function emitCoercion(unit: Unit, span: Span, type: Type): void {
  unit.emit(span, (machine) => {
    const value = machine.pop();
    const coerced = coerce(value, type);
    if (value instanceof ScriptArray && coerced !== value && type.key !== 'bool') machine.chargeFor(value);
    machine.stack.push(coerced);
  });
}

function compileStatement(unit: Unit, statement: Statement): void {
  switch (statement.kind) {
    case 'declare': {
      const { name, type, value } = statement;
      if (value) unit.guarded(statement, () => compileExpression(unit, value));
      const index = unit.declare(statement);
      if (!value) return;
      emitCoercion(unit, statement, type);
      unit.trace(statement, (top) => `${name.text} = ${show(top)}`);
      return unit.emit(statement, (machine, { locals }) => void (locals[index] = machine.pop()));
    }
    case 'assign':
      return unit.guarded(statement, () => compileAssignment(unit, statement));
    case 'evaluate':
      unit.guarded(statement, () => compileExpression(unit, statement.value, false));
      if (statement.value.kind !== 'call') unit.trace(statement, (top) => show(top));
      return unit.emit(statement, DISCARD);
    case 'return':
      return unit.guarded(statement, () => compileReturn(unit, statement));
    case 'while': {
      const { position } = unit;
      const leave = compileBranch(unit, statement);
      unit.emit(statement.condition, (_, frame) => void (frame.next = position));
      return leave();
    }
    case 'if': {
      const exits = statement.branches.map((branch) => {
        const skip = compileBranch(unit, branch);
        const exit = unit.jumpIf(branch.condition, () => true);
        skip();
        return exit;
      });
      compileBlock(unit, statement.otherwise);
      for (const land of exits) land();
    }
  }
}

/** Call the result at the place to go on from when the condition is false. */
function compileBranch(unit: Unit, { condition, body }: Branch): () => void {
  unit.guarded(condition, () => compileExpression(unit, condition));
  unit.trace(condition, (top) => show(toBool(top)));
  const land = unit.jumpIf(condition, (machine) => !toBool(machine.pop()));
  compileBlock(unit, body);
  return land;
}

function compileReturn(unit: Unit, statement: Statement & { kind: 'return' }): void {
  const { routine } = unit.around;
  const { value } = statement;
  const type = routine?.returns;
  const givesValue = value !== undefined && (!routine || type !== undefined);
  if (value) compileExpression(unit, value, givesValue);
  if (value && !givesValue) unit.emit(statement, DISCARD);
  if (!givesValue) unit.emit(statement, ({ stack }) => void stack.push(type ? unsetOf(type) : null));
  else if (type) emitCoercion(unit, statement, type);
  unit.trace(statement, (top) => (givesValue ? `return ${show(top)}` : 'return'));
  unit.emit(statement, RETURN);
}

function compileAssignment(unit: Unit, statement: Assignment): void {
  const { target, operator, value } = statement;
  /** Leaves the new value on the stack. `read` leaves the old one there. */
  const compileValue = (read: () => void, type: Type | undefined): void => {
    if (operator) read();
    compileExpression(unit, value);
    if (operator) emitArithmetic(unit, statement, operator);
    if (type) emitCoercion(unit, statement, type);
    unit.trace(statement, (top) => `${unit.textOf(target)} = ${show(top)}`);
  };
  const peek = ({ stack }: Machine, back: number): Value => stack.at(-back) as Value;

  const meaning = target.kind === 'name' ? unit.meaningOf(target.name) : undefined;
  if (meaning?.kind === 'local' || meaning?.kind === 'variable') {
    if (meaning.kind === 'variable' && meaning.isFixed)
      refuse(`${unit.textOf(target)} is Const, so it cannot be assigned.`);
    compileValue(() => compileExpression(unit, target), meaning.type);
    if (meaning.kind === 'local')
      unit.emit(statement, (machine, { locals }) => void (locals[meaning.index] = machine.pop()));
    else unit.emit(statement, (machine, { self }) => void self!.variables.set(meaning.slot, machine.pop()));
  } else if (target.kind === 'index') {
    const element = elementTypeOf(compileExpression(unit, target.target));
    compileExpression(unit, target.index);
    compileValue(
      () =>
        unit.emit(
          target,
          (machine) => void machine.stack.push(elementOf(machine, peek(machine, 2), peek(machine, 1), element)),
        ),
      element,
    );
    unit.emit(statement, (machine) => setElement(machine, ...(machine.stack.splice(-3) as [Value, Value, Value])));
  } else if (target.kind === 'member' || (target.kind === 'name' && meaning?.kind !== 'self')) {
    const use =
      target.kind === 'member'
        ? compileReceiver(unit, target.target, target.name, 'member', true)
        : compileOwnProperty(unit, target, true);
    compileValue(() => unit.emit(target, (machine) => getMember(machine, peek(machine, 1), use)), use.result);
    unit.emit(statement, (machine) => {
      const assigned = machine.pop();
      setMember(machine, machine.pop(), use, assigned);
    });
    unit.emit(statement, DISCARD);
  } else refuse('Only a variable, a property or an element of an array can be assigned.');
}
