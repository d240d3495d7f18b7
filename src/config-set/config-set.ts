import { sha256Of } from '../files/mod-file.ts';
import { FileTree, type Layer } from '../files/tree.ts';

/** Raise it with every change to what the rules find: whatever was derived under another version is rebuilt. */
export const RULES_VERSION = 1;

/** A mod, a pack or unsaved files: everything that evaluates starts from one of these. Immutable. */
export class ConfigSet {
  readonly tree: FileTree;
  /** A pack's `plugins`, without the game's implied files. Undefined: every plugin loads. */
  readonly loadOrder: readonly string[] | undefined;
  #key: string | undefined;

  constructor(layers: readonly Layer[], loadOrder?: readonly string[]) {
    this.tree = new FileTree(layers);
    this.loadOrder = loadOrder;
  }

  /** Equal only for sets that give the same answers. Unlike the digest, it covers mods, order and letter case. */
  get key(): string {
    this.#key ??= sha256Of(
      JSON.stringify([
        this.loadOrder,
        this.tree.layers.map(({ mod, required, files }) => [
          mod,
          required,
          files.map(({ path, sha256, bytes, index }) => [path, sha256, bytes?.length, index?.length]),
        ]),
      ]),
    );
    return this.#key;
  }

  /** Roughly the bytes that it holds once its files are parsed, for caches that are bounded by size. */
  get weight(): number {
    let weight = 4096;
    for (const { files } of this.tree.layers) {
      for (const { bytes, index } of files) weight += 600 + (bytes?.length ?? 0) * 12 + (index?.length ?? 0) * 2;
    }
    return weight;
  }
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
