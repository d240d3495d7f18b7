import type { ConfigSet } from '../config-set.ts';
import { foldPath } from '../files/mod-file.ts';
import { hasBytes, type TreeFile } from '../files/tree.ts';
import { knownFormats } from '../format.ts';
import type { EntryPair, FileEntry } from './differ.ts';
import type { Diff, EntryChange, FileChange } from './schemas.ts';

/** Changed keys, definitions and lines that one diff shows. The rest are counted. */
export const MAX_DIFF_ENTRIES = 5000;

/** Characters of a name or value that a diff shows. */
export const MAX_DIFF_TEXT = 2000;

/** Files added, removed and changed, and the entries within those that a format knows. */
export function diffSets(before: ConfigSet, after: ConfigSet): Diff {
  const paths = new Set([...before.tree.files(), ...after.tree.files()].map(({ path }) => foldPath(path)));
  const diff: Diff = { added: 0, removed: 0, changed: 0, unchanged: 0, files: [] };
  let room = MAX_DIFF_ENTRIES;
  for (const path of [...paths].sort()) {
    const [older, newer] = [before.tree.get(path), after.tree.get(path)];
    if (older && newer && isSame(older, newer)) {
      diff.unchanged++;
      continue;
    }
    const change = fileChange(older, newer, room);
    room -= change.entries?.length ?? 0;
    diff[change.change]++;
    diff.files.push(change);
  }
  return diff;
}

function isSame(older: TreeFile, newer: TreeFile): boolean {
  if (older.sha256 !== newer.sha256) return false;
  return (
    older.path === newer.path || !knownFormats().some(({ differ }) => differ?.caseMatters?.(older.path, newer.path))
  );
}

function fileChange(older: TreeFile | undefined, newer: TreeFile | undefined, room: number): FileChange {
  const { path } = (newer ?? older)!;
  const differ = knownFormats().find(({ differ }) => differ?.kindOf(path))?.differ;
  const kind = differ?.kindOf(path) ?? 'other';
  const readable = (!older || hasBytes(older)) && (!newer || hasBytes(newer));
  const pairs = readable ? differ?.changedEntries(kind, older, newer) : undefined;
  const describe = (file: TreeFile | undefined): FileChange['before'] =>
    file ? { path: file.path, sha256: file.sha256, size: file.size } : null;
  return {
    path,
    change: !older ? 'added' : !newer ? 'removed' : 'changed',
    kind,
    before: describe(older),
    after: describe(newer),
    entries: pairs?.slice(0, room).map(entryChange) ?? null,
    entriesLeftOut: Math.max((pairs?.length ?? 0) - room, 0),
  };
}

function entryChange({ before, after, moved }: EntryPair): EntryChange {
  const describe = (entry: FileEntry | undefined): EntryChange['before'] =>
    entry ? { text: shortened(entry.text), line: entry.line } : null;
  return {
    name: shortened((after ?? before)!.name),
    change: !before ? 'added' : !after ? 'removed' : before.meaning === after.meaning ? 'moved' : 'changed',
    moved,
    before: describe(before),
    after: describe(after),
  };
}

function shortened(text: string): string {
  return text.length > MAX_DIFF_TEXT ? `${text.slice(0, MAX_DIFF_TEXT)}…` : text;
}
