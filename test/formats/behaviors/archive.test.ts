import { describe, expect, it } from 'vitest';
import { sourceOfBytes } from '../../../src/core/files/mod-file.ts';
import { inflateLz4 } from '../../../src/formats/behaviors/archive/lz4.ts';
import { archiveIn, archiveIndexer } from '../../../src/formats/behaviors/indexes.ts';
import { animation, archive, archiveParts, CHARACTER, graph, ROOT_GRAPH } from '../../support/havok-builder.ts';
import { buildPlugin } from '../../support/plugin-builder.ts';
import { codesOf, definedIn, diagnosticsOf } from './support.ts';

const FILES = {
  'readme.txt': Buffer.from('Hello'),
  [`${CHARACTER}/animations/wave.hkx`]: animation(1),
  [ROOT_GRAPH]: graph({ events: ['Packed'] }),
  'textures/a.dds': Buffer.alloc(100_000, 'abcdefg'),
};

const opened = (index: Uint8Array) => archiveIn({ path: '', sha256: '', size: 0, index })!;
const sampled = (bytes: Buffer) => archiveIndexer().sample!(sourceOfBytes(bytes));

function streamed(bytes: Buffer, step: number) {
  const indexer = archiveIndexer();
  const chunk = Buffer.alloc(step);
  for (let at = 0; at < bytes.length; at += step) indexer.write(chunk.subarray(0, bytes.copy(chunk, 0, at)));
  return indexer.end();
}

describe.each([104, 105])('version %i', (version) => {
  it.each([[0x3], [0x7], [0x103], [0x107]])('is read with the flags %i, however its bytes come', (flags) => {
    for (const inverted of [[], [ROOT_GRAPH]]) {
      const bytes = archive(FILES, { version, flags, inverted });
      expect(opened(sampled(bytes))).toMatchObject({
        version,
        entries: [[`${CHARACTER}/animations/wave.hkx`], [ROOT_GRAPH, { graph: { events: ['Packed'] } }]],
      });
      for (const step of [13, 4096, 1_000_000]) expect(streamed(bytes, step)).toEqual(sampled(bytes));
    }
  });

  it('is corrupt wherever it is cut', () => {
    const bytes = archive({ ...FILES, 'textures/a.dds': Buffer.alloc(9) }, { version, flags: 7 });
    for (let size = 0; size < bytes.length; size += 3) {
      expect(opened(streamed(bytes.subarray(0, size), 50)).damage?.kind, `${size}`).toBe('corrupt');
    }
  });

  it('names the graph that cannot be unpacked, with its offset', () => {
    const bytes = archive({ [ROOT_GRAPH]: graph({}) }, { version, flags: 7 });
    const [{ code, message }] = diagnosticsOf({ 'A.bsa': bytes.fill(0xfe, bytes.length - 40) });
    expect(`${code} ${message}`).toMatch(/^behavior-archive-corrupt .* at byte \d+ .*0_master.hkx" cannot be unpacked/);
  });
});

it('reads tables that are longer than one block', () => {
  const many = Object.fromEntries(
    Array.from({ length: 3000 }, (_, at) => [`meshes/f${at % 700}/animations/a${at}.hkx`, Buffer.of(1)]),
  );
  const bytes = archive({ ...many, ...FILES });
  expect(opened(streamed(bytes, 5000)).entries).toHaveLength(3002);
  expect(streamed(bytes, 5000)).toEqual(sampled(bytes));
});

it('does not unpack a graph that claims to be past the limit', () => {
  const [tables, part] = archiveParts({ [ROOT_GRAPH]: graph({}) }, { flags: 7 }) as Buffer[];
  part.writeUInt32LE(0xffffffff);
  expect(opened(sampled(Buffer.concat([tables, part]))).entries[0][1]?.damage?.kind).toBe('too-large');
});

it('skips all but the tables and the graphs', () => {
  const source = sourceOfBytes(archive({ 'sound/a.wav': Buffer.alloc(5_000_000), ...FILES }));
  let taken = 0;
  archiveIndexer().sample!({
    size: source.size,
    read: (offset, length) => ((taken += length), source.read(offset, length)),
  });
  expect(taken).toBeLessThan(25_000);
});

it.each([[0x1], [0x2], [0x43], [0x203]])('leaves an archive with the flags %i unread', (flags) => {
  expect(codesOf({ 'A.bsa': archive(FILES, { flags }) })).toEqual(['behavior-not-read']);
});

it('unpacks stored blocks, checksums, a stated size, and a copy from an earlier block', () => {
  const frame = Buffer.from(
    [
      '04224d18',
      '5840',
      '0a00000000000000',
      '00',
      '04000080',
      '61626364',
      'ffffffff',
      '05000000',
      '0104001065',
      'ffffffff',
      '00000000',
    ].join(''),
    'hex',
  );
  expect(inflateLz4(frame, 10)?.toString()).toBe('abcdabcdae');
  expect([inflateLz4(frame, 9), inflateLz4(frame, 11)]).toEqual([undefined, undefined]);
});

describe('which copy the game gets', () => {
  const packed = (event: string) => archive({ [ROOT_GRAPH]: graph({ events: [event] }) });
  const files = {
    'Skyrim - Animations.bsa': packed('Game'),
    'A.bsa': packed('A'),
    'A.esp': buildPlugin([]),
    'B - Textures.bsa': packed('B'),
    'B.esp': buildPlugin([]),
  };

  it('is that of the last plugin, and a loose one before all', () => {
    expect([['A.esp', 'B.esp'], ['B.esp', 'A.esp'], []].map((order) => definedIn(files, order).names)).toEqual([
      ['B'],
      ['A'],
      ['Game'],
    ]);
    expect(definedIn({ ...files, [ROOT_GRAPH]: graph({ events: ['Loose'] }) })).toEqual({
      complete: true,
      names: ['Loose'],
    });
  });

  it('is none from an archive without its plugin, and the check says so', () => {
    expect(definedIn({ 'A.bsa': packed('A') })).toEqual({ complete: false, names: [] });
    expect(codesOf({ 'A.bsa': packed('A') })).toEqual(['behavior-archive-not-loaded']);
  });
});
