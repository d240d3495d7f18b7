import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { validate } from '../../../src/core/check/validate.ts';
import { ConfigSet } from '../../../src/core/config-set.ts';
import { indexerFor } from '../../../src/core/files/claims.ts';
import { indexVersionOf } from '../../../src/core/files/mod-file.ts';
import { parseIdentifier } from '../../../src/core/forms/identifier.ts';
import { describeForm } from '../../../src/formats/plugins/answers.ts';
import { openArchiveIndex } from '../../../src/formats/plugins/game-archive.ts';
import { INDEX_VERSIONS } from '../../../src/formats/plugins/index-file.ts';
import { pluginCatalogOf } from '../../../src/formats/plugins/provides.ts';
import { resolveSubgraph } from '../../../src/formats/subgraphs/answers.ts';
import { buildGameArchive } from '../../support/plugin-builder.ts';

const fixture = (name: string) => readFileSync(new URL(`../../fixtures/index-v1/${name}.index`, import.meta.url));

function setOfIndexes(names: string[], alter = (index: Buffer) => index) {
  const files = names.map((path) => ({ path, sha256: '0'.repeat(64), size: 1, index: alter(fixture(path)) }));
  return new ConfigSet([{ mod: 'stored', files }]);
}

// Registries hold these bytes and not the plugins, so the fixtures must never be regenerated.
describe('an index of version 1', () => {
  test("still gives a Skyrim plugin's forms", () => {
    const set = setOfIndexes(['Arms.esp']);
    expect(describeForm(set, 'speed')).toMatchObject({ id: '0x801~Arms.esp', type: 'GLOB', globalValue: 1.5 });
    expect(describeForm(set, '0x804~Arms.esp')).toMatchObject({
      base: { editorId: 'IronSword' },
      keywords: [{ editorId: 'Sharp' }],
    });
    expect(describeForm(set, 'Smith')).toMatchObject({ race: { id: '0x13746~Skyrim.esm' }, keywords: null });
    expect(describeForm(set, 'Fast').conditions).toMatchObject([
      { name: 'GetStageDone', args: ['0x3372B~Skyrim.esm', 20], operator: '>=', global: '0x801~Arms.esp' },
    ]);
    expect(describeForm(set, '0x12EB7~Skyrim.esm').keywords).toMatchObject([{ id: '0x800~Arms.esp' }]);
    expect(pluginCatalogOf(set).lookup(parseIdentifier('0x900~Skyrim.esm'))).toMatchObject({ deleted: true });
  });

  test("still gives a race's entries and an archive's names", () => {
    const answer = resolveSubgraph(setOfIndexes(['Rifle.esp', 'Rifle.ba2']), {
      race: '0x166729~Fallout4.esm',
      role: 'weapon',
      perspective: 'third',
      actorKeywords: [],
      targetKeywords: ['Rifle'],
      animation: 'fire.hkx',
    });
    expect(answer).toMatchObject({ chosen: { behavior: 'Gun.hkx' }, animationFile: 'Meshes/Rifle/Fire.hkx' });
  });

  test('still tells of damage', () => {
    expect(validate(setOfIndexes(['Cut.esp'])).diagnostics).toMatchObject([{ code: 'plugin-corrupt' }]);
  });

  test('opens at any alignment', () => {
    const set = setOfIndexes(['Arms.esp'], (index) => Buffer.concat([Buffer.of(0), index]).subarray(1));
    expect(describeForm(set, 'Sharp').type).toBe('KYWD');
  });
});

test.each([
  ['from a later release', (index: Buffer) => index.fill(INDEX_VERSIONS.LSPL + 1, 4, 5)],
  ['cut short', (index: Buffer) => index.subarray(0, -4)],
])('an index that is %s leaves its plugin unknown', (_, alter) => {
  expect(validate(setOfIndexes(['Arms.esp'], alter)).diagnostics).toMatchObject([
    { message: "This release of Loadstone cannot open its index, so the plugin's forms stay unknown." },
  ]);
});

test('plugins and .ba2 archives are indexed by extension, with the current version', () => {
  const versions = ['a/B.ESM', 'x.ba2', 'x.dds']
    .map((path) => indexerFor(path)?.end())
    .map((i) => i && indexVersionOf(i));
  expect(versions).toEqual([INDEX_VERSIONS.LSPL, INDEX_VERSIONS.LSBA, undefined]);
});

describe('a game archive', () => {
  const archive = buildGameArchive(['Meshes\\A\\Fire.hkx', 'Textures\\a.dds', 'meshes/B.hkx']);

  const indexOf = (chunks: Uint8Array[]) => {
    const indexer = indexerFor('A.ba2')!;
    for (const chunk of chunks) indexer.write(chunk);
    return indexer.end();
  };

  test('is indexed alike in chunks of any size, damaged or not', () => {
    const edit = fc.option(fc.tuple(fc.nat(archive.length - 1), fc.nat(255)));
    fc.assert(
      fc.property(edit, fc.nat(30), fc.integer({ min: 1, max: 40 }), (change, cut, chunkSize) => {
        const bytes = Buffer.from(archive.subarray(0, change ? undefined : archive.length - cut));
        if (change) bytes[change[0]] = change[1];
        const chunks = [];
        for (let at = 0; at < bytes.length; at += chunkSize) chunks.push(bytes.subarray(at, at + chunkSize));
        expect(indexOf(chunks)).toEqual(indexOf([bytes]));
      }),
    );
  });

  test('of many gigabytes is indexed from its two ends', () => {
    const assets = new Array<Buffer>(6000).fill(Buffer.alloc(1_000_000));
    const [offset, table] = [24 + 6_000_000_000, archive.subarray(24 + 36 * 3)];
    const header = Buffer.from(archive.subarray(0, 24));
    header.writeBigUInt64LE(BigInt(offset), 16);
    const { names } = openArchiveIndex(indexOf([header, ...assets, table]))!;
    expect([...names.containing('')].map((position) => names.at(position))).toEqual([
      'Meshes/A/Fire.hkx',
      'meshes/B.hkx',
    ]);
  });
});
