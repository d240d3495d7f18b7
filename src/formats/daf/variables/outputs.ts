import { quote } from '../../../core/diagnostics/wording.ts';
import type { GraphType, Side } from '../../../core/snapshot/schemas.ts';
import { GRAPH_TYPE_NAMES, graphVariable, isInaccessible } from '../snapshot/graph.ts';
import { graphProbe, type GraphProbe } from '../snapshot/probes.ts';
import { nameOf, type World } from '../snapshot/world.ts';
import type { Definition } from './definition.ts';
import { inaccessible, type Fault } from './faults.ts';
import type { Write } from './schemas.ts';
import type { Tracer } from './trace.ts';

/** A typed definition. */
export interface Output {
  readonly definition: Definition;
  readonly on: Side;
  readonly name: string;
  readonly type: GraphType;
  readonly probe: GraphProbe;
  /** The type that an earlier definition of this file writes to the same variable, if it is another. */
  readonly contradicts: GraphType | undefined;
  /** What the answer says if the snapshot does not list the variable. */
  readonly assumption: string;
}

/** Whether a world's graphs accept the writes. Cuts `writes` short at the first that fails. */
export function checkWrites(
  outputs: readonly Output[],
  writes: Write[],
  world: World,
  tracer: Tracer | undefined,
): Fault | undefined {
  for (let at = 0; at < outputs.length; at++) {
    const { definition, on, probe, contradicts, assumption } = outputs[at]!;
    const subject = on === 'actor' ? world.actor : world.target!;
    const variable = graphVariable(world, subject, probe);
    if (contradicts !== undefined || isInaccessible(subject.facts, probe, variable)) {
      writes.length = at;
      return inaccessible({ definition, span: definition.span }, probe, contradicts ?? variable?.type);
    }
    if (variable === undefined) world.assume(assumption);
    tracer?.result(definition, 'write', writes[at]!.value);
  }
  return undefined;
}

export function outputsOf(definitions: readonly Definition[]): Output[] {
  const firstTypes = new Map<string, GraphType>();
  return definitions.flatMap((definition) => {
    const { name, type, subject: on } = definition;
    if (type === undefined) return [];
    const probe = graphProbe(name, type);
    const first = firstTypes.get(`${on} ${probe.key}`) ?? type;
    firstTypes.set(`${on} ${probe.key}`, first);
    const assumption = `The graph of ${nameOf(on)} has ${GRAPH_TYPE_NAMES[type]} variable named ${quote(name)}.`;
    return [{ definition, on, name, type, probe, contradicts: first === type ? undefined : first, assumption }];
  });
}
