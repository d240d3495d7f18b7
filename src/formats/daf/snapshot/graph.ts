import { quote } from '../../../core/diagnostics/wording.ts';
import type { GraphFact, GraphType, ReferenceFacts } from '../../../core/snapshot/schemas.ts';
import type { GraphProbe } from './probes.ts';
import { nameOf, type Subject, type World } from './world.ts';

export const GRAPH_TYPE_NAMES = ['a Boolean', 'an Integer', 'a Float'] as const;

/** What a variable of each type holds, when it is given a number. */
export const AS_GRAPH_TYPE: Record<GraphType, (value: number) => number> = {
  0: (value) => (value === 0 ? 0 : 1),
  1: Math.trunc,
  2: (value) => value,
};

/** Makes the last evaluation's writes visible. Within one file, every read comes before every write. */
export function settleWrites(world: World): void {
  for (const write of world.lastWrites ?? []) {
    const subject = write.on === 'actor' ? world.actor : world.target!;
    (subject.written ??= new Map()).set(write.name.toLowerCase(), write);
  }
  world.lastWrites = undefined;
}

/** The variable of this name, whatever its type, if the snapshot lists it or an earlier animation wrote it. */
export function graphVariable(world: World, subject: Subject, probe: GraphProbe): GraphFact | undefined {
  const position = world.layouts.findName(subject.graphLayout, probe);
  return subject.written?.get(probe.key) ?? (position < 0 ? undefined : subject.facts.graph![position]);
}

/** Whether the game fails to read or write it. */
export function isInaccessible(facts: ReferenceFacts, probe: GraphProbe, variable: GraphFact | undefined): boolean {
  return variable === undefined ? facts.graphComplete === true : variable.type !== probe.type;
}

/** The value of an accessible variable, not yet rounded to 32 bits. NaN if it is not known. */
export function graphValue(world: World, subject: Subject, probe: GraphProbe, variable: GraphFact | undefined): number {
  const value = variable?.value;
  if (value === undefined) return lackValue(world, subject, probe, variable !== undefined);
  return AS_GRAPH_TYPE[probe.type](value);
}

function lackValue(world: World, { side }: Subject, probe: GraphProbe, listed: boolean): number {
  const { name, key, type, position } = probe;
  return world.lack(`graph ${side} ${key}`, () => ({
    pointer: `/${side}/graph/${listed ? `${position}/value` : '-'}`,
    example: listed ? 1 : { name, type, value: 1 },
    message: `Give the value of ${nameOf(side)}'s graph variable ${quote(name)}, ${GRAPH_TYPE_NAMES[type]}.`,
  }));
}
