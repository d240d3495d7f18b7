import assert from 'node:assert/strict';
import { readDocument } from '../src/formats/jcontainers/documents/read.ts';
import { follow } from '../src/formats/jcontainers/paths/follow.ts';
import { medians, seededRandom, timeMs, type Benchmark, type Row } from './harness.ts';
import { startProcess } from './process.ts';

const MB = 1_000_000;
const REQUESTS_PER_ROUND = 500;

interface Shape {
  /** A document of this many entries. */
  readonly make: (count: number, random: () => number) => unknown;
  /** A path whose value is the int 7. */
  readonly path: string;
}

const times = <Item>(count: number, item: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, at) => item(at));
const PLUGINS = ['Skyrim.esm', 'Dawnguard.esm', 'Camp Supplies.esp'];
const formAt = (index: number, plugin = 'Skyrim.esm'): string =>
  `__formData|${plugin}|0x${(0x10000 + index).toString(16)}`;

const SHAPES = {
  records: {
    path: '.actors.Actor7.level',
    make: (count, random) => ({
      actors: Object.fromEntries(
        times(count, (index) => [
          `Actor${index}`,
          {
            name: `Guard ${index}`,
            form: formAt(index),
            level: index,
            scale: Math.round(random() * 200) / 100,
            essential: random() < 0.5,
            skills: times(4, () => Math.floor(random() * 100)),
          },
        ]),
      ),
    }),
  },
  'a form map': {
    path: `[${formAt(7)}].level`,
    make: (count, random) => ({
      __metaInfo: { typeName: 'JFormMap' },
      ...Object.fromEntries(times(count, (index) => [formAt(index), { level: index, mood: Math.fround(random()) }])),
    }),
  },
  'number lists': {
    path: '[7][0]',
    make: (count, random) => times(count, (index) => [index, ...times(20, () => Math.round(random() * 1e5) / 100)]),
  },
  'form strings': {
    path: '.version',
    make: (count, random) => ({
      version: 7,
      forms: times(count, (index) => formAt(index, PLUGINS[Math.floor(random() * PLUGINS.length)])),
    }),
  },
} satisfies Record<string, Shape>;

/** Laid out as JContainers writes it. */
function documentOf({ make }: Shape, size: number): string {
  const write = (count: number): string => JSON.stringify(make(count, seededRandom(1)), null, 2);
  return write(Math.ceil(size / (write(2000).length / 2000)));
}

async function readingRows(name: string, shape: Shape): Promise<Row[]> {
  const [small, large] = [MB, 10 * MB].map((size) => Buffer.from(documentOf(shape, size))) as [Buffer, Buffer];
  const text = large.toString();
  // The first path is part of the reading, since it builds the index of the large map.
  const read = (bytes: Buffer): void => assert.equal(follow(readDocument(bytes).root!, shape.path), 7);
  const ms = await medians({
    parse: () => timeMs(() => JSON.parse(text)),
    large: () => timeMs(() => read(large)),
    small: async () => (await timeMs(() => times(10, () => read(small)))) / 10,
  });
  return [
    {
      name: `Reading 10 MB of ${name} ÷ JSON.parse`,
      ratio: ms.large / ms.parse,
      target: { atMost: 5 },
      detail: `${ms.large.toFixed(0)} ms, ${ms.parse.toFixed(0)} ms`,
    },
    {
      name: `Reading 10 MB of ${name} ÷ 1 MB`,
      ratio: ms.large / ms.small,
      target: { atMost: 15 },
      detail: `${ms.large.toFixed(0)} ms, ${ms.small.toFixed(1)} ms`,
    },
  ];
}

async function solvingRow(): Promise<Row> {
  const server = await startProcess();
  try {
    const sizes = { small: 10_000, large: 10 * MB };
    for (const [mod, size] of Object.entries(sizes)) {
      const files = [{ path: 'actors.json', content: documentOf(SHAPES.records, size) }];
      await server.send(`PUT /mods/${mod}/versions/1`, { files });
    }
    const round = (mod: string) => () =>
      timeMs(async () => {
        for (let request = 0; request < REQUESTS_PER_ROUND; request++) {
          const level = request % 30;
          const body = { source: { mod }, document: 'actors.json', path: `.actors.actor${level}.level`, as: 'int' };
          assert.equal((await server.send<{ value: unknown }>('POST /solve', body)).value, level);
        }
      });
    const ms = await medians({ small: round('small'), large: round('large') });
    return {
      name: '/solve on a stored 10 MB document ÷ 10 kB',
      ratio: ms.large / ms.small,
      target: { atMost: 1.2 },
      detail: [ms.large, ms.small].map((total) => `${(total / REQUESTS_PER_ROUND).toFixed(2)} ms`).join(', '),
    };
  } finally {
    await server.stop();
  }
}

const benchmark: Benchmark = async () => {
  const rows = [await solvingRow()];
  for (const [name, shape] of Object.entries(SHAPES)) rows.push(...(await readingRows(name, shape)));
  return rows;
};

export default benchmark;
