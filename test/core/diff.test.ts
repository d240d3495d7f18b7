import { describe, expect, it } from 'vitest';
import { diffSets, MAX_DIFF_ENTRIES } from '../../src/core/diff/diff.ts';
import { diffSchema } from '../../src/core/diff/schemas.ts';
import { DAF, setOf, type Contents } from '../support/files.ts';

const PRESET = `${DAF}/animData/M/p.json`;
const VARIABLES = `${DAF}/varData/M/f.json`;
const GROUP = `${DAF}/formGroups/Swords.txt`;

const diff = (before: Contents, after: Contents) => diffSchema.parse(diffSets(setOf(before), setOf(after)));
const entries = (path: string, before: unknown, after: unknown) =>
  diff({ [path]: before }, { [path]: after }).files[0].entries;
const changes = (...args: Parameters<typeof entries>) =>
  entries(...args)?.map(({ name, change }) => `${name} ${change}`);

describe('diffSets', () => {
  it('lists files in order of path, and counts the unchanged in any letter case', () => {
    const result = diff(
      { 'b.ini': '1', 'C.ini': '1', 'same.ini': '1' },
      { 'a.ini': '1', 'c.ini': '2', 'SAME.ini': '1' },
    );
    expect(result).toMatchObject({ added: 1, removed: 1, changed: 1, unchanged: 1 });
    expect(result.files.map(({ path, change, entries }) => [path, change, entries])).toEqual([
      ['a.ini', 'added', null],
      ['b.ini', 'removed', null],
      ['c.ini', 'changed', null],
    ]);
  });

  it("gives a preset's changed keys, before and after", () => {
    expect(
      entries(
        PRESET,
        '{"events": [5],\n"priority": 1, "delay": true}',
        '{"priority": 2,\n"events": [ 5 ], "actors": [20]}',
      ),
    ).toEqual([
      {
        name: 'priority',
        change: 'changed',
        moved: false,
        before: { text: '1', line: 2 },
        after: { text: '2', line: 1 },
      },
      { name: 'actors', change: 'added', moved: false, before: null, after: { text: '[20]', line: 2 } },
      { name: 'delay', change: 'removed', moved: false, before: { text: 'true', line: 2 }, after: null },
    ]);
  });

  it('compares what the game reads: the first of a repeated key, and 2 apart from 2.0', () => {
    expect(changes(PRESET, '{"priority": 1}', '{"priority": 1, "priority": 2}')).toEqual([]);
    expect(changes(PRESET, '{"priority": 2}', '{"priority": 2.0}')).toEqual(['priority changed']);
  });

  it('names only the definition that moved', () => {
    expect(changes(VARIABLES, '{"a": 1, "b": 2, "2": 3, "d": 4}', '{"b": 2, "2": 3, "d": 4, "a": 1, "e": 5}')).toEqual([
      'a moved',
      'e added',
    ]);
  });

  it('sees the order of operations, but not of fields', () => {
    const before = { x: { value: 1, post: { add: 1, multiply: 2 } } };
    expect(changes(VARIABLES, before, { x: { post: { add: 1, multiply: 2 }, value: 1 } })).toEqual([]);
    expect(changes(VARIABLES, before, { x: { value: 1, post: { multiply: 2, add: 1 } } })).toEqual(['x changed']);
  });

  it("compares a group's lines by the forms that they name", () => {
    expect(changes(GROUP, '0x12EB7~Skyrim.esm\nOld', 'New\r\n00012EB7\r\n')).toEqual(['New added', 'Old removed']);
  });

  it("counts a new letter case in a group's name as a change", () => {
    expect(diff({ [GROUP]: 'A' }, { [GROUP.replace('Swords', 'swords')]: 'A' }).changed).toBe(1);
  });

  it('has no entries for JSON that is too broken', () => {
    expect(entries(PRESET, '{"events": [5]}', '{"events": [')).toBeNull();
  });

  it('counts what is past its limit', () => {
    const names = Array.from({ length: MAX_DIFF_ENTRIES + 10 }, (_, at) => [`v${at}`, at]);
    const [file] = diff(
      { [VARIABLES]: Object.fromEntries(names) },
      { [VARIABLES]: Object.fromEntries(names.toReversed()) },
    ).files;
    expect([file.entries?.length, file.entriesLeftOut]).toEqual([MAX_DIFF_ENTRIES, 10]);
  });
});
