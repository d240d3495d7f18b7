// When a server can resolve an animation itself, which is several times cheaper than a trip to a worker.
import { distributionOf } from '../../../core/catalog.ts';
import { perSetInSteps, type ConfigSet } from '../../../core/config-set.ts';
import { finishInTurns, type Steps } from '../../../core/files/steps.ts';
import { isHeavy } from '../../../core/weight.ts';
import { isConfig, layoutOf } from '../layout.ts';
import { oarOf } from '../load.ts';
import { originalPathOf } from './animations.ts';
import type { ResolveRequest } from './schemas.ts';

// One config is read in one step. A submod runs its mod's presets once for each reference, so their sizes multiply.
const LARGEST_CONFIG = 128 * 1024;
const LARGEST_PRODUCT = 2 ** 28;
const MOST_TESTS = 100_000;
const MOST_CONTENDERS = 2000;

/** Loads the source between other requests, unless one step of that would be long. */
const readinessOf = perSetInSteps(function* (set): Steps<{ ready: boolean }> {
  const { folders } = yield* layoutOf.steps(set);
  const sizeIn = (folder: string): number =>
    Math.max(
      ...['config.json', 'user.json', '_conditions.txt'].map((name) => set.tree.get(`${folder}/${name}`)?.size ?? 0),
    );
  for (const { path, parent } of folders.values()) {
    const [own, mod] = [sizeIn(path), sizeIn(parent)];
    if (Math.max(own, mod) > LARGEST_CONFIG || own * mod > LARGEST_PRODUCT) return { ready: false };
    yield;
  }
  if (layoutOf(set).shallow.some(({ path, size }) => isConfig(path) && size > LARGEST_CONFIG)) return { ready: false };
  if (isHeavy(set) && distributionOf(set).files.length > 0) return { ready: false };
  return { ready: (yield* oarOf.steps(set)).pool.size <= MOST_TESTS };
});

export async function resolvesQuickly(set: ConfigSet, { animation, trace }: ResolveRequest): Promise<boolean> {
  if (trace || !(await finishInTurns(readinessOf.steps(set))).ready) return false;
  // A path that nothing replaces is compared with all the others, for a suggestion.
  const contenders = oarOf(set).contenders.get(originalPathOf(animation));
  return contenders !== undefined && contenders.length <= MOST_CONTENDERS;
}
