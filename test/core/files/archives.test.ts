import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { LoadstoneError } from '../../../src/core/diagnostics/errors.ts';
import { uploadFromArchive } from '../../../src/core/files/archives/read.ts';
import { Intake } from '../../../src/core/files/intake.ts';
import { digestOf } from '../../../src/core/files/mod-file.ts';
import { folderOf, oldRarOf, patched, rarOf, sevenZipOf, under, zipOf } from '../../support/archives.ts';
import { filesOf } from '../../support/files.ts';

const read = (archive: Buffer) =>
  uploadFromArchive(join(folderOf({ '-[download] é': archive }), '-[download] é'), {}, new Intake());

const MOD = {
  'SKSE/Plugins/Café 日本/config.json': '{"marker": 1}',
  'SKSE/empty.txt': '',
  'Textures/big.dds': randomBytes(300_000),
  'z = last.ini': '[General]\r\n',
};

const FORMATS = {
  zip: (contents) => zipOf(contents, { compress: false }),
  'deflated zip': (contents) => zipOf(contents),
  'Deflate64 zip': (contents) => sevenZipOf({ ...contents }, '-tzip', '-mm=Deflate64'),
  '7z': (contents) => sevenZipOf(contents, '-t7z'),
  'stored 7z': (contents) => sevenZipOf(contents, '-t7z', '-mx0'),
  rar: rarOf,
};

describe.each(Object.entries(FORMATS))('a %s', (_name, pack) => {
  it('gives the files that were packed', async () => {
    const mod = { ...MOD, 'long.txt': 'again '.repeat(5000) };
    const { files, root, diagnostics } = await read(await pack(under('My Mod/Data', mod)));
    expect({ root, diagnostics, digest: digestOf(files) }).toEqual({
      root: 'My Mod/Data',
      diagnostics: [],
      digest: digestOf(filesOf(mod)),
    });
    expect(files.filter(({ bytes }) => !bytes).map(({ path }) => path)).toEqual(['Textures/big.dds']);
  });

  it('is named as damaged when it is cut short', async () => {
    await expect(read((await pack(MOD)).subarray(0, 200_000))).rejects.toMatchObject({
      code: 'archive-unreadable',
      message: expect.stringContaining('damaged'),
    });
    expect(process.exitCode).toBeFalsy();
  });

  it('is read or clearly refused, whichever byte is wrong', async () => {
    const archive = await pack({ 'SKSE/a.json': '{"marker": 1}', 'b.txt': 'b'.repeat(99) });
    await fc.assert(
      fc.asyncProperty(fc.nat(archive.length - 1), fc.nat(255), (at, byte) =>
        read(Buffer.from(archive).fill(byte, at, at + 1)).then(
          ({ files }) => files.length <= 2,
          (error) => error instanceof LoadstoneError,
        ),
      ),
      { numRuns: 15 },
    );
  });
});

it.each(['zip', 'stored 7z', 'rar'])('checks the checksums of a %s', async (format) =>
  expect(read(patched(await FORMATS[format](MOD), '"marker": 1', '"marker": 2'))).rejects.toThrow(
    'The archive is damaged: "SKSE/Plugins/Café 日本/config.json" does not match its checksum. Download or pack it again.',
  ),
);

it.each([[['-tzip']], [['-tzip', '-mem=AES256']], [['-t7z']], [['-t7z', '-mhe']]])(
  'says that an archive made with %j is encrypted',
  async (switches) =>
    expect(read(await sevenZipOf(MOD, '-pSecret', ...switches))).rejects.toThrow(
      'The archive is encrypted. Pack it again without a password.',
    ),
);

it.each([
  ['code page 437', 'Caf\x82'],
  ['Windows-1252', 'Caf\xe9'],
])('reads a name in %s, and says that it guessed', async (_name, written) => {
  const { files, diagnostics } = await read(patched(await zipOf({ 'SKSE/CafX.json': '{}' }), 'CafX', written));
  expect(files[0].path).toBe('SKSE/Café.json');
  expect(diagnostics).toMatchObject([{ code: 'file-name-encoding', path: 'SKSE/Café.json' }]);
});

it('reads the older RAR format', async () => {
  const mod = { 'SKSE/a.json': '{}', 'SKSE/b.txt': '' };
  expect(digestOf((await read(oldRarOf(under('Mod', mod)))).files)).toBe(digestOf(filesOf(mod)));
});

it('takes backslashes in a zip, as PowerShell writes them', async () =>
  expect((await read(patched(await zipOf({ 'SKSE/a.json': '' }), 'SKSE/', 'SKSE\\'))).files[0].path).toBe(
    'SKSE/a.json',
  ));

it('refuses a path that climbs out, a link, and what is no archive', async () => {
  await expect(read(rarOf({ '../a.json': '' }))).rejects.toMatchObject({ code: 'invalid-path' });
  await expect(read(patched(await zipOf({ 'xx/a.json': '' }), 'xx/', '../'))).rejects.toMatchObject({
    code: 'invalid-path',
  });
  await expect(read(await zipOf({ 'a.json': 'b.json' }, { mode: 0o120777 }))).rejects.toThrow('"a.json" is a link');
  await expect(read(Buffer.from('<html>'))).rejects.toThrow('This is not a zip, 7z or rar archive.');
});

describe('the size that a zip lists', () => {
  const listing = async (size: number) => {
    const zip = await zipOf({ 'a.dds': Buffer.alloc(1_000_000) });
    zip.writeUInt32LE(size, zip.indexOf('PK\x01\x02') + 24);
    return zip;
  };

  it('is refused before unpacking when it is far past its own', async () =>
    expect(read(await listing(2 ** 30))).rejects.toMatchObject({ code: 'limit-exceeded' }));

  it.each([10, 300_000])('is held against its content when it is %i', async (size) =>
    expect(read(await listing(size))).rejects.toThrow('"a.dds" cannot be unpacked'),
  );
});
