import type { ModFile } from '../core/files/mod-file.ts';

/** As deep as any job's input or output has files, counted from its message. */
const DEEPEST_LIST = 5;

/** The bulk of a message: lists of files, and contents by hash. */
export interface MessageFiles {
  readonly lists: Set<readonly ModFile[]>;
  readonly contents: Set<ReadonlyMap<string, Pick<ModFile, 'bytes' | 'index'>>>;
}

/** Found by shape, so that a new job cannot forget to declare it. */
export function filesIn(message: unknown): MessageFiles {
  const found: MessageFiles = { lists: new Set(), contents: new Set() };
  const search = (value: unknown, depth: number): void => {
    if (typeof value !== 'object' || value === null || depth > DEEPEST_LIST || ArrayBuffer.isView(value)) return;
    if (value instanceof Map) found.contents.add(value as Map<string, ModFile>);
    else if (isFileList(value)) found.lists.add(value);
    else if (Array.isArray(value)) for (const item of value) search(item, depth + 1);
    else {
      // An installer's alternatives are made of the files beside them, which would count once for each.
      for (const key in value) if (key !== 'alternatives') search(value[key as keyof object], depth + 1);
    }
  };
  search(message, 0);
  return found;
}

/** Each item is checked, since a request may carry any JSON beside its files. */
function isFileList(value: object): value is ModFile[] {
  return Array.isArray(value) && value.length > 0 && value.every(isFile);
}

function isFile(value: unknown): boolean {
  const { path, sha256, bytes, index } = (value ?? {}) as Partial<ModFile>;
  const content = bytes ?? index;
  return typeof path === 'string' && typeof sha256 === 'string' && (!content || content instanceof Uint8Array);
}
