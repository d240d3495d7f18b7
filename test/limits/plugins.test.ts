import { expect, it } from 'vitest';
import { around, MIB, refusedPastIt, times, useCappedServer } from '../faults/capped-server.ts';
import { pluginOf, readingOf } from '../faults/large-plugins.ts';
import { zipOf } from '../support/archives.ts';
import { buildGameArchive, field, groupHeader, pluginHeader, record } from '../support/plugin-builder.ts';

const { ask, verdictOf } = useCappedServer();

const COMPRESSED = 0x40000;
/** With the heads of its field and of the XXXX before that. */
const recordOfSize = (bytes: number, flags = 0) =>
  record('MISC', 0x800, [field('DATA', Buffer.alloc(bytes - 16))], flags);
const stored = (contents: object) => zipOf(contents, { compress: false });

/** Copies of one record, each with a FormID of its own. */
function copiesOf(one: Buffer, count: number) {
  const records = Buffer.alloc(one.length * count, one);
  for (let at = 0; at < count; at++) records.writeUInt32LE(0x800 + at, at * one.length + 12);
  return pluginOf([records]);
}

function nestedGroups(depth: number) {
  const groups = Buffer.alloc(24 * depth, groupHeader('MISC', 0));
  for (let at = 0; at < depth; at++) groups.writeUInt32LE(24 * (depth - at), 24 * at + 4);
  return Buffer.concat([pluginHeader({}), groups]);
}

it.each<[string, number, (amount: number) => Buffer]>([
  ['records', 4_000_000, (count) => copiesOf(record('MISC', 0, []), count)],
  ['groups inside one another', 1_000_000, nestedGroups],
  ['bytes in one record', 64 * MIB, (bytes) => pluginOf([recordOfSize(bytes)])],
  ['bytes in one record, once inflated', 64 * MIB, (bytes) => pluginOf([recordOfSize(bytes, COMPRESSED)])],
])('reads %s up to %i', async (things, limit, make) => {
  const refusal = `${limit.toLocaleString('en-US')} ${things}`;
  expect(await around(limit, (amount) => readingOf(ask, make(amount)), 4 * limit)).toEqual(
    refusedPastIt(refusal, 'read'),
  );
});

const named = record('MISC', 0, [field('EDID', 'a'.repeat(4000))]);
const perk = record('PERK', 0, [field('CTDA', Buffer.alloc(32)), field('CIS1', 'a'.repeat(4000))]);

it.each([
  ['32 times its size', recordOfSize(MIB, COMPRESSED), 256, 280],
  ['134,217,728 bytes of names and keywords to keep', named, 33_000, 34_000],
  ['16,777,216 bytes of races and perk conditions', perk, 4100, 4200],
])('stops past %s', async (refusal, one, under, over) => {
  expect(await readingOf(ask, copiesOf(one, under))).toBe('read');
  for (const count of [over, 4 * over]) expect(await readingOf(ask, copiesOf(one, count))).toBe(refusal);
});

it('stores the largest index, and searches it', async () => {
  expect(
    await verdictOf(
      'PUT /mods/named/versions/1',
      await stored({ 'A.esp': copiesOf(named, 33_000) }),
      'application/zip',
    ),
  ).toBe('201');
  const { body } = await ask('POST /forms/lookup', {
    source: { mod: 'named' },
    form: `0x${(0x800 + 32_999).toString(16)}~A.esp`,
  });
  expect(JSON.stringify(body)).toContain('a'.repeat(4000));
});

it('reads 64 MiB of names in a .ba2', async () => {
  const messagesOf = async (count: number) => {
    const archive = buildGameArchive(times(count, (at) => `Meshes\\${at}`.padEnd(1022, 'a')));
    const { body } = await ask('POST /validate', await stored({ 'A - Main.ba2': archive }), 'application/zip');
    return body.diagnostics.map(({ message }) => message);
  };
  const tooMany = [expect.stringContaining('its names take more than 67,108,864 bytes')];
  expect(await around(65_536, messagesOf, 4 * 65_536)).toEqual([[], tooMany, tooMany]);
});
