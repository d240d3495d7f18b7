import { CONDITION_FUNCTIONS } from '../../../core/forms/condition-functions.ts';
import type { ReferenceFacts } from '../../../core/snapshot/schemas.ts';
import { globalValue } from './globals.ts';
import { graphValue, graphVariable } from './graph.ts';
import { hasKeyword, isForm } from './identity.ts';
import { graphProbe, type Argument, type CallProbe, type FormProbe } from './probes.ts';
import { nameOf, type Subject, type World } from './world.ts';

const GET_DISTANCE = 1;
const GET_POS = 6;
const GET_SCALE = 24;
const GET_RANDOM_PERCENT = 77;
const GET_GRAPH_VARIABLE_FLOAT = 447;

type Axis = 'x' | 'y' | 'z';

const NO_POSITION: Partial<Record<Axis, number>> = {};

/** How a result that is not listed follows from other facts. Where it does not, it is lacking. */
type Derivation = (world: World, subject: Subject, probe: CallProbe) => number;

const DERIVATIONS = new Map<number, Derivation>([
  [GET_DISTANCE, getDistance],
  [GET_POS, getPos],
  [GET_SCALE, getScale],
  [74, getGlobalValue],
  [136, getIsReference],
  [GET_GRAPH_VARIABLE_FLOAT, getGraphVariable],
  [560, getHasKeyword],
  [639, getWithinDistance],
  [675, getGraphVariable],
]);

/** GetPos takes the character code of an axis. */
const AXES = new Map<Argument | undefined, Axis>([
  [88, 'x'],
  [89, 'y'],
  [90, 'z'],
]);

/** A listed result, or else one derived from other facts. Not yet rounded to 32 bits. NaN if it is not known. */
export function functionResult(world: World, subject: Subject, probe: CallProbe): number {
  return listedResult(world, subject, probe) ?? derivationOf(probe)(world, subject, probe);
}

export function derivationOf(probe: CallProbe): Derivation {
  return DERIVATIONS.get(probe.function) ?? lackResult;
}

export function listedResult(world: World, subject: Subject, probe: CallProbe): number | undefined {
  const position = world.layouts.findCall(subject.callLayout, probe);
  if (position < 0) return undefined;
  return subject.facts.functions![position]!.value ?? draw(world, subject, probe);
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

function draw(world: World, subject: Subject, probe: CallProbe): number | undefined {
  const { position } = probe;
  const { values } = subject.facts.functions![position]!;
  if (values === undefined) return undefined;
  if (world.drawsUncertain) return NaN;
  const drawn = (subject.drawn ??= []);
  const next = drawn[position] ?? 0;
  if (next >= values.length) return lackDraw(world, subject, probe, position, next);
  drawn[position] = next + 1;
  world.draws++;
  return values[next];
}

function getPos(world: World, subject: Subject, probe: CallProbe): number {
  const axis = AXES.get(probe.args[0]);
  if (axis === undefined) return lackResult(world, subject, probe);
  return subject.facts.position?.[axis] ?? lackAxis(world, subject, axis);
}

function getScale(world: World, subject: Subject): number {
  return subject.facts.scale ?? lackScale(world, subject);
}

function getDistance(world: World, subject: Subject, probe: CallProbe): number {
  const other = otherOf(world, subject, probe);
  return other ? distanceBetween(world, subject, other) : lackResult(world, subject, probe);
}

function getWithinDistance(world: World, subject: Subject, probe: CallProbe): number {
  const distance = getDistance(world, subject, probe);
  return Number.isNaN(distance) ? NaN : Number(distance <= Math.fround(Number(probe.args.at(-1))));
}

function getGlobalValue(world: World, subject: Subject, probe: CallProbe): number {
  const [global] = probe.forms;
  return global ? globalValue(world, global) : lackResult(world, subject, probe);
}

function getIsReference(world: World, subject: Subject, probe: CallProbe): number {
  const [reference] = probe.forms;
  const same = reference && isForm(world, subject.side, reference.form);
  return typeof same === 'boolean' ? Number(same) : lackResult(world, subject, probe);
}

/** The game also counts the keywords of an actor's race, so the base record's list cannot say no. */
function getHasKeyword(world: World, subject: Subject, probe: CallProbe): number {
  const [keyword] = probe.forms;
  return keyword && hasKeyword(world, subject.side, keyword.form) === true ? 1 : lackResult(world, subject, probe);
}

function getGraphVariable(world: World, subject: Subject, probe: CallProbe): number {
  const [name] = probe.args;
  if (typeof name !== 'string') return lackResult(world, subject, probe);
  const variable = graphVariable(world, subject, graphProbe(name, 2));
  if (variable?.value === undefined || (variable.type === 2) !== (probe.function === GET_GRAPH_VARIABLE_FLOAT))
    return lackResult(world, subject, probe);
  return graphValue(world, subject, graphProbe(name, variable.type), variable);
}

/** The reference that a distance is measured to. */
function otherOf(world: World, subject: Subject, { bindsTarget, forms }: CallProbe): Subject | null | undefined {
  return bindsTarget ? world.opposite(subject) : forms[0] && subjectNamed(world, forms[0]);
}

function distanceBetween(world: World, from: Subject, to: Subject): number {
  if (from === to) return 0;
  const distance = distanceOf(from.facts, to.facts);
  if (Number.isNaN(distance)) lackCoordinates(world, [from, to]);
  return distance;
}

function distanceOf(
  { position: a = NO_POSITION }: ReferenceFacts,
  { position: b = NO_POSITION }: ReferenceFacts,
): number {
  // A coordinate that is left out makes the distance NaN.
  const x = Math.fround(a.x!) - Math.fround(b.x!);
  const y = Math.fround(a.y!) - Math.fround(b.y!);
  const z = Math.fround(a.z!) - Math.fround(b.z!);
  return Math.fround(Math.sqrt(x * x + y * y + z * z));
}

function lackCoordinates(world: World, subjects: readonly Subject[]): void {
  for (const axis of ['x', 'y', 'z'] as const) {
    for (const subject of subjects) if (subject.facts.position?.[axis] === undefined) lackAxis(world, subject, axis);
  }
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

function lackResult(world: World, { side, callLayout }: Subject, probe: CallProbe): number {
  const { function: id, args, position } = probe;
  for (const argument of probe.forms) if (argument && position < 0) world.assumeUnlisted(argument.form, callLayout);
  return world.lack(`call ${side} ${world.layouts.callKey(probe)}`, () => ({
    pointer: `/${side}/functions/${position < 0 ? '-' : `${position}/value`}`,
    example: position < 0 ? { function: id, ...(args.length > 0 && { args }), value: 1 } : 1,
    message:
      `Give the result of ${spellCall(id, args)} on ${nameOf(side)}.` +
      (id === GET_RANDOM_PERCENT ? ' For a new result at each call, list them in "values".' : ''),
  }));
}
