import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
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
  /** What `perSet` has made of it, by the function that did. A WeakMap by set would keep even a small one for long. */
  readonly derived = new Map<object, object>();
  #key: string | undefined;
  #earlier: WeakRef<ConfigSet> | undefined;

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

  /** @param key As `key` is, and known without a look at the files. */
  static keyed(key: string, layers: readonly Layer[], loadOrder?: PluginList): ConfigSet {
    const set = new ConfigSet(layers, loadOrder);
    set.#key = key;
    return set;
  }

  /** The set of other layers. While this one lives, what was derived from it serves that one wherever it still holds. */
  changedTo(layers: readonly Layer[], loadOrder: PluginList | undefined): ConfigSet {
    const sameOrder = isDeepStrictEqual(loadOrder, this.loadOrder);
    const set = new ConfigSet(this.tree.changedTo(layers), sameOrder ? this.loadOrder : loadOrder);
    set.#earlier = new WeakRef(this);
    return set;
  }

  /** The set that was changed to this one. */
  get earlier(): ConfigSet | undefined {
    return this.#earlier?.deref();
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

/**
 * Makes `derive` run once for each set. The result lives as long as the set.
 * @param derive It gets the earlier set's result, if there is one, and must give the same answers with and without it.
 *   What it returns must not hold on to that result, or no set would ever be let go.
 */
export function perSet<Result extends object>(
  derive: (set: ConfigSet, earlier: Result | undefined) => Result,
): (set: ConfigSet) => Result {
  const resultOf = (set: ConfigSet | undefined): Result | undefined => set?.derived.get(derive) as Result | undefined;
  return (set) => {
    let result = resultOf(set);
    if (!result) set.derived.set(derive, (result = derive(set, resultOf(set.earlier))));
    return result;
  };
}

/** As `perSet`, for what rests on a few things alone. A changed set that has the very same ones keeps the result. */
export function perInputs<const Inputs extends readonly unknown[], Result>(
  inputsOf: (set: ConfigSet) => Inputs,
  derive: (...inputs: Inputs) => Result,
): (set: ConfigSet) => Result {
  const derived = perSet<{ readonly inputs: Inputs; readonly result: Result }>((set, earlier) => {
    const inputs = inputsOf(set);
    const isSame = (input: unknown, at: number): boolean => {
      const other = earlier!.inputs[at];
      return input === other || (Array.isArray(input) && Array.isArray(other) && haveSameItems(input, other));
    };
    return earlier && inputs.every(isSame) ? earlier : { inputs, result: derive(...inputs) };
  });
  return (set) => derived(set).result;
}

export function haveSameItems(a: readonly unknown[], b: readonly unknown[]): boolean {
  return a.length === b.length && a.every((item, at) => item === b[at]);
}

export interface DerivedInSteps<Result> {
  (set: ConfigSet): Result;
  /** For `finishInTurns`, or to be part of other steps. Callers that overlap share the work. */
  steps(set: ConfigSet): Steps<Result>;
}

/** As `perSet`, for long work that a server can also do between other requests. */
export function perSetInSteps<Result extends object>(
  derive: (set: ConfigSet, earlier: Result | undefined) => Steps<Result>,
): DerivedInSteps<Result> {
  const resultOf = (set: ConfigSet | undefined): Result | undefined => set?.derived.get(derive) as Result | undefined;
  const underWay = new WeakMap<ConfigSet, Steps<Result>>();
  function* steps(set: ConfigSet): Steps<Result> {
    while (!resultOf(set)) {
      const work = underWay.get(set) ?? derive(set, resultOf(set.earlier));
      // Work that throws is not put back, so the next caller meets the same error.
      underWay.delete(set);
      const step = work.next();
      if (step.done) set.derived.set(derive, step.value);
      else {
        underWay.set(set, work);
        yield;
      }
    }
    return resultOf(set)!;
  }
  return Object.assign((set: ConfigSet) => resultOf(set) ?? finish(steps(set)), { steps });
}
