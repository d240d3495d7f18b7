// How two versions of a config differ, in terms of settings and conditions.
import { diffArrays } from 'diff/lib/diff/array.js';
import type { Differ, EntryPair, FileEntry } from '../../core/diff/differ.ts';
import type { StoredFile } from '../../core/files/tree.ts';
import type { JsonMember } from '../../core/json/nodes.ts';
import type { Condition } from './conditions/condition.ts';
import { bareWordsOf } from './conditions/wording.ts';
import { openConfig } from './documents/config.ts';
import { readConditionsText } from './documents/dar-conditions.ts';
import { tighten } from './documents/json-conditions.ts';
import { readModUserConfig } from './documents/mod.ts';
import { readSubmodUserConfig } from './documents/submod.ts';
import { roleOf } from './layout.ts';

const KINDS = { mod: 'oar-mod', submod: 'oar-submod', conditions: 'dar-conditions' } as const;
type Kind = (typeof KINDS)[keyof typeof KINDS];

const CONDITION_KEYS = new Set(['conditions', 'pairedConditions', 'conditionPresets']);

/** Past this many, every condition of a list counts as replaced. */
const MAX_TRACKED_EDITS = 400;

interface Parts {
  readonly keys: ReadonlyMap<string, FileEntry>;
  /** Each list of conditions, by what an entry of it is called. */
  readonly lists: ReadonlyMap<string, readonly FileEntry[]>;
}

const NO_PARTS: Parts = { keys: new Map(), lists: new Map() };

export const oarDiffer: Differ<Kind> = {
  kinds: Object.values(KINDS),
  kindOf(path) {
    const role = roleOf(path);
    return role && KINDS[role];
  },
  changedEntries(kind, older, newer) {
    const [before, after] = [older, newer].map((file) => (file ? partsOf(kind, file) : NO_PARTS));
    if (!before || !after) return undefined;
    const keys = [...new Set([...after.keys.keys(), ...before.keys.keys()])]
      .map((key) => ({ before: before.keys.get(key), after: after.keys.get(key), moved: false }))
      .filter((pair) => pair.before?.meaning !== pair.after?.meaning);
    const lists = [...new Set([...after.lists.keys(), ...before.lists.keys()])];
    return [
      ...keys,
      ...lists.flatMap((name) => changedRows(before.lists.get(name) ?? [], after.lists.get(name) ?? [])),
    ];
  },
};

function partsOf(kind: Kind, file: StoredFile): Parts | undefined {
  if (kind === 'dar-conditions')
    return { ...NO_PARTS, lists: new Map([['condition', rowsOf(readConditionsText(file).conditions, 'condition')]]) };
  const { keys: root, text, reporter } = openConfig(file.bytes);
  if (!root) return undefined;
  const entryOf = ({ key, value }: JsonMember): FileEntry => {
    const written = text.slice(value.start, value.end);
    return { name: key.value, text: written, line: reporter.lines.rangeOf(key).line, meaning: tighten(written) };
  };
  const members = root.node.members.filter(
    ({ key, value }) => root.any(key.value) === value && !(CONDITION_KEYS.has(key.value) && value.kind === 'array'),
  );
  const keys = new Map(members.map((member) => [member.key.value, entryOf(member)]));
  if (kind === 'oar-submod') {
    const { conditions, pairedConditions } = readSubmodUserConfig(file);
    const lists = Object.entries({ condition: conditions, 'paired condition': pairedConditions });
    return { keys, lists: new Map(lists.map(([name, list]) => [name, rowsOf(list, name)])) };
  }
  const lists = new Map<string, FileEntry[]>();
  for (const [title, { span, conditions }] of readModUserConfig(file).presets) {
    const name = `preset ${title}`;
    keys.set(name, { name, text: title, line: reporter.lines.rangeOf(span).line, meaning: title });
    lists.set(name, rowsOf(conditions, `condition of ${name}`));
  }
  return { keys, lists };
}

function rowsOf(conditions: readonly Condition[], name: string, around: readonly string[] = []): FileEntry[] {
  return conditions.flatMap((condition) => {
    const { negated, disabled, essential, requirement, children, line } = condition;
    const notes = [
      disabled && 'disabled',
      requirement && `needs ${requirement.name}`,
      essential > 0 && `essential ${essential}`,
    ].filter(Boolean);
    const text = `${negated ? 'NOT ' : ''}${bareWordsOf(condition)}${notes.length > 0 ? ` (${notes.join(', ')})` : ''}`;
    const row = { name: [name, ...around].join(' in '), text, line, meaning: `${around.length} ${text}` };
    return [row, ...rowsOf(children, name, [condition.type?.name ?? '', ...around])];
  });
}

/** A condition that gives way to one in its place counts as changed. */
function changedRows(before: readonly FileEntry[], after: readonly FileEntry[]): EntryPair[] {
  const comparator = (a: FileEntry, b: FileEntry): boolean => a.meaning === b.meaning;
  const edits = diffArrays([...before], [...after], { comparator, maxEditLength: MAX_TRACKED_EDITS }) ?? [
    { removed: true, added: false, value: before },
    { removed: false, added: true, value: after },
  ];
  const pairs: EntryPair[] = [];
  let [gone, come]: (readonly FileEntry[])[] = [[], []];
  for (const { added, removed, value } of [...edits, { added: false, removed: false, value: [] }]) {
    if (removed) gone = value;
    else if (added) come = value;
    else {
      for (let at = 0; at < Math.max(gone!.length, come!.length); at++) {
        if (gone![at]?.meaning !== come![at]?.meaning)
          pairs.push({ before: gone![at], after: come![at], moved: false });
      }
      [gone, come] = [[], []];
    }
  }
  return pairs;
}
