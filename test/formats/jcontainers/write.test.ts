import fc from 'fast-check';
import { expect, it } from 'vitest';
import { writeFloat } from '../../../src/formats/jcontainers/documents/floats.ts';
import { readText } from '../../../src/formats/jcontainers/documents/read.ts';
import { Writer } from '../../../src/formats/jcontainers/documents/write.ts';
import { Budget } from '../../../src/formats/jcontainers/model/budget.ts';
import { JArray, KeyedMap, type Container } from '../../../src/formats/jcontainers/model/containers.ts';
import { Float } from '../../../src/formats/jcontainers/model/float.ts';
import { LoadOrder, UNKNOWN_ORDER } from '../../../src/formats/jcontainers/model/load-order.ts';
import { graphs, sameGraph } from './arbitraries.ts';

function write(root: Container, order = UNKNOWN_ORDER) {
  const writer = new Writer(order, new Budget(1e8, ''));
  return { text: writer.write(root), warnings: writer.warnings.map(({ message }) => message) };
}
const rewrite = (text: string, order?: LoadOrder) => write(readText(text).root!, order).text;

it('reads back what it wrote', () => {
  fc.assert(
    fc.property(graphs, (root) => {
      const { text, warnings } = write(root);
      expect(warnings).toEqual([]);
      expect(sameGraph(root, readText(text).root!)).toBe(true);
    }),
    { numRuns: 500 },
  );
});

it('lays JSON out as JSON.stringify does, with the marker first', () => {
  const expected = { a: [], b: {}, c: [1, { __metaInfo: { typeName: 'JFormMap' } }], d: '\n"' };
  expect(rewrite('{"d": "\\n\\"", "c": [true, {"__formData": null}], "b": {}, "a": []}')).toBe(
    JSON.stringify(expected, null, 2),
  );
});

it('writes a shared container at its shallowest place', () => {
  expect(JSON.parse(rewrite('{"a": {"deep": [1]}, "z": "__reference|.a.deep"}'))).toEqual({
    a: { deep: '__reference|.z' },
    z: [1],
  });
});

it('sorts keys by their lower-cased UTF-8 bytes, and forms by load order', () => {
  const keysOf = (text: string) => Object.keys(JSON.parse(text));
  expect(keysOf(rewrite('{"🔥": 0, "～": 0, "é": 0, "B": 0, "a": 0, "_": 0}'))).toEqual([
    '_',
    'a',
    'B',
    'é',
    '～',
    '🔥',
  ]);
  const [master, a, z, made] = ['Update.esm|0x9', 'a.esp|0x2', 'Z.esp|0x1', '|0xff000001'].map(
    (form) => `__formData|${form}`,
  );
  const forms = `{"__formData": null, "${made}": 0, "${z}": 0, "${a}": 0, "${master}": 0}`;
  expect(keysOf(rewrite(forms)).slice(1)).toEqual([master, a, z, made]);
  expect(keysOf(rewrite(forms, new LoadOrder(['z.esp', 'A.esp']))).slice(1)).toEqual([master, z, a, made]);
});

it.each([
  [0.1, '0.10000000149011612'],
  [2, '2.0'],
  [-0, '-0.0'],
  [1e20, '1.0000000200408773e20'],
  [1e16, '10000000272564224.0'],
  [1e-5, '9.9999997473787516e-6'],
  [0.001, '0.0010000000474974513'],
  [100.100006103515625, '100.10000610351562'],
])('writes the float %d as %s', (float, expected) => {
  expect(writeFloat(Math.fround(float))).toBe(expected);
});

it('warns of what would not read back', () => {
  const shared = new JArray();
  const values = [shared, shared, '__formData|A.esp|1', new Float(Infinity), 1];
  expect(write(new KeyedMap('JMap', ['a.b', 'c', 'd', 'e', '__metaInfo'], values)).warnings).toEqual([
    '".__metaInfo" is no key when it is read back, but a marker, which decides the kind of its map.',
    '".c" refers to ".a.b", which no path can reach.',
    '".d" is a string, but reads back as a form.',
    '".e" is not a finite number, so it is written as null.',
  ]);
});

it('refuses nesting that could not be read back', () => {
  let chain = new JArray();
  for (let depth = 0; depth < 100_000; depth++) chain = new JArray([chain]);
  expect(() => write(chain)).toThrow('The containers nest deeper than 2048');
});
