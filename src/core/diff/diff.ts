import { changedEntries, type Entry, type EntryPair } from '../../formats/daf/changes.ts';
import { classifyPath, hasContent } from '../../formats/daf/layout.ts';
import { foldPath } from '../files/mod-file.ts';
import type { TreeFile } from '../files/tree.ts';
import type { ConfigSet } from '../config-set.ts';
import type { Diff, EntryChange, FileChange } from './schemas.ts';

/** Changed keys, definitions and lines that one diff shows. The rest are counted. */
export const MAX_DIFF_ENTRIES = 5000;

/** Characters of a name or value that a diff shows. */
export const MAX_DIFF_TEXT = 2000;

/** Files added, removed and changed, and within DAF's files the keys, definitions and lines. */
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

/** Letter case in a path means nothing, except in a form group's name and an extension that DAF looks for. */
function isSame(older: TreeFile, newer: TreeFile): boolean {
  if (older.sha256 !== newer.sha256) return false;
  const [a, b] = [classifyPath(older.path), classifyPath(newer.path)];
  return a?.misplaced === b?.misplaced && (a?.kind !== 'group' || a.name === b?.name);
}

function fileChange(older: TreeFile | undefined, newer: TreeFile | undefined, room: number): FileChange {
  const { path } = (newer ?? older)!;
  const place = classifyPath(path);
  const kind = place && place.misplaced !== 'extension' ? place.kind : 'other';
  const readable = (!older || hasContent(older)) && (!newer || hasContent(newer));
  const pairs = kind !== 'other' && readable ? changedEntries(kind, older, newer) : undefined;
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
  const describe = (entry: Entry | undefined): EntryChange['before'] =>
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
