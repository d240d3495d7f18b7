import { foldPath } from '../../../core/files/mod-file.ts';
import type { FileTree, TreeFile } from '../../../core/files/tree.ts';
import type { Ran } from './schemas.ts';

export type WrittenFile = Ran['files'][number];
export type GameFile = WrittenFile | TreeFile;

/** Folded folder names, from the game's folder, with the names of the files directly in each. */
type Folders = Map<string, Map<string, string>>;

const MAX_NAME_LENGTH = 1024;
const NOT_IN_A_NAME = /[<>:"|?*]|[^ -\uffff]/;
const foldersOfTrees = new WeakMap<FileTree, Folders>();

/** A script's file name with forward slashes. Undefined if Windows forbids it, or it leaves the game's folder. */
export function normaliseName(name: string): string | undefined {
  if (name.length > MAX_NAME_LENGTH || NOT_IN_A_NAME.test(name) || /^[\\/]/.test(name)) return undefined;
  const parts: string[] = [];
  for (const part of name.split(/[\\/]/)) {
    if (part === '..' && parts.length === 0) return undefined;
    if (part === '..') parts.pop();
    else if (part !== '' && part !== '.') parts.push(part);
  }
  return name === '' ? undefined : parts.join('/');
}

/** The game's folder as scripts see it: the source under `Data`, beneath what the run has written. Takes normal names. */
export class GameFiles {
  readonly tree: FileTree;
  readonly #written = new Map<string, WrittenFile>();
  readonly #writtenFolders: Folders = new Map();

  constructor(tree: FileTree) {
    this.tree = tree;
  }

  get written(): WrittenFile[] {
    return [...this.#written.values()];
  }

  get(name: string): GameFile | undefined {
    const folded = foldPath(name);
    return this.#written.get(folded) ?? (folded.startsWith('data/') ? this.tree.get(name.slice(5)) : undefined);
  }

  isFolder(name: string): boolean {
    return this.#writtenFolders.has(foldPath(name)) || this.#treeFolders().has(foldPath(name));
  }

  /** The names of the files directly in a folder. */
  list(folder: string): string[] {
    const [written, stored] = [this.#writtenFolders, this.#treeFolders()].map((all) => all.get(foldPath(folder)) ?? []);
    return [...new Map([...written!, ...stored!]).values()];
  }

  write(name: string, content: string): void {
    const path = this.#written.get(foldPath(name))?.path ?? name;
    this.#written.set(foldPath(name), { path, content });
    addTo(this.#writtenFolders, path);
  }

  #treeFolders(): Folders {
    let folders = foldersOfTrees.get(this.tree);
    if (!folders) {
      folders = new Map(['', 'data'].map((folder) => [folder, new Map<string, string>()]));
      for (const { path } of this.tree.files()) addTo(folders, `Data/${path}`);
      foldersOfTrees.set(this.tree, folders);
    }
    return folders;
  }
}

function addTo(folders: Folders, path: string): void {
  const parentOf = (name: string): string => name.slice(0, Math.max(0, name.lastIndexOf('/')));
  const folder = parentOf(foldPath(path));
  for (let above = folder; !folders.has(above); above = parentOf(above)) folders.set(above, new Map());
  const fileName = path.slice(path.lastIndexOf('/') + 1);
  folders.get(folder)!.set(foldPath(fileName), fileName);
}
