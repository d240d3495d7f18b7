import { catalogOf } from '../../../core/catalog.ts';
import type { ConfigSet } from '../../../core/config-set.ts';
import { LoadstoneError } from '../../../core/diagnostics/errors.ts';
import { MAX_NOTES } from '../../../core/snapshot/limits.ts';
import { builtInEvent, customEvent, EVENTS, type GameEvent } from '../events.ts';
import { snapshotOn } from '../simulation/event-world.ts';
import type { EventChoice, SimulateRequest, Simulation } from '../simulation/schemas.ts';
import { simulateEvent } from '../simulation/simulate.ts';
import { dafOf } from '../source.ts';
import { worldOf } from './evaluate.ts';

/** Which preset plays on an event in a described world, why the others do not, and what its animations do. */
export function simulate(set: ConfigSet, request: SimulateRequest): Simulation {
  const event = chosenEvent(request);
  const { snapshot, assumptions } = snapshotOn(event, request.snapshot ?? {}, catalogOf(set));
  const simulation = simulateEvent(dafOf(set), event, () => worldOf(set, snapshot), request.trace ?? false);
  return { ...simulation, assumptions: [...assumptions, ...simulation.assumptions].slice(0, MAX_NOTES) };
}

export function chosenEvent({ event: id, customEvent: name }: EventChoice): GameEvent {
  if ((id === undefined) === (name === undefined)) {
    throw new LoadstoneError('invalid-request', 'Give either "event" or "customEvent".');
  }
  const event = name === undefined ? builtInEvent(id!) : customEvent(name);
  if (event) return event;
  throw new LoadstoneError('invalid-request', `There is no event ${id}. Events go from 1 to ${EVENTS.length}.`);
}
