import { expect, it } from 'vitest';
import { finish } from '../../../src/core/files/steps.ts';
import { readIfModest, readText } from '../../../src/formats/jcontainers/documents/read.ts';
import { scalarJson } from '../../../src/formats/jcontainers/model/values.ts';
import { follow } from '../../../src/formats/jcontainers/paths/follow.ts';
import { play } from './script.ts';

it('reads a form the same whether or not its plugin was named before', () => {
  const ends = [
    'A.esp|0x800',
    'A.esl|0x1801',
    'A.esp|0x1000802',
    'A.esp|0x',
    'A.esp|0x8z',
    'A.esp|0x\\u0038',
    'É.esp|0x9',
  ];
  const strings = [...ends, 'A.es|0x7', 'A\\\\.esp|0x5', 'Skyrim.esm|0x14', 'Skyrim.esm|0x0'].map(
    (end) => `"__formData|${end}"`,
  );
  const read = (list: string[]) => readText(`[${list.join()}]`).root!.values.map((value) => scalarJson(value as never));
  const alone = strings.flatMap((string) => read([string]));
  expect(alone.slice(0, 3)).toEqual(['__formData|A.esp|0x800', '__formData|A.esl|0x801', '__formData|A.esp|0x802']);
  expect(read([...strings, ...strings])).toEqual([...alone, ...alone]);
});

it('keeps records with the same keys apart when one changes', async () => {
  const { shown } = await play([
    ['list = JValue.objectFromPrototype', '[{"a":1,"b":2},{"a":1,"b":2},{"a":1,"b":2},{"a":1,"b":2},{"a":1,"c":2}]'],
    ...[0, 1, 2, 3, 4].map((at) => [`m${at} = JArray.getObj`, '$list', at] as const),
    ['JMap.setInt', '$m0', 'z', 3],
    ['JMap.removeKey', '$m1', 'a'],
    ['JMap.clear', '$m2'],
    ...[0, 1, 2, 3, 4].map((at) => ['?JMap.allKeysPArray', `$m${at}`] as const),
  ]);
  expect(shown).toEqual([['a', 'b', 'z'], ['b'], [], ['a', 'b'], ['a', 'c']]);
});

it('pauses while it reads a large map, and while it indexes it', () => {
  const entries = Array.from({ length: 50_000 }, (_, at) => `"${at}":${at}`);
  const bytes = Buffer.from(`{"__metaInfo":{"typeName":"JIntMap"},${entries.join()}}`);
  expect([...readIfModest(bytes)].length).toBeGreaterThan(15);
  expect(follow(finish(readIfModest(bytes))!.root!, '[49999]')).toBe(49_999);
});

it.each([
  ['broken JSON', '[1,]'],
  ['a byte-order mark', '\ufeff[]'],
  ['too many containers', `[${'[],'.repeat(600_000)}0]`],
  ['too many references', `[${'"__reference|",'.repeat(10_001)}0]`],
])('gives up reading in steps on %s', (_, text) => {
  expect(finish(readIfModest(Buffer.from(text)))).toBeUndefined();
});
