import type { ConfigSet } from '../config-set.ts';
import { knownFormats } from '../format.ts';
import type { Behavior } from '../schemas.ts';
import type { BehaviorName, BehaviorNames } from './names.ts';

/** What a source's behaviour files offer, unless the request has a `behavior` of its own. Nothing is read until it is asked for. */
export function behaviorNamesOf(set: ConfigSet, declared?: Behavior): BehaviorNames {
  if (!declared) return knownFormats().find((format) => format.behaviorNames !== undefined)!.behaviorNames!(set);
  let names = declaredNames.get(declared);
  if (!names) declaredNames.set(declared, (names = namesIn(declared)));
  return names;
}

const declaredNames = new WeakMap<Behavior, BehaviorNames>();

function namesIn({ animationEvents, graphVariables }: Behavior): BehaviorNames {
  const keyed = (names: readonly Omit<BehaviorName, 'definedBy'>[]): Map<string, BehaviorName> =>
    new Map(names.map((entry) => [entry.name.toLowerCase(), { ...entry, definedBy: [] }]));
  const lists = {
    event: animationEvents && keyed(animationEvents.map((name) => ({ name }))),
    variable: graphVariables && keyed(graphVariables),
  };
  return {
    complete: true,
    hasFiles: false,
    isLight: true,
    list: (kind) => lists[kind],
    promisesOf: () => [],
    asksFor: () => undefined,
    clipOf: () => undefined,
  };
}
