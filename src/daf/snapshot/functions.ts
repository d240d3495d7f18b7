import { CONDITION_FUNCTIONS } from '../../forms/condition-functions.ts';
import { globalValue } from './globals.ts';
import { graphValue, graphVariable } from './graph.ts';
import { hasKeyword, isForm } from './identity.ts';
import { graphProbe, type Argument, type CallProbe, type FormProbe } from './probes.ts';
import { nameOf, type Subject, type World } from './world.ts';

const GET_RANDOM_PERCENT = 77;
const GET_GRAPH_VARIABLE_FLOAT = 447;

type Axis = 'x' | 'y' | 'z';

/** How a result follows from other facts. Undefined where it does not. */
type Derivation = (world: World, subject: Subject, probe: CallProbe) => number | undefined;

const DERIVATIONS = new Map<number, Derivation>([
  [1, getDistance],
  [6, getPos],
  [24, getScale],
  [74, (world, _subject, { forms }) => forms[0] && globalValue(world, forms[0])],
  [136, getIsReference],
  [GET_GRAPH_VARIABLE_FLOAT, getGraphVariable],
  [560, getHasKeyword],
  [639, getWithinDistance],
  [675, getGraphVariable],
]);

export function derivationOf(id: number): Derivation {
  return DERIVATIONS.get(id) ?? (() => undefined);
}

/** A listed result, or else one derived from other facts. Not yet rounded to 32 bits. NaN if it is not known. */
export function functionResult(world: World, subject: Subject, probe: CallProbe): number {
  return (
    listedResult(world, subject, probe) ??
    derivationOf(probe.function)(world, subject, probe) ??
    lackResult(world, subject, probe)
  );
}

export function listedResult(world: World, subject: Subject, probe: CallProbe): number | undefined {
  if (probe.layoutId !== subject.callLayout.id) world.layouts.findCall(subject.callLayout, probe);
  if (probe.position < 0) return undefined;
  const { value } = subject.facts.functions![probe.position]!;
  return value === undefined ? draw(world, subject, probe) : value;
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

function getScale(world: World, subject: Subject): number {
  return subject.facts.scale ?? lackScale(world, subject);
}

function getPos(world: World, subject: Subject, { args }: CallProbe): number | undefined {
  const { position } = subject.facts;
  if (args[0] === 90) return position?.z ?? lackAxis(world, subject, 'z');
  if (args[0] === 89) return position?.y ?? lackAxis(world, subject, 'y');
  return args[0] === 88 ? (position?.x ?? lackAxis(world, subject, 'x')) : undefined;
}

function getDistance(world: World, subject: Subject, { bindsTarget, forms }: CallProbe): number | undefined {
  const other = bindsTarget ? world.opposite(subject) : forms[0] && subjectNamed(world, forms[0]);
  return other ? distanceBetween(world, subject, other) : undefined;
}

function getWithinDistance(world: World, subject: Subject, probe: CallProbe): number | undefined {
  const distance = getDistance(world, subject, probe);
  if (distance === undefined || Number.isNaN(distance)) return distance;
  return Number(distance <= Math.fround(Number(probe.args.at(-1))));
}

function getIsReference(world: World, { side }: Subject, { forms }: CallProbe): number | undefined {
  const same = forms[0] && isForm(world, side, forms[0].form);
  return typeof same === 'boolean' ? Number(same) : undefined;
}

/** The game also counts the keywords of an actor's race, so the base record's list cannot say no. */
function getHasKeyword(world: World, { side }: Subject, { forms }: CallProbe): number | undefined {
  return forms[0] && hasKeyword(world, side, forms[0].form) === true ? 1 : undefined;
}

function getGraphVariable(
  world: World,
  subject: Subject,
  { function: id, args: [name] }: CallProbe,
): number | undefined {
  if (typeof name !== 'string') return undefined;
  const variable = graphVariable(world, subject, graphProbe(name, 2));
  if (variable?.value === undefined || (variable.type === 2) !== (id === GET_GRAPH_VARIABLE_FLOAT)) return undefined;
  return graphValue(world, subject, graphProbe(name, variable.type), variable);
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

export function lackResult(world: World, { side, callLayout }: Subject, probe: CallProbe): number {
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
