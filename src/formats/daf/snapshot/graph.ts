import { GRAPH_TYPE_NAMES } from '../../../core/behavior/names.ts';
import { quote } from '../../../core/diagnostics/wording.ts';
import type { GraphFact, GraphType, ReferenceFacts } from '../../../core/snapshot/schemas.ts';
import type { GraphProbe } from './probes.ts';
import { nameOf, type Subject, type World } from './world.ts';

export { GRAPH_TYPE_NAMES };

/** A variable that the snapshot leaves out, and whose type the source's behaviour files give. */
interface DefinedVariable {
  readonly type: GraphType | null;
  readonly value?: undefined;
  readonly unlisted: true;
}

type GraphVariable = GraphFact | DefinedVariable;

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

/** The variable of this name, whatever its type: as an earlier animation wrote it, the snapshot lists it, or a file defines it. */
export function graphVariable(world: World, subject: Subject, probe: GraphProbe): GraphVariable | undefined {
  const position = world.layouts.findName(subject.graphLayout, probe);
  return (
    subject.written?.get(probe.key) ??
    (position < 0 ? definedVariable(world, subject, probe) : subject.facts.graph![position])
  );
}

/** The Target may be a creature, and a snapshot whose list is complete has the last word. */
function definedVariable(
  { behavior }: World,
  { side, facts }: Subject,
  { key }: GraphProbe,
): DefinedVariable | undefined {
  if (!behavior || side !== 'actor' || facts.graphComplete) return undefined;
  const { type, definedBy } = behavior.list('variable')?.get(key) ?? {};
  return type === undefined || !definedBy?.length ? undefined : { type, unlisted: true };
}

/** Whether the game fails to read or write it. */
export function isInaccessible(facts: ReferenceFacts, probe: GraphProbe, variable: GraphVariable | undefined): boolean {
  return variable === undefined ? facts.graphComplete === true : variable.type !== probe.type;
}

/** The value of an accessible variable, not yet rounded to 32 bits. NaN if it is not known. */
export function graphValue(
  world: World,
  subject: Subject,
  probe: GraphProbe,
  variable: GraphVariable | undefined,
): number {
  const value = variable?.value;
  if (value === undefined) return lackValue(world, subject, probe, variable !== undefined && !('unlisted' in variable));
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
