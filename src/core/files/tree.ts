import { ranksKeeping } from './ranks.ts';
import { hold, holdingsOfTree } from './held-content.ts';
import { digestOf, digestSteps } from './digest.ts';
import { foldPath, type ModFile } from './mod-file.ts';
import { hasAssetExtension } from './paths.ts';
import { FILES_PER_STEP, finish, type Steps } from './steps.ts';

/** One mod's files. A later layer's file replaces an earlier one's. */
export interface Layer {
  /** Null for unsaved files. */
  readonly mod: string | null;
  readonly files: readonly ModFile[];
  /** It lies beneath a patch that `requires` it, and is not itself what is being checked. */
  readonly required?: boolean;
  /** Only in a pack. */
  readonly version?: string;
  /** Only in a pack: what the version itself lists. */
  readonly requires?: readonly Requirement[];
  /** Only of a fix. */
  readonly adjusts?: readonly Original[];
}

/** What a pack had at a path when a fix for that file was made. A null hash: nothing. */
export type Original = readonly [path: string, sha256: string | null];

/** Null for a private mod that is not in the pack, which those who read the pack must not learn of. */
export type Requirement = { readonly mod: string; readonly version: string; readonly takenDown?: true } | null;

export interface TreeFile extends ModFile {
  readonly mod: string | null;
  /** Higher for a later layer. Unlike a position, it stays the same when other mods come and go. */
  readonly layer: number;
  /** The file that this one replaced, which may have replaced another. */
  readonly overwrote: TreeFile | undefined;
}

/** A file whose content is at hand. */
export type StoredFile<File extends ModFile = TreeFile> = File & { readonly bytes: Uint8Array };

export function hasBytes<File extends ModFile>(file: File | undefined): file is StoredFile<File> {
  return file?.bytes !== undefined;
}

/** The Data folder as the game would see it, with each file knowing its mod. */
export class FileTree {
  readonly layers: readonly Layer[];
  /** The `layer` of each layer's files. */
  readonly #ranks: readonly number[];
  #winners: ReadonlyMap<string, TreeFile> | undefined;
  #positions: ReadonlyMap<number, number> | undefined;
  #nonAssets: readonly TreeFile[] | undefined;
  #digest: string | undefined;

  constructor(
    layers: readonly Layer[],
    ranks: readonly number[] = [...layers.keys()],
    winners?: ReadonlyMap<string, TreeFile>,
  ) {
    this.layers = layers;
    this.#ranks = ranks;
    this.#winners = winners;
  }

  /** A tree that only passes its layers on to a worker never needs them. */
  get #files(): ReadonlyMap<string, TreeFile> {
    return (this.#winners ??= finish(winnersOf(this.layers, this.#ranks)));
  }

  /** The same tree, with its digest ready. Many may be under way at once, so each needs room. */
  static *inSteps(layers: readonly Layer[]): Steps<FileTree> {
    const release = hold(holdingsOfTree(layers));
    try {
      const ranks = [...layers.keys()];
      const tree = new FileTree(layers, ranks, yield* winnersOf(layers, ranks));
      tree.#digest = yield* digestSteps(tree.files());
      return tree;
    } finally {
      release();
    }
  }

  /** The tree of other layers. A file that the change leaves alone is the same object in both. */
  changedTo(layers: readonly Layer[]): FileTree {
    const known = new Map(this.layers.map(({ mod }, at) => [mod, this.#ranks[at]!]));
    const ranks = ranksKeeping(layers.map(({ mod }) => known.get(mod)));
    return new FileTree(layers, ranks, finish(winnersOf(layers, ranks, this.#files)));
  }

  /** In any letter case, and with either slash. */
  get(path: string): TreeFile | undefined {
    return this.#files.get(foldPath(path.replaceAll('\\', '/')));
  }

  /** The files that win. */
  files(): IterableIterator<TreeFile> {
    return this.#files.values();
  }

  /** Those of them that are not just an asset's name, as most of a game's are. */
  nonAssets(): readonly TreeFile[] {
    if (!this.#nonAssets) {
      const found: TreeFile[] = [];
      for (const file of this.files()) if (file.bytes ?? file.index ?? !hasAssetExtension(file.path)) found.push(file);
      this.#nonAssets = found;
    }
    return this.#nonAssets;
  }

  /** Every file below a folder, at any depth. */
  under(folder: string): TreeFile[] {
    const prefix = `${foldPath(folder)}/`;
    const found: TreeFile[] = [];
    this.#files.forEach((file, key) => key.startsWith(prefix) && found.push(file));
    return found;
  }

  /** Of its layer among `layers`. */
  positionOf({ layer }: TreeFile): number {
    return (this.#positions ??= new Map(this.#ranks.map((rank, position) => [rank, position]))).get(layer)!;
  }

  layerOf(file: TreeFile): Layer {
    return this.layers[this.positionOf(file)]!;
  }

  get digest(): string {
    return (this.#digest ??= digestOf(this.files()));
  }
}

/** A version's list of files is shared by every tree that it is in, so its paths are folded once. */
const foldedLists = new WeakMap<Layer['files'], string[]>();

/** @param earlier Another tree's, of which each that is still right is used again. */
function* winnersOf(
  layers: readonly Layer[],
  ranks: readonly number[],
  earlier?: ReadonlyMap<string, TreeFile>,
): Steps<Map<string, TreeFile>> {
  const winners = new Map<string, TreeFile>();
  let count = 0;
  for (const [position, { mod, files }] of layers.entries()) {
    const layer = ranks[position]!;
    const keys = foldedLists.get(files) ?? [];
    for (let at = 0; at < files.length; at++) {
      const key = (keys[at] ??= foldPath(files[at]!.path));
      const overwrote = winners.get(key);
      let file = earlier?.get(key);
      while (file && file.layer !== layer) file = file.overwrote;
      if (!file || file.overwrote !== overwrote || file.mod !== mod || !isSameFile(file, files[at]!)) {
        // Field by field: spreading is several times slower, which shows in a pack of thousands of mods.
        const { path, sha256, size, bytes, index, codePage } = files[at]!;
        file = { path, sha256, size, bytes, index, codePage, mod, layer, overwrote };
      }
      winners.set(key, file);
      if (++count % FILES_PER_STEP === 0) yield;
    }
    foldedLists.set(files, keys);
  }
  return winners;
}

function isSameFile(a: ModFile, b: ModFile): boolean {
  const isSame = (one?: Uint8Array, other?: Uint8Array): boolean =>
    one === other || (!!one && !!other && Buffer.compare(one, other) === 0);
  const hasSameName = a.path === b.path && a.sha256 === b.sha256 && a.size === b.size && a.codePage === b.codePage;
  return hasSameName && isSame(a.bytes, b.bytes) && isSame(a.index, b.index);
}
