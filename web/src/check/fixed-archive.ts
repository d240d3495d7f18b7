import { unzipSync, Zip, ZipDeflate } from 'fflate';
import { bytesOf, type Draft, type DraftFile } from './draft.ts';

/** Repacking happens in the browser's memory. */
export const MAX_REPACKED_BYTES = 256 * 1024 * 1024;

type Entry = readonly [path: string, bytes: Uint8Array];

/** The whole mod with the edits in it, where the browser can make that, and otherwise just the edited files. */
export async function fixedArchive(draft: Draft): Promise<{ zip: Blob; whole: boolean }> {
  const edited = draft.files.filter((file) => file.edited);
  const original = await originalEntries(draft).catch(() => undefined);
  const { root = '.' } = draft.firstReport;
  const prefix = root === '.' ? '' : `${root}/`;
  const kept = original && without(original, edited, prefix);
  const changed = edited.map((file): Entry => [prefix + file.path, bytesOf(file)!]);
  return { zip: zipOf([...(kept ?? []), ...changed]), whole: kept !== undefined };
}

async function originalEntries({ dropped: { files } }: Draft): Promise<Entry[] | undefined> {
  if (files.reduce((sum, { file }) => sum + file.size, 0) > MAX_REPACKED_BYTES) return undefined;
  const loose: Entry[] = [];
  for (const { path, file } of files) loose.push([path, new Uint8Array(await file.arrayBuffer())]);
  return loose.length === 1 && /\.zip$/i.test(loose[0]![0]) ? unzipped(loose[0]![1]) : loose;
}

function unzipped(zip: Uint8Array): Entry[] | undefined {
  let count = 0;
  let size = 0;
  const filter = ({ originalSize }: { originalSize: number }): boolean => {
    count++;
    return (size += originalSize) <= MAX_REPACKED_BYTES;
  };
  const entries = Object.entries(unzipSync(zip, { filter }));
  // A name in an old code page is read as Latin-1, and would be written back as another name.
  if (entries.length < count || entries.some(([path]) => /[\x80-\xff]/.test(path))) return undefined;
  return entries.map(([path, bytes]): Entry => [path.replaceAll('\\', '/'), bytes]);
}

/** Undefined unless every edited file is found among the entries. */
function without(entries: readonly Entry[], edited: readonly DraftFile[], prefix: string): Entry[] | undefined {
  const replaced = new Set(edited.map(({ original }) => (prefix + original.path).toLowerCase()));
  const kept = entries.filter(([path]) => !replaced.has(path.toLowerCase()));
  if (kept.length + edited.length !== entries.length) return undefined;
  // An installer may name an empty folder, and Mod Organizer stops without it.
  const parents = new Set(entries.map(([path]) => path.replace(/[^/]+\/?$/, '')));
  return kept.filter(([path]) => !parents.has(path));
}

function zipOf(entries: readonly Entry[]): Blob {
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    chunks.push(chunk);
  });
  for (const [path, bytes] of entries) {
    const entry = new ZipDeflate(path);
    zip.add(entry);
    entry.push(bytes, true);
  }
  zip.end();
  return new Blob(chunks);
}
