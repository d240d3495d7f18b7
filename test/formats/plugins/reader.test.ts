import { deflateSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { validate } from '../../../src/core/check/validate.ts';
import { parseIdentifier } from '../../../src/core/forms/identifier.ts';
import { describeForm } from '../../../src/formats/plugins/answers.ts';
import { PluginIndexer } from '../../../src/formats/plugins/plugin-indexer.ts';
import { pluginCatalogOf } from '../../../src/formats/plugins/provides.ts';
import { setOf } from '../../support/files.ts';
import {
  buildFallout4Plugin,
  buildPlugin,
  field,
  group,
  groupHeader,
  pluginHeader,
  record,
  u32,
  type ConditionSpec,
} from '../../support/plugin-builder.ts';

const header = pluginHeader({ count: 2 });
const sword = record('WEAP', 0x800, [field('EDID', 'Sword')]);
const pluginOf = (...content: Buffer[]) => Buffer.concat([header, group('WEAP', content)]);
const messagesOf = (plugin: Buffer) => validate(setOf({ 'A.esp': plugin })).diagnostics.map(({ message }) => message);

function recordIn(plugin: Buffer, form: string) {
  const found = pluginCatalogOf(setOf({ 'A.esp': plugin })).lookup(parseIdentifier(form));
  return found.status === 'found' ? found.record : undefined;
}

function compressed(size: number, stream: Buffer) {
  const bytes = record('WEAP', 0x800, [u32(size), stream]);
  bytes.writeUInt32LE(0x40000, 8);
  return bytes;
}

describe('records', () => {
  test('an oversized field in a compressed record is stepped over', () => {
    const fields = [field('DATA', Buffer.alloc(70_000)), field('EDID', 'Sword'), field('KWDA', u32(0x801, 0))];
    expect(recordIn(pluginOf(record('WEAP', 0x800, fields, 0x40000)), 'sword')).toEqual({
      key: '800~a.esp',
      id: '0x800~A.esp',
      type: 'WEAP',
      editorId: 'Sword',
      plugin: 'A.esp',
      keywords: ['0x801~A.esp'],
    });
  });

  test('a record has its own type, however deep its groups go', () => {
    const reference = record('REFR', 0x801, [field('NAME', u32(0x800))]);
    const depth = 50_000;
    const groups = Array.from({ length: depth }, (_, at) =>
      groupHeader('CELL', (depth - at - 1) * 24 + reference.length),
    );
    expect(recordIn(Buffer.concat([header, ...groups, reference]), '0x801~A.esp')).toMatchObject({
      type: 'REFR',
      base: '0x800~A.esp',
    });
  });

  test('a plugin large enough for its columns to grow in place keeps every record', () => {
    const nameAt = (at: number) => `${'Long'.repeat(250)}${at}`;
    const records = Array.from({ length: 3000 }, (_, at) => record('WEAP', 0x800 + at, [field('EDID', nameAt(at))]));
    const catalog = pluginCatalogOf(setOf({ 'A.esp': pluginOf(...records) }));
    expect(Array.from(catalog.records(), ({ editorId }) => editorId)).toEqual(records.map((_, at) => nameAt(at)));
  });

  test('text is Windows-1252, ends at a NUL, and is found in any letter case', () => {
    expect(recordIn(pluginOf(record('WEAP', 0x800, [field('EDID', '\x8a\x80x\0junk')])), 'š€X')?.editorId).toBe('Š€x');
  });

  test('a top byte past the master list means the file itself', () => {
    expect(recordIn(pluginOf(record('WEAP', 0x7f000800, [])), '0x800~A.esp')?.type).toBe('WEAP');
  });

  test('of two records with one FormID, the later counts', () => {
    const plugin = pluginOf(sword, record('WEAP', 0x800, [field('EDID', 'Axe')]));
    expect([recordIn(plugin, '0x800~A.esp')?.editorId, recordIn(plugin, 'Sword')]).toEqual(['Axe', undefined]);
  });

  test("a Global's value is a float whatever its letter", () => {
    const fields = [field('FNAM', Buffer.from('s')), field('FLTV', u32(0x3fc00000))];
    expect(recordIn(pluginOf(record('GLOB', 0x800, fields)), '0x800~A.esp')?.globalValue).toBe(1.5);
  });
});

describe('perk conditions', () => {
  const conditionsOf = (conditions: ConditionSpec[], build = buildPlugin) =>
    recordIn(build([{ type: 'PERK', id: 0x800, conditions, entryConditions: [{ function: 46 }] }]), '0x800~A.esp')!
      .conditions!;

  test("are decoded without their padding, unused parameters or the entries' own", () => {
    expect(
      conditionsOf([
        { function: 59, args: ['0x3372B~Skyrim.esm', -20], operator: '>=', global: 0x801, or: true, swap: true },
        { function: 80, args: [7, 7], operator: '<', value: 0.1, reference: '0x14~Skyrim.esm' },
      ]),
    ).toEqual([
      {
        function: 59,
        args: ['0x3372B~Skyrim.esm', -20],
        indirect: false,
        operator: '>=',
        value: '0x801~A.esp',
        or: true,
        swap: true,
        runOn: 'subject',
      },
      {
        function: 80,
        args: [],
        indirect: false,
        operator: '<',
        value: Math.fround(0.1),
        or: false,
        swap: false,
        runOn: 'reference',
        reference: '0x14~Skyrim.esm',
      },
    ]);
  });

  test.each<[string, ConditionSpec, object]>([
    ['a float', { function: 639, args: [0, { float: 2.5 }] }, { args: [null, 2.5] }],
    ['a text', { function: 447, args: [{ text: 'Speed' }] }, { args: ['Speed'] }],
    ['an alias', { function: 1, args: [3], aliases: true }, { args: [3], indirect: true }],
    ['a flag that touches no parameter', { function: 71, args: [{ form: 0x801 }], aliases: true }, { indirect: false }],
    ['an unlisted function', { function: 1024, args: [5] }, { args: [5] }],
    ['an unlisted run-on', { function: 80, runOn: 9 }, { runOn: 'unknown' }],
  ])('take %s', (_, condition, expected) => {
    expect(conditionsOf([condition])[0]).toMatchObject(expected);
  });

  test("of Fallout 4 are not typed by Skyrim's table", () => {
    expect(conditionsOf([{ function: 71, args: [0x801] }], buildFallout4Plugin)[0]?.args).toEqual([0x801]);
  });
});

describe('damage', () => {
  const whole = pluginOf(sword);
  const inSword = 'byte 66 (0x42), in the WEAP record 0x800~A.esp';
  const inGroup = (size: number, ...content: Buffer[]) =>
    Buffer.concat([header, groupHeader('WEAP', size), ...content]);

  test.each([
    [Buffer.alloc(0), 'byte 0 (0x0): the file is empty'],
    [
      Buffer.from('<html>Please log in to download</html>'),
      'byte 0 (0x0): it does not start with a TES4 record, as every plugin does',
    ],
    [whole.subarray(0, 30), 'byte 0 (0x0), in the TES4 record: the file ends at byte 30, before the record does'],
    [whole.subarray(0, 66), 'byte 42 (0x2A): the file ends at byte 66, before the group WEAP does'],
    [whole.subarray(0, 70), 'byte 66 (0x42): the file ends at byte 70, inside a header'],
    [whole.subarray(0, 95), `${inSword}: the file ends at byte 95, before the record does`],
    [inGroup(-1), "byte 42 (0x2A): a group's size, 23, is less than its own header"],
    [inGroup(10, sword), 'byte 66 (0x42): a header runs past the end of its group'],
    [inGroup(30, sword), `${inSword}: the record runs past the end of its group`],
    [inGroup(24, group('CELL', [sword])), 'byte 66 (0x42): a group runs past the end of the group around it'],
    [pluginOf(record('WEAP', 0x800, [Buffer.from('EDID')])), `${inSword}: the record ends inside a field header`],
    [
      pluginOf(record('WEAP', 0x800, [field('XXXX', u32(99)), field('DATA')])),
      `${inSword}: the field DATA runs past the end of the record`,
    ],
    [pluginOf(compressed(6, Buffer.from('not zlib'))), `${inSword}: the compressed data cannot be unpacked`],
    [
      pluginOf(compressed(6, deflateSync(Buffer.alloc(1_000_000)))),
      `${inSword}: the compressed data does not unpack to the 6 bytes that it declares`,
    ],
    [
      pluginOf(compressed(12, deflateSync(Buffer.alloc(6)))),
      `${inSword}: the compressed data does not unpack to the 12 bytes that it declares`,
    ],
    [record('TES4', 0, []), 'byte 0 (0x0), in the TES4 record: the HEDR field, which gives the version, is missing'],
  ])('case %# names its place', (plugin, fault) => {
    const set = setOf({ 'A.esp': plugin });
    expect(validate(set).diagnostics).toMatchObject([
      {
        severity: 'error',
        code: 'plugin-corrupt',
        path: 'A.esp',
        message: `The plugin is damaged at ${fault}. It counts as not loaded.`,
      },
    ]);
    expect(pluginCatalogOf(set).isEmpty).toBe(true);
  });

  test('a declared size past the limit is refused without inflating', () => {
    expect(messagesOf(pluginOf(compressed(0xffffffff, deflateSync(''))))).toEqual([
      `Loadstone stopped reading the plugin at ${inSword}: it has more than 67,108,864 bytes in one record, once inflated. It counts as not loaded.`,
    ]);
  });

  test('many small records cannot inflate without bound', () => {
    const bomb = record('LAND', 0x800, [field('DATA', Buffer.alloc(32_000_000))], 0x40000);
    expect(messagesOf(pluginOf(...Array<Buffer>(12).fill(bomb)))).toEqual([
      expect.stringContaining('its records inflate to more than 32 times its size'),
    ]);
  });

  test('a deleted record may be empty, even with the compressed flag', () => {
    const empty = record('WEAP', 0x800, []);
    empty.writeUInt32LE(0x40020, 8);
    expect(messagesOf(pluginOf(empty))).toEqual([]);
  });

  test.each([
    [buildPlugin([], { version: 1.34 }), 'its header version is 1.34'],
    [Buffer.concat([Buffer.from('TES3'), Buffer.alloc(20)]), "it has Morrowind's header"],
    [Buffer.concat([header.subarray(0, 20), header.subarray(24)]), "it has Oblivion's header"],
  ])("another game's plugin %# is named as that", (plugin, reason) => {
    expect(messagesOf(plugin)).toEqual([
      `The plugin is for another game than Skyrim or Fallout 4: ${reason}. It counts as not loaded.`,
    ]);
  });
});

describe('fuzzing', () => {
  const sample = buildFallout4Plugin([
    { type: 'KYWD', id: 0x800, editorId: 'Sharp' },
    { type: 'GLOB', id: 0x801, editorId: 'Speed', value: 2 },
    { type: 'NPC_', id: '0x900~Base.esm', keywords: [0x800], race: 0x804, template: 0x802, compressed: true },
    { type: 'REFR', id: 0x802, base: '0x900~Base.esm' },
    { type: 'PERK', id: 0x803, conditions: [{ function: 447, args: [{ text: 'x' }], global: 0x801 }] },
    {
      type: 'RACE',
      id: 0x804,
      playable: false,
      skeleton: 'a',
      project: 'b',
      entries: [{ actor: [0x800], paths: ['p'] }],
    },
    { type: 'RACE', id: 0x805, addsTo: 0x804, template: 0x804, entries: [{ perspective: 'first' }] },
  ]);
  const offsets = fc.nat(sample.length - 1);
  const mutated = fc.array(fc.tuple(offsets, fc.nat(255)), { maxLength: 4 }).map((edits) => {
    const bytes = Buffer.from(sample);
    for (const [at, byte] of edits) bytes[at] = byte;
    return bytes;
  });

  function indexOf(bytes: Buffer, chunkSize: number) {
    const indexer = new PluginIndexer();
    const reused = Buffer.alloc(chunkSize);
    for (let at = 0; at < bytes.length; at += chunkSize) indexer.write(reused.subarray(0, bytes.copy(reused, 0, at)));
    return Buffer.from(indexer.end());
  }

  test('the index does not depend on where chunks end', () => {
    fc.assert(
      fc.property(mutated, fc.integer({ min: 1, max: 200 }), (bytes, chunkSize) =>
        indexOf(bytes, chunkSize).equals(indexOf(bytes, bytes.length)),
      ),
      { numRuns: 300 },
    );
  });

  test('a mutated plugin is either refused, or loads and can be read whole', () => {
    fc.assert(
      fc.property(mutated, (bytes) => {
        const set = setOf({ 'A.esp': bytes });
        const refused = validate(set).diagnostics.some(({ message }) => message.endsWith('counts as not loaded.'));
        expect(pluginCatalogOf(set).isEmpty).toBe(refused);
        for (const { id } of pluginCatalogOf(set).records()) {
          if (parseIdentifier(id).kind === 'local') expect(describeForm(set, id).id).toBe(id);
        }
      }),
      { numRuns: 600 },
    );
  });

  test('no cut goes unreported', () => {
    for (let length = 0; length < sample.length; length++) {
      const codes = validate(setOf({ 'A.esp': sample.subarray(0, length) })).diagnostics.map(({ code }) => code);
      expect(codes.join()).toMatch(/plugin-corrupt|plugin-count-mismatch/);
    }
  });
});
