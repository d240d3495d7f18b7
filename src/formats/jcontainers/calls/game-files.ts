import { foldPath } from '../../../core/files/mod-file.ts';
import type { FileTree, TreeFile } from '../../../core/files/tree.ts';

export interface WrittenFile {
  readonly path: string;
  readonly content: string;
}

export type GameFile = WrittenFile | TreeFile;

/** Folded folder names, from the game's folder, with the names of the files and folders directly in each. */
type Folders = Map<string, Map<string, string>>;

/** The one place outside the game's folder that scripts may use. It starts empty. */
export const USER_FOLDER = 'C:/Users/Player/Documents/My Games/Skyrim Special Edition/JCUser';

const MAX_NAME_LENGTH = 1024;
const NOT_IN_A_NAME = /[<>:"|?*]|[^ -\uffff]/;
const foldersOfTrees = new WeakMap<FileTree, Folders>();

/** A script's file name with forward slashes. Undefined if Windows forbids it, or it leaves the folders that a run has. */
export function normaliseName(name: string): string | undefined {
  if (name.length > MAX_NAME_LENGTH) return undefined;
  if (name[1] === ':' && foldPath(`${name.replaceAll('\\', '/')}/`).startsWith(`${foldPath(USER_FOLDER)}/`)) {
    const inside = normaliseName(`.${name.slice(USER_FOLDER.length)}`);
    return inside === undefined ? undefined : inside ? `${USER_FOLDER}/${inside}` : USER_FOLDER;
  }
  if (NOT_IN_A_NAME.test(name) || /^[\\/]/.test(name)) return undefined;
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
  readonly #writtenFolders: Folders = new Map([[foldPath(USER_FOLDER), new Map<string, string>()]]);
  /** The source's files and folders that the run has deleted. */
  readonly #removed = new Map<string, string>();

  constructor(tree: FileTree) {
    this.tree = tree;
  }

  get written(): WrittenFile[] {
    return [...this.#written.values()];
  }

  get removed(): string[] {
    return [...this.#removed.values()];
  }

  get(name: string): GameFile | undefined {
    return this.#written.get(foldPath(name)) ?? this.#stored(name);
  }

  isFolder(name: string): boolean {
    const folded = foldPath(name);
    return this.#writtenFolders.has(folded) || (this.#treeFolders().has(folded) && !this.#isRemoved(folded));
  }

  /** The names of the files and folders directly in a folder. */
  list(folder: string): string[] {
    const folded = foldPath(folder);
    const stored = [...(this.#treeFolders().get(folded) ?? [])].filter(
      ([name]) => !this.#isRemoved(join(folded, name)),
    );
    return [...new Map([...(this.#writtenFolders.get(folded) ?? []), ...stored]).values()];
  }

  write(name: string, content: string): void {
    const path = this.#written.get(foldPath(name))?.path ?? name;
    this.#written.set(foldPath(name), { path, content });
    addTo(this.#writtenFolders, path);
  }

  /** A file, or a folder with all that is in it. Gives how many names it went through. */
  remove(name: string): number {
    const folded = foldPath(name);
    if (this.#stored(name) || (this.#treeFolders().has(folded) && !this.#isRemoved(folded))) {
      this.#removed.set(folded, name);
    }
    const parent = parentOf(folded);
    this.#writtenFolders.get(parent)?.delete(folded.slice(parent ? parent.length + 1 : 0));
    const pending = [folded];
    for (const path of pending) {
      for (const inside of this.#writtenFolders.get(path)?.keys() ?? []) pending.push(join(path, inside));
      this.#writtenFolders.delete(path);
      this.#written.delete(path);
    }
    return pending.length;
  }

  #stored(name: string): TreeFile | undefined {
    const folded = foldPath(name);
    return folded.startsWith('data/') && !this.#isRemoved(folded) ? this.tree.get(name.slice(5)) : undefined;
  }

  #isRemoved(folded: string): boolean {
    if (this.#removed.size === 0) return false;
    return this.#removed.has(folded) || (folded !== '' && this.#isRemoved(parentOf(folded)));
  }

  #treeFolders(): Folders {
    let folders = foldersOfTrees.get(this.tree);
    if (!folders) {
      folders = new Map([
        ['', new Map([['data', 'Data']])],
        ['data', new Map<string, string>()],
      ]);
      for (const { path } of this.tree.files()) addTo(folders, `Data/${path}`);
      foldersOfTrees.set(this.tree, folders);
    }
    return folders;
  }
}

const parentOf = (name: string): string => name.slice(0, Math.max(0, name.lastIndexOf('/')));
const join = (folder: string, name: string): string => (folder ? `${folder}/${name}` : name);

function addTo(folders: Folders, path: string): void {
  const parent = parentOf(path);
  let names = folders.get(foldPath(parent));
  if (!names) {
    folders.set(foldPath(parent), (names = new Map<string, string>()));
    if (parent !== '' && parent !== USER_FOLDER) addTo(folders, parent);
  }
  const name = path.slice(path.lastIndexOf('/') + 1);
  names.set(foldPath(name), name);
}
