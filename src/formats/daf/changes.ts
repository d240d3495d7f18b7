import { diffArrays } from 'diff';
import type { JsonNode } from '../../core/json/nodes.ts';
import { groupDocumentOf } from './groups/document.ts';
import type { DafFile, DafFileKind } from './layout.ts';
import { readDafJson } from './read-json.ts';

/** A preset's key, a variable file's definition, or a form group's line. */
export interface Entry {
  readonly name: string;
  /** Its value as it is written. */
  readonly text: string;
  readonly line: number;
  /** Equal for two spellings of one value. */
  readonly meaning: string;
}

export interface EntryPair {
  readonly before: Entry | undefined;
  readonly after: Entry | undefined;
  /** Its place among the others changed, in a file where order has meaning. */
  readonly moved: boolean;
}

/** Past this many, every definition at a new position counts as moved. */
const MAX_TRACKED_MOVES = 200;

/** The entries that differ, in the newer file's order and then the removed. Undefined if a side cannot be read. */
export function changedEntries(
  kind: DafFileKind,
  older: DafFile['file'] | undefined,
  newer: DafFile['file'] | undefined,
): EntryPair[] | undefined {
  const [before, after] = [older, newer].map((file) => (file ? entriesOf(kind, file) : new Map<string, Entry>()));
  if (!before || !after) return undefined;
  const moved = kind === 'variables' ? movedKeys(before, after) : new Set();
  return [...new Set([...after.keys(), ...before.keys()])]
    .map((key) => ({ before: before.get(key), after: after.get(key), moved: moved.has(key) }))
    .filter((pair) => pair.moved || pair.before?.meaning !== pair.after?.meaning);
}

function entriesOf(kind: DafFileKind, file: DafFile['file']): Map<string, Entry> | undefined {
  const entries = new Map<string, Entry>();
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
function movedKeys(before: ReadonlyMap<string, Entry>, after: ReadonlyMap<string, Entry>): Set<string> {
  const from = [...before.keys()].filter((key) => after.has(key));
  const to = [...after.keys()].filter((key) => before.has(key));
  const edits = diffArrays(from, to, { maxEditLength: MAX_TRACKED_MOVES * 2 });
  return new Set(
    edits ? edits.flatMap(({ added, value }) => (added ? value : [])) : to.filter((key, at) => key !== from[at]),
  );
}
