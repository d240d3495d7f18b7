// Reads and writes a snapshot by the paths that the list of facts gives.
import type { Snapshot } from '../../../src/core/snapshot/schemas.ts';
import { writeFact, type Entry, type FactValue, type Step } from '../../../src/formats/oar/conditions/facts.ts';
import type { NeededFact } from '../../../src/formats/oar/resolve/schemas.ts';

type Holder = Record<string, unknown>;

const fold = (key: unknown): string => String(key).toLowerCase();
const isHolder = (value: unknown): value is Holder => typeof value === 'object' && value !== null;

function within(holder: Holder | undefined, step: Step): Holder | undefined {
  const inner = holder?.[typeof step === 'string' ? step : step.list];
  if (typeof step === 'string') return isHolder(inner) ? inner : undefined;
  const entries = Array.isArray(inner) ? inner.filter(isHolder) : [];
  return entries.find((entry) => Object.entries(step.by).every(([name, key]) => fold(entry[name]) === fold(key)));
}

const holderAt = (snapshot: Snapshot, path: readonly Step[]): Holder | undefined =>
  path.reduce(within, snapshot as Holder | undefined);

/** Undefined if the snapshot does not say. */
export function factIn(snapshot: Snapshot, fact: NeededFact): FactValue | undefined {
  const path = fact.path as Step[];
  const [entry, last] = [path.at(-2), path.at(-1)!];
  const holder = holderAt(snapshot, path.slice(0, -1));
  if (typeof last !== 'string') return within(holder, last) ? true : holder?.graphComplete ? false : undefined;
  if (holder || typeof entry !== 'object') return holder?.[last] as FactValue | undefined;
  const owner = holderAt(snapshot, path.slice(0, -2));
  return entry.list === 'graph' && owner?.graphComplete ? 0 : owner?.[entry.list] ? entry.unlisted : undefined;
}

/** A copy with these values. Undefined forgets one. */
export function withFacts(
  snapshot: Snapshot,
  values: Iterable<readonly [NeededFact, FactValue | undefined]>,
): Snapshot {
  const changed = structuredClone(snapshot);
  for (const [fact, value] of values) {
    const steps = fact.path as Step[];
    const last = steps.at(-1)!;
    const holder = holderAt(changed, steps.slice(0, -1));
    if (holder && typeof last !== 'string' && value !== true) {
      removeEntry(holder, last);
      if (value === undefined) delete holder.graphComplete;
    } else if (holder && value === undefined) delete holder[last as string];
    if (value === undefined) prune(changed, steps.slice(0, -1));
    else writeFact(changed, { subject: undefined, steps }, value);
  }
  return changed;
}

function removeEntry(holder: Holder, step: Entry): void {
  const entry = within(holder, step);
  if (!entry) return;
  const rest = (holder[step.list] as unknown[]).filter((other) => other !== entry);
  if (rest.length > 0) holder[step.list] = rest;
  else delete holder[step.list];
}

/** An entry says something by being there, so one that is left with only its keys goes. */
function prune(snapshot: Snapshot, path: readonly Step[]): void {
  const [step, holder, owner] = [path.at(-1), holderAt(snapshot, path), holderAt(snapshot, path.slice(0, -1))];
  if (step === undefined || !holder || !owner) return;
  const keys = typeof step === 'string' ? {} : { ...step.by, ...step.also };
  if (Object.keys(holder).some((name) => !(name in keys))) return;
  if (typeof step === 'string') delete owner[step];
  else removeEntry(owner, step);
  prune(snapshot, path.slice(0, -1));
}
