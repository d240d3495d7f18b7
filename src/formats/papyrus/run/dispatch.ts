// What a call or a property does once its receiver is known. Each function leaves one value on the stack, or starts code that will.
import { didYouMean } from '../../../core/diagnostics/suggest.ts';
import { quote } from '../../../core/diagnostics/wording.ts';
import { describeSite, Form } from '../../jcontainers/provides.ts';
import { gameOf } from '../source.ts';
import type { Routine, Type, Word } from '../syntax/tree.ts';
import { arrange, bind, NOTHING_GIVEN, refuseOmitted, showCall, type Given } from './arguments.ts';
import { callOnArray } from './arrays.ts';
import { coerce, toText } from './casts.ts';
import { JsonReader } from './json.ts';
import { LIBRARY } from './library.ts';
import { DISCARD, RETURN, type Code, type Instruction, type Machine } from './machine.ts';
import { declaredIn, findIn, routineIn, slotOf, type Found, type ScriptClass } from './program.ts';
import { refuse } from './refusal.ts';
import { describe, Instance, ScriptArray, show, Struct, UNSET, unsetOf, type Member, type Value } from './values.ts';

/** What the text says about a call or a use of a property. */
export interface Use {
  readonly name: Word;
  /** The receiver's declared type. Undefined on Self and Parent, and where it is not known. */
  readonly declared: Type | undefined;
  /** The receiver as it is written. */
  readonly receiver: string;
  readonly result: Type | undefined;
  readonly isResultUsed: boolean;
  /** The function as the caller sees it. The compiler takes names and defaults from that, not from an override. */
  readonly header?: Routine;
}

/** As much as this many other steps. */
const COST_OF_A_NATIVE = 25;

/** @param types Those that the native may be named by. A run that lacks its result names the first. */
export function callNative(
  machine: Machine,
  types: readonly string[],
  { name, result, isResultUsed }: Use,
  given?: Given,
): void {
  const { run, program, natives, stack } = machine;
  const names = types.map((type) => `${type}.${name.text}`);
  const asked = (): string => (given ? showCall(names[0]!, given) : names[0]!);
  machine.charge(COST_OF_A_NATIVE);
  const answer = isResultUsed ? natives.take(names) : undefined;
  let value: Value | undefined;
  if (answer) {
    run.moveTo({ call: machine.call, name: '', site: machine.site });
    value = new JsonReader(run, program, `The result of ${answer.name}`, machine.owner).read(answer.json, result);
  } else {
    const known = given && LIBRARY.get(names[0]!.toLowerCase());
    for (const argument of known ? given.values : []) machine.chargeFor(argument);
    value = known?.run(machine, bind(known.header, given!));
  }
  if (value === undefined && isResultUsed) {
    const { site } = machine;
    natives.stop(names[0]!, asked() + (site ? `, on ${describeSite(site)}` : ''));
  }
  machine.record(machine.trace, () => asked() + (isResultUsed ? ` → ${show(value as Value)}` : ''));
  stack.push(value ?? null);
}

/** @param types What it is named by, if it is native. */
export function callRoutine(
  machine: Machine,
  found: Found<Routine>,
  self: Instance | undefined,
  types: readonly string[],
  use: Use,
  given: Given,
): void {
  const { body, returns, isGlobal, parameters } = found.member;
  const args = bind(use.header?.parameters.length === parameters.length ? use.header : found.member, given);
  if (body) machine.enter(machine.codeOf(found), args, isGlobal ? undefined : self);
  else
    callNative(
      machine,
      types,
      { ...use, result: returns, isResultUsed: use.isResultUsed && returns !== undefined },
      given,
    );
}

function typesOf({ name, base }: ScriptClass, { declared }: Use): string[] {
  return [declared?.text ?? [], base?.text ?? [], name.text].flat();
}

/** A form that is declared as one of the source's scripts is taken to carry that script's one instance. */
function instanceIn({ program }: Machine, receiver: Value, { declared }: Use): Instance | undefined {
  if (receiver instanceof Instance) return receiver;
  const found = receiver instanceof Form && declared ? program.classNamed(declared) : undefined;
  return found && program.instanceNamed(found.name);
}

/** True, with the error logged and the unset value given, if the receiver is None. */
function failsOnNone(machine: Machine, receiver: Value, use: Use, outcome: string): boolean {
  if (receiver !== null && receiver !== UNSET) return false;
  machine.note('psc-none-object', () => `${quote(use.receiver)} is None, so ${use.name.text} ${outcome}.`);
  machine.stack.push(unsetOf(use.result));
  return true;
}

function onForm(machine: Machine, receiver: Value, use: Use, given?: Given): void {
  if (!(receiver instanceof Form))
    refuse(`${quote(use.receiver)} is ${describe(receiver)}, which has no ${use.name.text}.`);
  callNative(machine, [use.declared?.text ?? 'Form'], use, given);
}

export function callOn(machine: Machine, receiver: Value, use: Use, given: Given): void {
  if (receiver instanceof ScriptArray) return void machine.stack.push(callOnArray(machine, receiver, use.name, given));
  if (
    failsOnNone(
      machine,
      receiver,
      use,
      use.isResultUsed ? 'was not called, and gave the unset value' : 'was not called',
    )
  )
    return;
  const instance = instanceIn(machine, receiver, use);
  if (instance) callOnInstance(machine, instance, use, given);
  else onForm(machine, receiver, use, given);
}

/** @param line Where to look, for a call on Parent. */
export function callOnInstance(
  machine: Machine,
  self: Instance,
  use: Use,
  given: Given,
  line?: readonly ScriptClass[],
): void {
  const own = machine.program.start(self);
  const { key, text } = use.name;
  machine.charge(self.state!.length >> 6);
  const found = routineIn(line ?? own.line, key, self.state);
  if (found) return callRoutine(machine, found, self, found.member.body ? [] : typesOf(own, use), use, given);
  if (key === 'getstate') return void machine.stack.push(self.state!);
  if (key === 'gotostate') {
    const [state] = arrange(text, [['asnewstate', 'name']], given);
    machine.chargeFor(state ?? null);
    return machine.enter(GO_TO_STATE, [toText(state === undefined ? refuseOmitted(text, 'asNewState') : state)], self);
  }
  // An event may be handled in one state alone, or by no ancestor.
  const elsewhere = declaredIn(own.line, key);
  if (elsewhere && (elsewhere.member.isEvent || !line || !own.base))
    return void machine.stack.push(elsewhere.member.returns ? unsetOf(elsewhere.member.returns) : null);
  if (own.base) return callNative(machine, typesOf(own, use), use, given);
  if (gameOf(machine.program.set).game === 'fallout4')
    return callNative(machine, [use.declared?.text ?? 'ScriptObject'], use, given);
  const names = own.line.flatMap(({ script }) => script.routines.map(({ name }) => name.text));
  refuse(`${own.name.text} has no function ${quote(text)}.`, didYouMean(text, names));
}

/** In Fallout 4 the event takes the other state's name. */
function stateEvent(key: string, local: number): Instruction {
  return (machine, { self, locals }) => {
    const found = routineIn(machine.program.start(self!).line, key, self!.state);
    if (!found?.member.body) return void machine.stack.push(null);
    const given = found.member.parameters.length > 0 ? { values: [locals[local] as Value], names: [] } : NOTHING_GIVEN;
    machine.enter(machine.codeOf(found), bind(found.member, given), self);
  };
}

/** Its variables are the new state and the old. */
const GO_TO_STATE: Code = {
  locals: ['', ''],
  instructions: [
    (_, { self, locals }) => void (locals[1] = self!.state!),
    stateEvent('onendstate', 0),
    DISCARD,
    (machine, { self, locals }) => {
      self!.state = locals[0] as string;
      machine.record(machine.trace, () => `state = ${show(self!.state!)}`);
    },
    stateEvent('onbeginstate', 1),
    RETURN,
  ],
};

function memberOf({ name: type, members }: Struct, name: Word): Member {
  return (
    members.get(name.key) ??
    refuse(`The struct ${type} has no member ${quote(name.text)}.`, didYouMean(name.key, members.keys()))
  );
}

function refuseProperty(own: ScriptClass, { text, key }: Word): never {
  if (findIn(own.line, ({ variables }) => variables.get(key)))
    refuse(`${text} is a variable, which only its own script can use.`);
  const names = own.line.flatMap(({ script }) => Array.from(script.properties.values(), ({ name }) => name.text));
  refuse(`${own.name.text} has no property ${quote(text)}.`, didYouMean(text, names));
}

export function getMember(machine: Machine, receiver: Value, use: Use): void {
  const { stack, program } = machine;
  const { name } = use;
  if (name.key === 'length' && receiver instanceof ScriptArray) return void stack.push(receiver.values.length);
  if (name.key === 'length' && (receiver === null || receiver === UNSET) && use.declared?.isArray !== false)
    return void stack.push(0);
  if (receiver instanceof Struct) return void stack.push(memberOf(receiver, name).value);
  if (failsOnNone(machine, receiver, use, 'reads as unset')) return;
  const self = instanceIn(machine, receiver, use);
  if (!self) return onForm(machine, receiver, use);
  const own = program.start(self);
  const found = findIn(own.line, ({ properties }) => properties.get(name.key));
  if (!found) {
    const isPrivate = findIn(own.line, ({ variables }) => variables.get(name.key));
    return own.base && !isPrivate ? callNative(machine, typesOf(own, use), use) : refuseProperty(own, name);
  }
  const { owner, member } = found;
  if (member.isAuto) return void stack.push(self.variables.get(slotOf(owner, member)) as Value);
  const get = member.get ?? refuse(`The property ${name.text} has no Get function, so it cannot be read.`);
  callRoutine(machine, { owner, member: get }, self, typesOf(own, use), use, NOTHING_GIVEN);
}

export function setMember(machine: Machine, receiver: Value, use: Use, value: Value): void {
  const { stack, program } = machine;
  const { name } = use;
  if (receiver instanceof Struct) {
    const member = memberOf(receiver, name);
    return void stack.push((member.value = coerce(value, member.type)));
  }
  if (failsOnNone(machine, receiver, use, 'was not set')) return;
  const self = instanceIn(machine, receiver, use);
  if (!self) {
    if (!(receiver instanceof Form)) refuse(`${name.text} of ${describe(receiver)} cannot be assigned.`);
    return void stack.push(null);
  }
  const own = program.start(self);
  const found = findIn(own.line, ({ properties }) => properties.get(name.key));
  if (!found) {
    const isPrivate = findIn(own.line, ({ variables }) => variables.get(name.key));
    return own.base && !isPrivate ? void stack.push(null) : refuseProperty(own, name);
  }
  const { owner, member } = found;
  if (member.isFixed) refuse(`The property ${name.text} is AutoReadOnly, so it cannot be assigned.`);
  if (member.isAuto) {
    self.variables.set(slotOf(owner, member), coerce(value, member.type));
    return void stack.push(null);
  }
  const set = member.set ?? refuse(`The property ${name.text} has no Set function, so it cannot be assigned.`);
  callRoutine(machine, { owner, member: set }, self, typesOf(own, use), use, { values: [value], names: [] });
}
