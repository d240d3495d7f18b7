import { hold, holdingsOfTree } from './held-content.ts';
import { digestOf, digestSteps, foldPath, type ModFile } from './mod-file.ts';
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
  /** Its layer's position, from 0. */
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
  readonly #files: ReadonlyMap<string, TreeFile>;
  #digest: string | undefined;

  constructor(layers: readonly Layer[], winners: ReadonlyMap<string, TreeFile> = finish(winnersOf(layers))) {
    this.layers = layers;
    this.#files = winners;
  }

  /** The same tree, with its digest ready. Many may be under way at once, so each needs room. */
  static *inSteps(layers: readonly Layer[]): Steps<FileTree> {
    const release = hold(holdingsOfTree(layers));
    try {
      const tree = new FileTree(layers, yield* winnersOf(layers));
      tree.#digest = yield* digestSteps(tree.files());
      return tree;
    } finally {
      release();
    }
  }

  /** In any letter case, and with either slash. */
  get(path: string): TreeFile | undefined {
    return this.#files.get(foldPath(path.replaceAll('\\', '/')));
  }

  /** The files that win. */
  files(): IterableIterator<TreeFile> {
    return this.#files.values();
  }

  /** Every file below a folder, at any depth. */
  under(folder: string): TreeFile[] {
    const prefix = `${foldPath(folder)}/`;
    const found: TreeFile[] = [];
    for (const [key, file] of this.#files) if (key.startsWith(prefix)) found.push(file);
    return found;
  }

  get digest(): string {
    return (this.#digest ??= digestOf(this.files()));
  }
}

function* winnersOf(layers: readonly Layer[]): Steps<Map<string, TreeFile>> {
  const winners = new Map<string, TreeFile>();
  let count = 0;
  for (const [layer, { mod, files }] of layers.entries()) {
    for (const { path, sha256, size, bytes, index, codePage } of files) {
      const key = foldPath(path);
      // Field by field: spreading is several times slower, which shows in a pack of thousands of mods.
      winners.set(key, { path, sha256, size, bytes, index, codePage, mod, layer, overwrote: winners.get(key) });
      if (++count % FILES_PER_STEP === 0) yield;
    }
  }
  return winners;
}

/** The digest that their tree would have. */
export function* digestOfLayers(layers: readonly Layer[]): Steps<string> {
  const winners = new Map<string, ModFile>();
  let count = 0;
  for (const { files } of layers) {
    for (const file of files) {
      winners.set(foldPath(file.path), file);
      if (++count % FILES_PER_STEP === 0) yield;
    }
  }
  return yield* digestSteps(winners.values());
}
