import { createHash } from 'node:crypto';
import { sha256Of, type ModFile } from './files/mod-file.ts';
import { FILES_PER_STEP, finish, finishInTurns, type Steps } from './files/steps.ts';
import { FileTree, type Layer } from './files/tree.ts';
import type { PluginList } from './forms/load-order.ts';

/** Raise it with every change to what the rules find: whatever was derived under another version is rebuilt. */
export const RULES_VERSION = 3;

/** A mod, a pack or unsaved files: everything that evaluates starts from one of these. Immutable. */
export class ConfigSet {
  readonly tree: FileTree;
  /** A pack's `plugins`, without the game's implied files, or all that a game loads. Undefined: every plugin loads. */
  readonly loadOrder: PluginList | undefined;
  #key: string | undefined;

  constructor(content: readonly Layer[] | FileTree, loadOrder?: PluginList) {
    this.tree = content instanceof FileTree ? content : new FileTree(content);
    this.loadOrder = loadOrder;
  }

  /** For a server, which must go on answering while it builds a pack of several hundred thousand files. */
  static async build(layers: readonly Layer[], loadOrder?: PluginList): Promise<ConfigSet> {
    const set = new ConfigSet(await finishInTurns(FileTree.inSteps(layers)), loadOrder);
    if (layers.reduce((count, { files }) => count + files.length, 0) > FILES_PER_STEP) {
      set.#key = await finishInTurns(keyOf(set));
    }
    return set;
  }

  /** Equal only for sets that give the same answers. Unlike the digest, it covers mods, order and letter case. */
  get key(): string {
    return (this.#key ??= finish(keyOf(this)));
  }
}

/** A version's list of files is shared by every set that it is in, so it is hashed once. */
const listKeys = new WeakMap<Layer['files'], string>();

function* keyOf({ tree, loadOrder }: ConfigSet): Steps<string> {
  let count = 0;
  for (const { files } of tree.layers) {
    if (listKeys.has(files)) continue;
    const hash = createHash('sha256');
    for (let start = 0; start < files.length; start += FILES_PER_STEP) {
      const some = files.slice(start, start + FILES_PER_STEP);
      hash.update(JSON.stringify(some.map(identityOf)));
      if ((count += some.length) < FILES_PER_STEP) continue;
      count = 0;
      yield;
    }
    listKeys.set(files, hash.digest('hex'));
  }
  const layers = tree.layers.map(({ mod, required, version, requires, files }) => [
    mod,
    required,
    version,
    requires,
    listKeys.get(files),
  ]);
  return sha256Of(JSON.stringify([loadOrder, loadOrder?.complete, loadOrder?.guessed, layers]));
}

/** A file that was only sampled has no hash, so its index stands for it. */
function identityOf({ path, sha256, bytes, index, codePage }: ModFile): unknown[] {
  return [path, sha256 || (index && sha256Of(index)), bytes?.length, index?.length, codePage];
}

/** Makes `derive` run once for each set. The result lives as long as the set. */
export function perSet<Result extends object>(derive: (set: ConfigSet) => Result): (set: ConfigSet) => Result {
  const results = new WeakMap<ConfigSet, Result>();
  return (set) => {
    let result = results.get(set);
    if (!result) results.set(set, (result = derive(set)));
    return result;
  };
}

export interface DerivedInSteps<Result> {
  (set: ConfigSet): Result;
  /** For `finishInTurns`, or to be part of other steps. Callers that overlap share the work. */
  steps(set: ConfigSet): Steps<Result>;
}

/** As `perSet`, for long work that a server can also do between other requests. */
export function perSetInSteps<Result extends object>(
  derive: (set: ConfigSet) => Steps<Result>,
): DerivedInSteps<Result> {
  const results = new WeakMap<ConfigSet, Result>();
  const underWay = new WeakMap<ConfigSet, Steps<Result>>();
  function* steps(set: ConfigSet): Steps<Result> {
    while (!results.has(set)) {
      const work = underWay.get(set) ?? derive(set);
      // Work that throws is not put back, so the next caller meets the same error.
      underWay.delete(set);
      const step = work.next();
      if (step.done) results.set(set, step.value);
      else {
        underWay.set(set, work);
        yield;
      }
    }
    return results.get(set)!;
  }
  return Object.assign((set: ConfigSet) => results.get(set) ?? finish(steps(set)), { steps });
}
