import { isJunk } from '../../../src/core/files/junk.ts';

/** What the user dropped or chose: one archive, or loose files under their paths. */
export interface Dropped {
  readonly name: string;
  readonly files: readonly PlacedFile[];
}

export interface PlacedFile {
  readonly path: string;
  readonly file: File;
}

/** A dropped folder is the mod itself, unless it is one that belongs inside Data. */
const INSIDE_DATA = /^(skse|f4se|meshes|scripts|interface)$/i;

export function fromChosen(chosen: FileList): Dropped {
  return droppedOf([...chosen].map((file) => ({ path: file.webkitRelativePath || file.name, file })));
}

export async function fromDrop(transfer: DataTransfer): Promise<Dropped> {
  // The browser empties the transfer once the event is over, so nothing may be awaited before this.
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (entries.length === 0) return fromChosen(transfer.files);
  return droppedOf((await Promise.all(entries.map(filesBelow))).flat());
}

export function asForm({ files }: Dropped): FormData {
  const form = new FormData();
  for (const { path, file } of files) form.append('file', file, path);
  return form;
}

function droppedOf(files: readonly PlacedFile[]): Dropped {
  const top = files[0]?.path.split('/')[0];
  if (top === undefined) throw new Error('There are no files in what you dropped.');
  if (!files.every(({ path }) => path.startsWith(`${top}/`)))
    return withoutJunk(files.length > 1 ? 'My mod' : top, files);
  if (INSIDE_DATA.test(top)) return withoutJunk('My mod', files);
  return withoutJunk(
    top,
    files.map(({ path, file }) => ({ path: path.slice(top.length + 1), file })),
  );
}

/** The server would leave it out too, but a working folder's history and secrets should not even be sent. */
function withoutJunk(name: string, all: readonly PlacedFile[]): Dropped {
  const files = all.filter(({ path }) => !isJunk(path));
  if (files.length === 0)
    throw new Error('Names that start with a dot are no part of a mod, and you dropped no other.');
  return { name, files };
}

async function filesBelow(entry: FileSystemEntry): Promise<PlacedFile[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const children: FileSystemEntry[] = [];
  // A reader gives a folder in batches, and an empty one at the end.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return (await Promise.all(children.map(filesBelow))).flat();
    children.push(...batch);
  }
}
