import { digestOf, foldPath, type ModFile } from './mod-file.ts';

/** One mod's files. A later layer's file replaces an earlier one's. */
export interface Layer {
  /** Null for unsaved files. */
  readonly mod: string | null;
  readonly files: readonly ModFile[];
  /** It lies beneath a patch that `requires` it, and is not itself what is being checked. */
  readonly required?: boolean;
}

export interface TreeFile extends ModFile {
  readonly mod: string | null;
  /** Its layer's position, from 0. */
  readonly layer: number;
  /** The file that this one replaced, which may have replaced another. */
  readonly overwrote: TreeFile | undefined;
}

/** The Data folder as the game would see it, with each file knowing its mod. */
export class FileTree {
  readonly layers: readonly Layer[];
  readonly #files = new Map<string, TreeFile>();
  #digest: string | undefined;

  constructor(layers: readonly Layer[]) {
    this.layers = layers;
    layers.forEach(({ mod, files }, layer) => {
      for (const { path, sha256, size, bytes, index } of files) {
        const key = foldPath(path);
        // Field by field: spreading is several times slower, which shows in a pack of thousands of mods.
        this.#files.set(key, { path, sha256, size, bytes, index, mod, layer, overwrote: this.#files.get(key) });
      }
    });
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
