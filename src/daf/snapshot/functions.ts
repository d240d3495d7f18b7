import { CONDITION_FUNCTIONS } from '../../forms/condition-functions.ts';
import { globalValue } from './globals.ts';
import { graphValue, graphVariable } from './graph.ts';
import { hasKeyword, isForm } from './identity.ts';
import { graphProbe, type Argument, type CallProbe, type FormProbe } from './probes.ts';
import { nameOf, type Subject, type World } from './world.ts';

const GET_DISTANCE = 1;
const GET_POS = 6;
const GET_SCALE = 24;
const GET_GLOBAL_VALUE = 74;
const GET_RANDOM_PERCENT = 77;
const GET_IS_REFERENCE = 136;
const GET_GRAPH_VARIABLE_FLOAT = 447;
const HAS_KEYWORD = 560;
const GET_WITHIN_DISTANCE = 639;
const GET_GRAPH_VARIABLE_INT = 675;

type Axis = 'x' | 'y' | 'z';

/** A listed result, or else one derived from other facts. NaN if it is not known. */
export function functionResult(world: World, subject: Subject, probe: CallProbe): number {
  const { functions } = subject.facts;
  let position = -1;
  if (functions !== undefined) {
    position = world.layouts.findCall((subject.callLayout ??= world.layouts.ofCalls(functions)), probe);
    if (position >= 0) {
      const { value, values } = functions[position]!;
      if (value !== undefined) return Math.fround(value);
      if (values !== undefined) return draw(world, subject, probe, position, values);
    }
  }
  return derive(world, subject, probe) ?? lackResult(world, subject, probe, position);
}

/** For a message: `GetStageDone(MyQuest, 20)`. */
export function spellCall(id: number, args: readonly Argument[]): string {
  const name = CONDITION_FUNCTIONS.get(id)?.name ?? `function ${id}`;
  return `${name}(${args.map((arg) => String(arg ?? 'none').slice(0, 80)).join(', ')})`;
}

/** The actor or the Target, if the snapshot shows that this reference is one of them. */
export function subjectNamed(world: World, { form }: FormProbe): Subject | undefined {
  if (isForm(world, 'actor', form) === true) return world.actor;
  return world.target && isForm(world, 'target', form) === true ? world.target : undefined;
}

function draw(world: World, subject: Subject, probe: CallProbe, position: number, values: readonly number[]): number {
  if (world.drawsUncertain) return NaN;
  const drawn = (subject.drawn ??= []);
  const next = drawn[position] ?? 0;
  if (next >= values.length) return lackDraw(world, subject, probe, position, next);
  drawn[position] = next + 1;
  world.draws++;
  return Math.fround(values[next]!);
}

/** Undefined where the result does not follow from other facts. */
function derive(world: World, subject: Subject, probe: CallProbe): number | undefined {
  const { args, forms, bindsTarget } = probe;
  switch (probe.function) {
    case GET_SCALE: {
      const { scale } = subject.facts;
      return scale === undefined ? lackScale(world, subject) : Math.fround(scale);
    }
    case GET_POS: {
      const axis = args[0] === 88 ? 'x' : args[0] === 89 ? 'y' : args[0] === 90 ? 'z' : undefined;
      return axis && coordinate(world, subject, axis);
    }
    case GET_GLOBAL_VALUE:
      return forms[0] && globalValue(world, forms[0]);
    case GET_DISTANCE:
    case GET_WITHIN_DISTANCE: {
      const other = bindsTarget ? world.opposite(subject) : forms[0] && subjectNamed(world, forms[0]);
      if (!other) return undefined;
      const distance = distanceBetween(world, subject, other);
      if (probe.function === GET_DISTANCE || Number.isNaN(distance)) return distance;
      return Number(distance <= Math.fround(Number(args[args.length - 1])));
    }
    default:
      return deriveRarely(world, subject, probe);
  }
}

function deriveRarely(world: World, subject: Subject, probe: CallProbe): number | undefined {
  const form = probe.forms[0]?.form;
  if (!form) return undefined;
  switch (probe.function) {
    case GET_IS_REFERENCE: {
      const same = isForm(world, subject.side, form);
      return typeof same === 'boolean' ? Number(same) : undefined;
    }
    case HAS_KEYWORD:
      // The game also counts the keywords of an actor's race, so the base record's list cannot say no.
      return hasKeyword(world, subject.side, form) === true ? 1 : undefined;
    case GET_GRAPH_VARIABLE_FLOAT:
    case GET_GRAPH_VARIABLE_INT: {
      const variable = graphVariable(world, subject, graphProbe(form.text, 2));
      if (variable?.value === undefined) return undefined;
      if ((variable.type === 2) !== (probe.function === GET_GRAPH_VARIABLE_FLOAT)) return undefined;
      return graphValue(world, subject, graphProbe(form.text, variable.type), variable);
    }
    default:
      return undefined;
  }
}

function distanceBetween(world: World, from: Subject, to: Subject): number {
  if (from === to) return 0;
  const a = from.facts.position;
  const b = to.facts.position;
  const x = Math.fround(a?.x ?? lackAxis(world, from, 'x')) - Math.fround(b?.x ?? lackAxis(world, to, 'x'));
  const y = Math.fround(a?.y ?? lackAxis(world, from, 'y')) - Math.fround(b?.y ?? lackAxis(world, to, 'y'));
  const z = Math.fround(a?.z ?? lackAxis(world, from, 'z')) - Math.fround(b?.z ?? lackAxis(world, to, 'z'));
  return Math.fround(Math.sqrt(x * x + y * y + z * z));
}

function coordinate(world: World, subject: Subject, axis: Axis): number {
  const { position } = subject.facts;
  const value = axis === 'x' ? position?.x : axis === 'y' ? position?.y : position?.z;
  return value === undefined ? lackAxis(world, subject, axis) : Math.fround(value);
}

function lackAxis(world: World, { side, facts }: Subject, axis: Axis): number {
  const pointer = facts.position ? `/${side}/position/${axis}` : `/${side}/position`;
  return world.lack(pointer, () => ({
    pointer,
    example: facts.position ? 0 : { x: 0, y: side === 'actor' ? 0 : 100, z: 0 },
    message: `Give the ${facts.position ? `${axis.toUpperCase()} ` : ''}position of ${nameOf(side)}.`,
  }));
}

function lackScale(world: World, { side }: Subject): number {
  const pointer = `/${side}/scale`;
  return world.lack(pointer, () => ({ pointer, example: 1, message: `Give the scale of ${nameOf(side)}.` }));
}

function lackDraw(world: World, { side }: Subject, probe: CallProbe, position: number, given: number): number {
  const pointer = `/${side}/functions/${position}/values/-`;
  const call = spellCall(probe.function, probe.args);
  const message = `Give one more result of ${call} on ${nameOf(side)}: this is call ${given + 1}.`;
  return world.lack(pointer, () => ({ pointer, example: 1, message }));
}

function lackResult(world: World, { side, callLayout }: Subject, probe: CallProbe, position: number): number {
  const { function: id, args } = probe;
  for (const argument of probe.forms) {
    if (argument && callLayout && position < 0) world.assumeUnlisted(argument.form, callLayout);
  }
  return world.lack(`call ${side} ${world.layouts.callKey(probe)}`, () => ({
    pointer: `/${side}/functions/${position < 0 ? '-' : `${position}/value`}`,
    example: position < 0 ? { function: id, ...(args.length > 0 && { args }), value: 1 } : 1,
    message:
      `Give the result of ${spellCall(id, args)} on ${nameOf(side)}.` +
      (id === GET_RANDOM_PERCENT ? ' For a new result at each call, list them in "values".' : ''),
  }));
}
