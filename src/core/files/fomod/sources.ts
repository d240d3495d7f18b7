import { isJunk } from '../junk.ts';
import { foldPath, type ModFile } from '../mod-file.ts';
import { cleanPath } from '../paths.ts';
import type { UploadFile } from '../upload.ts';
import type { Copy } from './config.ts';
import type { Budget } from './wizard.ts';

/** Making a path costs about as much as placing this many files. */
const COST_OF_A_PATH = 20;

/** The files that an installer can copy, under the paths that its copies give them. */
export class Sources {
  readonly #sorted: readonly (readonly [key: string, file: ModFile])[];
  readonly #copied = new Map<Copy, { all: UploadFile[]; checked: UploadFile[] }>();
  readonly #budget: Budget;

  constructor(files: readonly ModFile[], budget: Budget) {
    this.#sorted = files.map((file) => [foldPath(file.path), file] as const).sort(([a], [b]) => (a < b ? -1 : 1));
    this.#budget = budget;
  }

  has(copy: Copy): boolean {
    return this.filesOf(copy).all.length > 0;
  }

  /** What these copies leave in Data: all of it, or only the configs and plugins. */
  place(copies: readonly Copy[], which: 'all' | 'checked'): UploadFile[] {
    const placed = new Map<string, UploadFile>();
    for (const copy of copies) {
      const files = this.filesOf(copy)[which];
      this.#budget.spend(files.length);
      for (const file of files) placed.set(foldPath(file.path), file);
    }
    return [...placed.values()];
  }

  filesOf(copy: Copy): { all: UploadFile[]; checked: UploadFile[] } {
    let files = this.#copied.get(copy);
    if (!files) {
      const all = this.#find(copy).filter(({ path }) => !isJunk(path));
      this.#copied.set(copy, (files = { all, checked: all.filter(({ bytes, index }) => bytes ?? index) }));
    }
    return files;
  }

  /** A `<file>` may name a folder, but Mod Organizer does not find a file that a `<folder>` names. */
  #find(copy: Copy): UploadFile[] {
    const { source, destination, folder } = copy;
    const moved = (file: ModFile, ...parts: string[]): UploadFile => {
      this.#budget.spend(COST_OF_A_PATH);
      const path = cleanPath(parts.filter(Boolean).join('/'));
      return { ...file, path, origin: file.path, copy };
    };
    const key = foldPath(source);
    const [exactKey, exact] = this.#sorted[this.#firstFrom(key)] ?? [];
    if (exact && exactKey === key) return folder ? [] : [moved(exact, destination)];
    const depth = source === '' ? 0 : source.split('/').length;
    // '0' is the character after '/'.
    const below =
      depth === 0 ? this.#sorted : this.#sorted.slice(this.#firstFrom(`${key}/`), this.#firstFrom(`${key}0`));
    return below
      .filter(([path]) => depth > 0 || !path.startsWith('fomod/'))
      .map(([, file]) => moved(file, destination, ...file.path.split('/').slice(depth)));
  }

  #firstFrom(key: string): number {
    let low = 0;
    let high = this.#sorted.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.#sorted[middle]![0] < key) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
