import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { request } from 'node:http';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { MAX_ARCHIVE_BYTES, MAX_CONFIG_BYTES } from '../../src/core/files/limits.ts';
import { digestOf } from '../../src/core/files/digest.ts';
import { folderOf, rarOf, sevenZipOf, under, zipOf } from '../support/archives.ts';
import { bytesOf, DAF, filesOf, uploadOf } from '../support/files.ts';
import { moduleConfig, option, step } from '../support/fomod.ts';
import { buildPlugin } from '../support/plugin-builder.ts';
import { BROKEN_MOD, PRESET, SAMPLE_INSTALLER, SAMPLE_MOD, VARIABLES } from '../support/sample-mod.ts';
import { useServer } from '../support/server.ts';

const server = useServer();
const post = (query = '') => server.anonymous.post(`/validate${query}`);
const check = async (contents, more = {}) =>
  (
    await post()
      .send({ files: uploadOf(contents), ...more })
      .expect(200)
  ).body;
const CLEAN = { valid: true, diagnostics: [], resolved: { digest: digestOf(filesOf(SAMPLE_MOD)) } };

describe('JSON', () => {
  it('checks a patch over what it requires, which the caller must be able to read', async () => {
    const base = { files: uploadOf({ ...SAMPLE_MOD, 'SKSE/Plugins/Broken.json': '{' }), allowErrors: true };
    await server.admin.put('/mods/base/versions/1').send(base).expect(201);
    const patch = { [PRESET]: SAMPLE_MOD[PRESET] };
    const requires = [{ mod: 'base', version: '1' }];
    expect((await check(patch)).valid).toBe(false);
    expect(await check(patch, { requires })).toMatchObject({ valid: true, diagnostics: [] });
    await post().send({ mod: 'base', requires }).expect(400);
    await server.admin.patch('/mods/base').send({ private: true }).expect(200);
    await post()
      .send({ files: uploadOf(patch), requires })
      .expect(404);
  });

  it('takes a source, wrapped or bare', async () => {
    const files = uploadOf(SAMPLE_MOD);
    expect((await post().send({ files })).body).toMatchObject(CLEAN);
    expect((await post().send({ source: { files } })).body).toMatchObject(CLEAN);
    await post().send({ source: { files }, files }).expect(400);
    await post().send({}).expect(400);
  });

  it('checks a stored mod, and unsaved files over it', async () => {
    await server.admin
      .put('/mods/sip/versions/1')
      .send({ files: uploadOf(SAMPLE_MOD) })
      .expect(201);
    expect((await post().send({ mod: 'sip' })).body).toMatchObject({ ...CLEAN, resolved: { version: '1' } });
    expect(await check({ [PRESET]: SAMPLE_MOD[PRESET] }, { mod: 'sip' })).toMatchObject(CLEAN);
    expect(await check({ [PRESET]: '{' }, { mod: 'sip' })).toMatchObject({ valid: false, resolved: { mod: 'sip' } });
  });

  it('checks names against a declared behaviour', async () => {
    const { diagnostics } = await check(SAMPLE_MOD, { behavior: { animationEvents: ['Drank'] } });
    expect(diagnostics).toMatchObject([{ path: PRESET, message: expect.stringContaining('"Drink"') }]);
  });

  it('names a config that is not text, or is too large', async () => {
    const large = { path: 'large.json', sha256: 'a'.repeat(64), size: MAX_CONFIG_BYTES + 1 };
    const files = [large, ...uploadOf({ 'zeros.lua': Buffer.alloc(9) })];
    expect((await post().send({ files })).body.diagnostics).toEqual(
      expect.arrayContaining([
        expect.objectContaining({ code: 'file-too-large', path: 'large.json', severity: 'error' }),
        expect.objectContaining({ code: 'file-not-text', path: 'zeros.lua' }),
      ]),
    );
  });

  it('cuts a very long list short, and keeps the errors', async () => {
    const noisy = {
      events: [5],
      animations: ['A'],
      ...Object.fromEntries(Array.from({ length: 100 }, (_, key) => [`k${key}`, 1])),
    };
    const presets = Array.from({ length: 101 }, (_, index) => [
      `${DAF}/animData/A/${index}.json`,
      { ...noisy, priority: index },
    ]);
    const { diagnostics, omitted } = await check({ ...Object.fromEntries(presets), [PRESET]: '{' });
    expect(diagnostics).toHaveLength(10_000);
    expect(diagnostics.at(-1)).toMatchObject({ severity: 'error', path: PRESET });
    expect(omitted).toBeGreaterThan(100);
  });

  it('is in GraphQL too', async () => {
    const query =
      'query ($files: [FileInput!]) { validate(source: {files: $files}) { valid diagnostics { severity path } } }';
    expect((await server.graphql(query, { files: uploadOf(BROKEN_MOD) })).data.validate).toMatchObject({
      valid: false,
      diagnostics: expect.arrayContaining([{ severity: 'ERROR', path: PRESET }]),
    });
  });
});

describe('archives', () => {
  it.each([
    ['application/zip', zipOf],
    ['application/zip', (contents) => sevenZipOf(contents, '-t7z')],
    ['application/x-www-form-urlencoded', rarOf],
  ])('are known by their bytes, sent as %s', async (type, pack) => {
    const archive = await pack(under('Sip 1.0/Data', SAMPLE_MOD));
    const sent = await fetch(`${server.url}/validate`, {
      method: 'POST',
      headers: { 'content-type': type },
      body: archive,
    });
    expect(await sent.json()).toMatchObject({ ...CLEAN, root: 'Sip 1.0/Data' });
    expect((await post().attach('file', archive, 'download')).body).toMatchObject(CLEAN);
  });

  it('can be a dropped folder, with assets by their hash', async () => {
    const form = new FormData();
    const [preset, variables, { bytes, ...asset }] = filesOf(under('Síp', SAMPLE_MOD));
    for (const file of [preset, variables]) form.append('file', new Blob([file.bytes]), file.path);
    form.append('assets', JSON.stringify([asset]));
    const sent = await fetch(`${server.url}/validate`, { method: 'POST', body: form });
    expect(await sent.json()).toMatchObject({ ...CLEAN, root: 'Síp' });
  });

  it('let the uploader choose among several roots', async () => {
    const zip = await zipOf({ ...under('A', SAMPLE_MOD), ...under('B', BROKEN_MOD) });
    expect((await post().type('zip').send(zip).expect(422)).body).toMatchObject({
      code: 'ambiguous-root',
      roots: ['A', 'B'],
    });
    expect((await post('?root=A').type('zip').send(zip)).body).toMatchObject(CLEAN);
    expect((await post().attach('file', zip, 'm.zip').field('root', 'B')).body.valid).toBe(false);
  });

  it('come back as files that can be sent again, with nothing lost', async () => {
    const mod = { ...SAMPLE_MOD, 'notes.txt': Buffer.from('\ufeffé', 'utf16le'), 'Sip.esp': buildPlugin([]) };
    const { body } = await post('?includeFiles=true')
      .type('zip')
      .send(await zipOf(mod));
    expect(body.files.map(({ kind }) => kind)).toEqual(['text', 'text', 'asset', 'text', 'indexed']);
    expect(body.files[3].content).toBe('é');
    const files = body.files.map(({ path, base64, content, sha256, size }) =>
      base64 ? { path, base64 } : content ? { path, content } : { path, sha256, size },
    );
    const again = (await post().send({ files, root: '.', includeFiles: true })).body;
    expect(again.resolved).toEqual(body.resolved);
    expect(again.files[4].kind).toBe('indexed');
  });

  it('are refused by name when they are something else', async () => {
    const codeOf = async (sent) => (await sent).body.code;
    expect(await codeOf(post().type('zip').send(Buffer.from('<html>')))).toBe('archive-unreadable');
    expect(
      await codeOf(
        post()
          .type('zip')
          .send(await zipOf({})),
      ),
    ).toBe('no-files');
    expect(await codeOf(post().type('form').send('{"files": []}'))).toBe('unsupported-media-type');
    expect(await codeOf(post().field('root', '.'))).toBe('no-files');
    expect(await codeOf(post().attach('a', bytesOf('x'), 'a.zip').attach('b', bytesOf('x'), 'b.zip'))).toBe(
      'invalid-request',
    );
    expect(await codeOf(post().attach('a', bytesOf('{}'), 'a.json').field('colour', 'red'))).toBe('invalid-request');
    const cut = '--x\r\nContent-Disposition: form-data; name="a"; filename="a.zip"\r\n\r\nPK';
    expect(await codeOf(post().type('multipart/form-data; boundary=x').send(cut))).toBe('invalid-request');
    expect(await codeOf(post().type('multipart/form-data').send(cut))).toBe('invalid-request');
  });

  const startSending = (headers) => {
    const sending = request(`${server.url}/validate`, { method: 'POST', headers }).on('error', () => {});
    sending.write('--x\r\nContent-Disposition: form-data; name="a"; filename="a.zip"\r\n\r\nPK'.padEnd(5000));
    onTestFinished(() => void sending.destroy());
    return sending;
  };

  it('are refused by their declared size, before they arrive', async () => {
    const sending = startSending({ 'content-type': 'application/zip', 'content-length': MAX_ARCHIVE_BYTES + 1 });
    expect((await once(sending, 'response'))[0].statusCode).toBe(413);
  });

  it.each(['application/zip', 'multipart/form-data; boundary=x'])(
    'leave no temporary file when a %s client leaves',
    async (type) => {
      const folder = folderOf();
      vi.stubEnv(process.platform === 'win32' ? 'TEMP' : 'TMPDIR', folder);
      onTestFinished(() => void vi.unstubAllEnvs());
      const spools = () => readdirSync(folder).filter((name) => name.startsWith('loadstone-upload'));
      const sending = startSending({ 'content-type': type });
      await expect.poll(spools, { timeout: 30_000 }).toHaveLength(1);
      sending.destroy();
      await expect.poll(spools, { timeout: 30_000 }).toEqual([]);
      await post()
        .type('zip')
        .send(await zipOf(SAMPLE_MOD))
        .expect(200);
      expect(spools()).toEqual([]);
    },
  );
});

describe('an installer', () => {
  it('is checked with each option, and says which one is at fault', async () => {
    const { body } = await post()
      .type('zip')
      .send(await zipOf(SAMPLE_INSTALLER));
    expect(body).toMatchObject({ valid: false, installer: { selected: ['Speed/Pick/Fast'] } });
    expect(body.diagnostics).toMatchObject([
      {
        path: PRESET,
        origin: `Slow/${PRESET}`,
        options: ['Speed/Pick/Slow'],
        message: expect.stringMatching(/^With "Speed\/Pick\/Slow": /),
      },
    ]);
  });

  it('gets no warning for a core file that only an option uses', async () => {
    const config = moduleConfig([step('S', 'SelectAny', [option('Fast')])]);
    const mod = { ...SAMPLE_INSTALLER, 'fomod/ModuleConfig.xml': config };
    expect((await check({ [VARIABLES]: SAMPLE_MOD[VARIABLES] })).diagnostics).not.toEqual([]);
    expect((await check(mod)).diagnostics).toMatchObject([{ code: 'fomod-never-installed', path: `Slow/${PRESET}` }]);
  });

  it('may not lean on an option that can be left out', async () => {
    const config = moduleConfig([step('S', 'SelectAny', [option('Extra', { type: 'Recommended' })])]);
    const { diagnostics } = await check({
      'fomod/ModuleConfig.xml': config,
      [`Core/${PRESET}`]: SAMPLE_MOD[PRESET],
      [`Extra/${DAF}/varData/Sip/drink.json`]: SAMPLE_MOD[VARIABLES],
    });
    expect(diagnostics).toMatchObject([
      { severity: 'error', options: [], message: expect.stringMatching(/^With no optional part: /) },
    ]);
  });

  it('has its choice recorded on the version', async () => {
    const url = '/mods/installer/versions/1';
    await server.admin
      .put(`${url}?select=Slow&allowErrors=true`)
      .type('zip')
      .send(await zipOf(SAMPLE_INSTALLER))
      .expect(201);
    expect((await server.anonymous.get(url)).body.selected).toEqual(['Speed/Pick/Slow']);
  });
});
