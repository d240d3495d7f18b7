import { win32 } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { LoadstoneError } from '../../../src/core/diagnostics/errors.ts';
import { indexerFor } from '../../../src/core/files/claims.ts';
import { uploadFromInputs } from '../../../src/core/files/inputs.ts';
import { MAX_CONFIG_BYTES, MAX_OTHER_TEXT_BYTES } from '../../../src/core/files/limits.ts';
import { sha256Of } from '../../../src/core/files/mod-file.ts';
import { cleanPath } from '../../../src/core/files/paths.ts';
import { fileInputSchema } from '../../../src/core/files/schemas.ts';
import { uploadOf } from '../../support/files.ts';

const read = (paths: string[], root?: string) =>
  uploadFromInputs(
    paths.map((path) => ({ path, content: '{}' })),
    { root },
    () => undefined,
  );
const laidOut = async (paths: string[], root?: string) => (await read(paths, root)).files.map(({ path }) => path);

describe('paths', () => {
  it.each([
    ['My Mod 1.0\\Data\\SKSE\\a.json', 'SKSE/a.json'],
    ['./data//FightClub/Config.json', 'FightClub/Config.json'],
    ['Data/Data/SKSE/a.json', 'SKSE/a.json'],
    ['Download/My Mod/meshes/a.nif', 'meshes/a.nif'],
    ['My Mod/Mod.ESP', 'Mod.ESP'],
    ['FightClub/Config.json', 'FightClub/Config.json'],
    ['Search/Actions/Sound/play.json', 'Search/Actions/Sound/play.json'],
    ['SKSE/Plugins/Mod/Data/a.json', 'SKSE/Plugins/Mod/Data/a.json'],
    ['Source/Scripts/a.psc', 'Source/Scripts/a.psc'],
    ['__proto__/constructor', '__proto__/constructor'],
  ])('stores %s as %s', async (written, stored) => expect(await laidOut([written])).toEqual([stored]));

  it.each([
    ['../x.json', 'climbs out'],
    ['Data\\..\\x.json', 'climbs out'],
    ['a/.. /x.json', 'climbs out'],
    ['C:\\Games\\x.json', 'is absolute'],
    ['\\\\host\\x.json', 'is absolute'],
    ['a\0.json', 'control character'],
    ['\ud800.json', 'half of a Unicode character'],
    [`${'a/'.repeat(64)}b`, 'more than 64 levels deep'],
    ['SKSE/', 'names no file'],
    ['x'.repeat(1001), 'longer than 1000 bytes'],
  ])('refuses %j', (path, reason) =>
    expect(read([path])).rejects.toMatchObject({ code: 'invalid-path', message: expect.stringContaining(reason) }),
  );

  it.each([[['SKSE/a.json', 'skse\\A.json']], [['Data/SKSE/a.json', 'SKSE/a.json']], [['a', 'A/b']]])(
    'refuses %j side by side',
    (paths) => expect(read(paths)).rejects.toMatchObject({ code: 'duplicate-path' }),
  );

  it('gives any text a clean path or a clear refusal', () => {
    const piece = fc.constantFrom('/', '\\', '.', '..', ' ', 'a', 'C:', '\0', 'é', '\ud800');
    fc.assert(
      fc.property(fc.string({ unit: piece }), (written) => {
        let path;
        try {
          path = cleanPath(written);
        } catch (error) {
          return error instanceof LoadstoneError;
        }
        return cleanPath(path) === path && win32.resolve('D:/in', path).startsWith('D:\\in\\');
      }),
    );
  });

  it('drops what macOS and Windows leave behind', async () => {
    const junk = ['__MACOSX/Mod/SKSE/._a.json', 'Mod/.DS_Store', 'Mod/SKSE/._a.json', 'Mod/Thumbs.db'];
    expect(await laidOut([...junk, 'Mod/SKSE/a.json'])).toEqual(['SKSE/a.json']);
  });
});

describe('roots', () => {
  const several = ['Mod/Fast/Data/SKSE/a.json', 'Mod/Slow/SKSE/a.json'];

  it('names several and merges none', () =>
    expect(read(several)).rejects.toMatchObject({
      code: 'ambiguous-root',
      details: { roots: ['Mod/Fast/Data', 'Mod/Slow'] },
    }));

  it.each(['Mod/Fast/Data', 'mod\\fast\\', 'Fast'])('takes the one called %s', async (root) =>
    expect(await read(several, root)).toMatchObject({ root: 'Mod/Fast/Data', files: [{ path: 'SKSE/a.json' }] }),
  );

  it.each(['Medium', 'Mod'])('refuses %s, which is none of them', (root) =>
    expect(read(several, root)).rejects.toMatchObject({ code: 'unknown-root' }),
  );

  it('counts an optional folder beside the main files, and takes paths as they are under "."', async () => {
    const paths = ['Main.esp', 'Optional/Other.esp'];
    await expect(read(paths)).rejects.toMatchObject({ details: { roots: ['.', 'Optional'] } });
    expect(await laidOut(paths, '.')).toEqual(paths);
  });

  it("does not take a mod's own folder for a second root", async () => {
    const paths = ['Mod.esp', 'Mod/Interface/layout.json', 'Mod/Data/items.json'];
    expect(await laidOut(paths)).toEqual(paths);
  });

  it("does not take a framework's own folders for a second root", async () => {
    const paths = ['SKSE/Plugins/a.dll', 'PrismaUI/views/Mod/data/a.png', 'Shaders/Features/Textures/a.dds'];
    expect(await laidOut(paths)).toEqual(paths);
  });

  it('warns of a mod that was packed twice, but not of an archive among its files', async () => {
    expect((await read(['Mod.7z', 'readme.txt'])).diagnostics).toMatchObject([
      { severity: 'warning', code: 'file-inner-archive', path: 'Mod.7z' },
    ]);
    expect((await read(['Scripts/a.pex', 'Sources.zip'])).diagnostics).toEqual([]);
  });

  it('keeps a readme beside Data, and names what it leaves out', async () => {
    const { files, diagnostics } = await read(['Mod/Data/SKSE/a.json', 'Mod/readme.txt', 'Mod/Extras/b.json']);
    expect(files.map(({ path }) => path)).toEqual(['SKSE/a.json', 'readme.txt']);
    expect(diagnostics).toMatchObject([
      { severity: 'info', message: '"Mod/Data" is taken as Data, which leaves out 1 file: "Mod/Extras/b.json".' },
    ]);
  });
});

describe('what is stored', () => {
  it.each([
    ['a.json', Buffer.alloc(0), true],
    ['a.json', Buffer.alloc(10_000_000, ' '), true],
    ['a.json', Buffer.alloc(MAX_CONFIG_BYTES + 1, ' '), false],
    ['notes.unknown', Buffer.from('\ufeffcafé', 'utf16le'), true],
    ['notes.unknown', Buffer.from('café', 'latin1'), true],
    ['notes.unknown', Buffer.alloc(MAX_OTHER_TEXT_BYTES + 1, ' '), false],
    ['blob.unknown', Buffer.from([1, 2, 0, 0, 9]), false],
    ['Meshes/a.hkx', Buffer.from('<hkpackfile/>'), false],
  ])('%s, case %#', async (path, bytes, stored) => {
    const [file] = (await uploadFromInputs(uploadOf({ [path]: bytes }), {})).files;
    expect(file).toMatchObject({ sha256: sha256Of(bytes), size: bytes.length });
    expect(file.bytes && bytes.equals(file.bytes)).toBe(stored || undefined);
  });

  it('keeps only the index of a file that has an indexer', async () => {
    const { files } = await uploadFromInputs(uploadOf({ 'A.esp': 'TES4' }), {});
    const indexer = indexerFor('A.esp');
    indexer.write(Buffer.from('TES4'));
    expect(files).toEqual([{ path: 'A.esp', sha256: sha256Of('TES4'), size: 4, index: indexer.end() }]);
  });

  it('takes an asset by its hash, and a config only if its content is at hand', async () => {
    const bytes = Buffer.from('{}');
    const inputs = ['a.dds', 'a.json'].map((path) => ({ path, sha256: sha256Of(bytes).toUpperCase(), size: 2 }));
    const { files } = await uploadFromInputs(inputs, {}, new Map([[sha256Of(bytes), { bytes }]]));
    expect(files.map((file) => file.bytes)).toEqual([undefined, bytes]);
    await expect(uploadFromInputs(inputs, {})).rejects.toMatchObject({
      code: 'content-unknown',
      details: { paths: ['a.json'] },
    });
  });

  it.each([{}, { content: '', base64: '' }, { sha256: 'a'.repeat(64) }, { content: '', size: 0 }, { base64: '{}' }])(
    'refuses the input %j',
    (form) => expect(fileInputSchema.safeParse({ path: 'a', ...form }).success).toBe(false),
  );

  it('accepts many megabytes of base64', () =>
    expect(fileInputSchema.safeParse({ path: 'a', base64: 'AAAA'.repeat(10_000_000) }).success).toBe(true));
});
