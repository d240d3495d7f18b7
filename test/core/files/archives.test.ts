import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { LoadstoneError } from '../../../src/core/diagnostics/errors.ts';
import { uploadFromArchive } from '../../../src/core/files/archives/read.ts';
import { Intake } from '../../../src/core/files/intake.ts';
import { digestOf } from '../../../src/core/files/digest.ts';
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

it.each(['Deflate64', 'LZMA', 'BZip2'])('reads such a name in a zip packed with %s too', async (method) => {
  const mod = { 'SKSE/CafX.json': 'again '.repeat(99), 'SKSE/CafY.json': 'again '.repeat(99), 'SKSE/empty.txt': '' };
  const zip = patched(await sevenZipOf(mod, '-tzip', `-mm=${method}`), 'CafX', 'Caf\x82');
  const { files, diagnostics } = await read(zip);
  expect(files.map(({ path }) => path)).toEqual(['SKSE/Café.json', 'SKSE/CafY.json', 'SKSE/empty.txt']);
  expect(diagnostics).toMatchObject([{ code: 'file-name-encoding' }]);
});

it('reads a name as the Windows of the given code page wrote it', async () => {
  const zip = patched(await zipOf({ 'SKSE/XXX.json': '{}' }), 'XXX', '\x8c\xa5\xe7');
  const { files } = await uploadFromArchive(join(folderOf({ zip }), 'zip'), { codePage: 1251 }, new Intake());
  expect(files[0].path).toBe('SKSE/Меч.json');
});

it('calls a part of a split archive so, by its name or by its content', async () => {
  const [sevenZip, zip] = [await sevenZipOf(MOD, '-t7z'), await zipOf(MOD)];
  const last = Buffer.from(zip.subarray(200_000));
  last.writeUInt16LE(1, last.length - 18);
  const parts = {
    'a.7z.001': sevenZip.subarray(0, 200_000),
    'a.7z.002': sevenZip.subarray(200_000),
    'a.zip.001': zip.subarray(0, 200_000),
    first: Buffer.concat([Buffer.from('PK\x07\x08'), zip.subarray(0, 200_000)]),
    'a.zip': last,
  };
  const folder = folderOf(parts);
  for (const name of Object.keys(parts)) {
    await expect(uploadFromArchive(join(folder, name), {}, new Intake()), name).rejects.toThrow(
      /^This is one part of a split archive/,
    );
  }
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
