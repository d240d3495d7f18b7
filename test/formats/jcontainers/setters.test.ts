import fc from 'fast-check';
import { expect, it } from 'vitest';
import { solve, solveSetters } from '../../../src/formats/jcontainers/answers/solve.ts';
import { readText } from '../../../src/formats/jcontainers/documents/read.ts';
import { Writer } from '../../../src/formats/jcontainers/documents/write.ts';
import { Budget } from '../../../src/formats/jcontainers/model/budget.ts';
import { isContainer, type Key, type Value } from '../../../src/formats/jcontainers/model/containers.ts';
import { UNKNOWN_ORDER } from '../../../src/formats/jcontainers/model/load-order.ts';
import { Miss, planAssignment } from '../../../src/formats/jcontainers/paths/follow.ts';
import { spellStep } from '../../../src/formats/jcontainers/paths/steps.ts';
import type { SetRequest } from '../../../src/formats/jcontainers/schemas.ts';
import { setOf } from '../../support/files.ts';
import { graphs, KEYS, sameGraph } from './arbitraries.ts';

const document = 'config.json';
type Edit = SetRequest['edits'][number];
const edit = (text: string, ...edits: Edit[]) => solveSetters(setOf({ [document]: text }), { document, edits });
const create = (path: string, as: Edit['as'], value: unknown): Edit => ({ path, as, value, createMissingKeys: true });

it('changes only the bytes of the value', () => {
  const text = '{ "Z" : 1.50,\r\n\t"fuel":"Peat", "days": [3,  4], "on": true }\r\n';
  const edited = edit(
    text,
    { path: '.FUEL', as: 'string', value: 'Dry "oak"' },
    { path: '.days[0]', as: 'float', value: 10 },
  );
  expect(edited).toMatchObject({ changed: true, results: [{ success: true }, { success: true }] });
  expect(edited.file).toEqual({
    path: document,
    content: text.replace('"Peat"', '"Dry \\"oak\\""').replace('[3,', '[10.0,'),
  });
});

it('creates each missing link as the next step needs, in the file’s own layout', () => {
  expect(edit('{\r\n\t"a": {}\r\n}', create('.a.b.c', 'float', 0.5), create('.n[3]', 'int', 7)).file.content).toBe(
    [
      '{',
      '\t"a": {',
      '\t\t"b": {',
      '\t\t\t"c": 0.5',
      '\t\t}',
      '\t},',
      '\t"n": {',
      '\t\t"__metaInfo": {',
      '\t\t\t"typeName": "JIntMap"',
      '\t\t},',
      '\t\t"3": 7',
      '\t}',
      '}',
    ].join('\r\n'),
  );
  expect(edit('{"a":1}', create('.b', 'object', '[2.0]')).file.content).toBe('{"a":1,"b":[2.0]}');
});

it('writes the shortest float wherever it stands', () => {
  expect(edit('{"a":1}', create('.b.c', 'float', 0.1), create('.d', 'object', [0.3])).file.content).toBe(
    '{"a":1,"b":{"c": 0.1},"d":[0.3]}',
  );
  expect(edit('{"a": [0.1], "b": "__reference|.a"}', create('.a', 'int', 0)).file.content).toBe('{"a": 0, "b": [0.1]}');
});

it.each([
  ['form', '__formData|A.esp|12EB7', '"12EB7" is read as 0xc'],
  ['object', ['__formData|A.esp'], 'it is read as the form None'],
  ['object', { list: '__reference|.a' }, 'Its path starts at the value, not at the document.'],
  ['object', { Key: 1, key: 2 }, '"key" is the same key as "Key"'],
  ['object', [5e9], 'it is read as 705032704'],
] as const)('warns that the %s %j is not stored as it is written', (as, value, cause) => {
  expect(edit('{"a": [1]}', create('.b', as, value)).results).toEqual([
    { success: true, warnings: [{ code: 'ambiguous-json', message: expect.stringContaining(cause) }] },
  ]);
});

it('says that a new key needs createMissingKeys', () => {
  expect(edit('{"a": 1}', { path: '.b', as: 'int', value: 1 }).results[0]!.reason!.message).toBe(
    'The root has no key "b". It has "a". Only createMissingKeys adds a key.',
  );
});

it('sets the repeat whose value counts', () => {
  expect(edit('{"b":1,"B":2,"b":3}', create('.b', 'int', 9)).file.content).toBe('{"b":1,"B":9,"b":3}');
});

it.each([
  [{ path: '.gone', as: 'int', value: 1 }, 'no-such-key'],
  [create('.list[1]', 'int', 1), 'index-out-of-range'],
  [create('.nil.x', 'int', 1), 'not-a-container'],
  [create('.x.y..z', 'int', 1), 'malformed-path'],
  [create('', 'int', 1), 'malformed-path'],
  [create('.x', 'string', 'a\0b'), 'not-writable'],
] as [Edit, string][])('fails, and changes nothing, for %j', (failing, code) => {
  const text = '{"list": [1], "nil": null}';
  expect(edit(text, failing)).toMatchObject({
    changed: false,
    file: { content: text },
    results: [{ success: false, reason: { code } }],
  });
});

it('edits a shared container where it is written', () => {
  expect(edit('{"a": {"n": 1}, "b": "__reference|.a"}', create('.b.n', 'int', 2)).file.content).toBe(
    '{"a": {"n": 2}, "b": "__reference|.a"}',
  );
});

it('lets other holders keep a container that is replaced', () => {
  expect(edit('{"a": [1], "b": "__reference|.a", "c": "__reference|.a"}', create('.a', 'int', 0))).toMatchObject({
    file: {
      content: expect.stringMatching(
        /^\{"a": 0, "(b": \[1\], "c": "__reference\|.b"|b": "__reference\|.c", "c": \[1\])\}$/,
      ),
    },
    results: [{ warnings: [{ code: 'references-moved' }] }],
  });
});

it('warns of a string that would read back as a form, and refuses a value of the wrong type', () => {
  expect(edit('[0]', create('[0]', 'string', '__formData|A.esp|1')).results[0]!.warnings).toMatchObject([
    { code: 'ambiguous-json' },
  ]);
  expect(() => edit('[0]', create('[0]', 'int', 1.5))).toThrow('The value for "[0]" must be a whole number');
  expect(() => edit('[0]', create('[0]', 'object', '[1,]'))).toThrow('A comma stands before the closing ]');
});

it('keeps the text of forms whose plugins a pack lacks', () => {
  const text = '{"who": "__formData|Gone.esp|1", "me": "__reference|", "n": 1}';
  const { file } = solveSetters(setOf({ [document]: text }, []), { document, edits: [create('.n', 'int', 2)] });
  expect(file.content).toBe(text.replace('"n": 1', '"n": 2'));
});

it('leaves the stored document as it was', () => {
  const set = setOf({ [document]: { a: 1 } });
  solveSetters(set, { document, edits: [create('.a', 'int', 2)] });
  expect(solve(set, { document, path: '.a' }).value).toBe(1);
});

it('gives the text of what the setter makes of the containers, where the value is then found', () => {
  const picks = fc.array(fc.tuple(fc.nat(), fc.oneof(...Object.values<fc.Arbitrary<Key>>(KEYS))), {
    minLength: 1,
    maxLength: 3,
  });
  let successes = 0;
  fc.assert(
    fc.property(graphs, picks, fc.integer(), fc.boolean(), (graph, picks, value, createMissingKeys) => {
      const text = new Writer(UNKNOWN_ORDER, new Budget(1e8, '')).write(graph);
      const root = readText(text).root!;
      const visited: (Value | undefined)[] = [root];
      let path = '';
      for (const [choice, otherKey] of picks) {
        const at = visited.at(-1);
        const slot = isContainer(at) && choice % 4 > 0 && at.values.length > 0 ? choice % at.values.length : -1;
        const key = slot < 0 || !isContainer(at) ? otherKey : at.kind === 'JArray' ? slot : at.keys[slot]!;
        path += spellStep(key);
        visited.push(isContainer(at) ? at.get(key) : undefined);
      }
      const { results, file } = edit(text, { path, as: 'int', value, createMissingKeys });
      const plan = planAssignment(root, path, value, createMissingKeys, UNKNOWN_ORDER);
      expect(results[0]!.success).toBe(!(plan instanceof Miss));
      if (plan instanceof Miss) return void expect(file.content).toBe(text);
      successes++;
      if (plan.container.kind === 'JArray') plan.container.values[plan.container.slotOf(plan.key)] = plan.value;
      else plan.container.set(plan.key, plan.value);
      expect(sameGraph(root, readText(file.content).root!)).toBe(true);
      // A path that goes round a cycle can cut its own way.
      const cyclic = new Set(visited.filter(isContainer)).size < visited.filter(isContainer).length;
      if (!cyclic) expect(solve(setOf({ [document]: file.content }), { document, path }).value).toBe(value);
    }),
    { numRuns: 1000 },
  );
  expect(successes).toBeGreaterThan(100);
});
