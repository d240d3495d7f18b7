import { catalogOf } from '../../../../core/catalog.ts';
import type { ConfigSet } from '../../../../core/config-set.ts';
import { LoadstoneError } from '../../../../core/diagnostics/errors.ts';
import type { MissingFact, Snapshot } from '../../../../core/snapshot/schemas.ts';
import { worldOf } from '../../answers/evaluate.ts';
import type { Preset } from '../../config.ts';
import type { GameEvent } from '../../events.ts';
import { playChain } from '../../simulation/chain.ts';
import { snapshotOn } from '../../simulation/event-world.ts';

const MOST_ROUNDS = 32;

/** Facts that filters test. The witness has settled them. */
const SETTLED = /^\/(?:form|actor\/(?:id|editorId|keywords|location|perks))(?:\/|$)/;

/** Adds an example of each fact that the winner's variable files ask for, so that the replay runs to its end. */
export function withChainFacts(set: ConfigSet, event: GameEvent, winner: Preset, given: Snapshot): Snapshot {
  if (winner.steps.every(({ variables }) => !variables)) return given;
  const snapshot = structuredClone(given);
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const missing = missingFrom(set, event, winner, snapshot).filter(({ pointer }) => !SETTLED.test(pointer));
    if (missing.length === 0) break;
    for (const fact of missing) supply(snapshot, fact);
  }
  return snapshot;
}

function missingFrom(set: ConfigSet, event: GameEvent, winner: Preset, snapshot: Snapshot): MissingFact[] {
  // A world remembers what it has worked out from a list, so each round needs lists of its own.
  const fired = snapshotOn(event, structuredClone(snapshot), catalogOf(set)).snapshot;
  try {
    return playChain(winner, worldOf(set, fired), false).missing;
  } catch (error) {
    // The replay will say so itself. The finding stands all the same.
    if (error instanceof LoadstoneError && error.code === 'work-limit') return [];
    throw error;
  }
}

function supply(snapshot: Snapshot, { pointer, example }: MissingFact): void {
  const steps = pointer.split('/').slice(1);
  let holder = snapshot as Record<string, unknown>;
  for (const [at, step] of steps.slice(0, -1).entries()) {
    holder = (holder[step] ??= steps[at + 1] === '-' ? [] : {}) as Record<string, unknown>;
  }
  if (Array.isArray(holder) && steps.at(-1) === '-') holder.push(structuredClone(example));
  else holder[steps.at(-1)!] ??= structuredClone(example);
}
