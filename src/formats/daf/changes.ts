import { diffArrays } from 'diff/lib/diff/array.js';
import type { Differ, EntryPair, FileEntry } from '../../core/diff/differ.ts';
import type { StoredFile } from '../../core/files/tree.ts';
import type { JsonNode } from '../../core/json/nodes.ts';
import { groupDocumentOf } from './groups/document.ts';
import { classifyPath, type DafFileKind } from './layout.ts';
import { readDafJson } from './read-json.ts';

/** Past this many, every definition at a new position counts as moved. */
const MAX_TRACKED_MOVES = 200;

export const dafDiffer: Differ<DafFileKind> = {
  kinds: ['preset', 'variables', 'group'],
  kindOf(path) {
    const place = classifyPath(path);
    return place?.misplaced === 'extension' ? undefined : place?.kind;
  },
  // In a form group's name, and in an extension that DAF looks for.
  caseMatters(older, newer) {
    const [a, b] = [classifyPath(older), classifyPath(newer)];
    return a?.misplaced !== b?.misplaced || (a?.kind === 'group' && a.name !== b?.name);
  },
  changedEntries,
};

/** The entries that differ, in the newer file's order and then the removed. Undefined if a side cannot be read. */
function changedEntries(
  kind: DafFileKind,
  older: StoredFile | undefined,
  newer: StoredFile | undefined,
): EntryPair[] | undefined {
  const [before, after] = [older, newer].map((file) => (file ? entriesOf(kind, file) : new Map<string, FileEntry>()));
  if (!before || !after) return undefined;
  const moved = kind === 'variables' ? movedKeys(before, after) : new Set();
  return [...new Set([...after.keys(), ...before.keys()])]
    .map((key) => ({ before: before.get(key), after: after.get(key), moved: moved.has(key) }))
    .filter((pair) => pair.moved || pair.before?.meaning !== pair.after?.meaning);
}

function entriesOf(kind: DafFileKind, file: StoredFile): Map<string, FileEntry> | undefined {
  const entries = new Map<string, FileEntry>();
  if (kind === 'group') {
    const { lines, reporter } = groupDocumentOf(file);
    for (const span of lines) {
      const { key, text } = span.form;
      if (!entries.has(key))
        entries.set(key, { name: text, text, line: reporter.lines.rangeOf(span).line, meaning: key });
    }
    return entries;
  }
  const { root, text, reporter } = readDafJson(file.bytes, kind);
  if (root?.kind !== 'object') return undefined;
  for (const { key, value } of root.members) {
    if (entries.has(key.value)) continue;
    const { line } = reporter.lines.rangeOf(key);
    entries.set(key.value, {
      name: key.value,
      text: text.slice(value.start, value.end),
      line,
      meaning: meaningOf(value),
    });
  }
  return entries;
}

/** The order of a definition's fields means nothing, but that of its `post` operations does. */
function meaningOf(value: JsonNode): string {
  if (value.kind !== 'object') return tokensOf(value);
  return `{${value.members
    .map(({ key, value }) => `${JSON.stringify(key.value)}:${tokensOf(value)}`)
    .sort()
    .join()}}`;
}

function tokensOf(root: JsonNode): string {
  const pending = [root];
  const tokens: string[] = [];
  for (const node of pending) {
    if (node.kind === 'array') {
      tokens.push(`[${node.items.length}`);
      for (const item of node.items) pending.push(item);
    } else if (node.kind === 'object') {
      tokens.push(`{${node.members.length}`);
      for (const { key, value } of node.members) pending.push(key, value);
    } else if (node.kind === 'number') tokens.push(`${node.value}${node.integer ? '' : 'f'}`);
    else tokens.push(node.kind === 'null' ? 'null' : JSON.stringify(node.value));
  }
  return tokens.join(' ');
}

/** The fewest entries whose moving turns one order into the other. */
function movedKeys(before: ReadonlyMap<string, FileEntry>, after: ReadonlyMap<string, FileEntry>): Set<string> {
  const from = [...before.keys()].filter((key) => after.has(key));
  const to = [...after.keys()].filter((key) => before.has(key));
  const edits = diffArrays(from, to, { maxEditLength: MAX_TRACKED_MOVES * 2 });
  return new Set(
    edits ? edits.flatMap(({ added, value }) => (added ? value : [])) : to.filter((key, at) => key !== from[at]),
  );
}
