import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { digestOf } from '../../src/core/files/digest.ts';
import { folderOf, under, zipOf } from '../support/archives.ts';
import { useCli } from '../support/cli.ts';
import { bytesOf, filesOf, uploadOf } from '../support/files.ts';
import { instanceOf } from '../support/instance.ts';
import { buildPlugin } from '../support/plugin-builder.ts';
import { BROKEN_MOD, PRESET, SAMPLE_INSTALLER, SAMPLE_MOD } from '../support/sample-mod.ts';
import { ADMIN_TOKEN, useServer } from '../support/server.ts';

const cli = useCli();
const server = useServer();
const run = (args: string[], { token = ADMIN_TOKEN, cwd = undefined } = {}) =>
  cli.run(args, { cwd, env: { LOADSTONE_URL: `${server.url}/`, LOADSTONE_TOKEN: token } });

it.each([
  [['check'], '/validate', (source) => source],
  [
    ['eval', 'Sip/drink', '--trace'],
    '/evaluate',
    (source) => ({ source, variables: 'Sip/drink', snapshot: {}, trace: true }),
  ],
  [['simulate', '--event', '5'], '/simulate', (source) => ({ source, event: 5, snapshot: {} })],
])('prints for %j what the server answers', async ([command, ...args], url, bodyOf) => {
  const mod = command === 'check' ? BROKEN_MOD : SAMPLE_MOD;
  const { body } = await server.anonymous
    .post(url)
    .send(bodyOf({ files: uploadOf(mod) }))
    .expect(200);
  expect((await run([command, folderOf(mod), ...args, '--json'])).json()).toEqual(body);
});

it('prints for solve what the server answers', async () => {
  const mod = { 'a.json': { a: [1] } };
  const { body } = await server.anonymous
    .post('/solve')
    .send({ source: { files: uploadOf(mod) }, document: 'a.json', path: '.a' });
  expect((await run(['solve', 'a.json', '.a', '--json'], { cwd: folderOf(mod) })).json()).toEqual(body);
});

it('publishes a folder or an archive, and pulls the same bytes back', async () => {
  const cwd = folderOf({
    ...under('mod/Data', SAMPLE_MOD),
    'mod/.env': 'SECRET=1',
    'mod/Data/.env': 'SECRET=2',
    'mod/meta.ini': 'installationFile=C:/Users/Me/Downloads/Sip.zip',
    'mod/Data/SKSE/old.mohidden/a.json': '{}',
    'mod.zip': await zipOf(SAMPLE_MOD),
  });
  const to = ['--mod', 'sip', '--version', '1.0 β/2', '--description', '[1]', '--game', 'skyrim'];
  expect((await run(['publish', 'mod', ...to], { cwd })).stdout).toMatch(
    /^Checked 2 files: no problems.\nPublished sip 1.0 β\/2 \(3 files\)/,
  );
  expect((await run(['publish', 'mod.zip', ...to, '--json'], { cwd })).json()).toMatchObject({
    created: false,
    digest: digestOf(filesOf(SAMPLE_MOD)),
  });

  expect(await run(['pull', 'sip'], { cwd, token: '' })).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Left out: 1 asset'),
  });
  expect(readFileSync(join(cwd, 'sip', PRESET))).toEqual(bytesOf(SAMPLE_MOD[PRESET]));
  writeFileSync(join(cwd, 'sip', PRESET), 'my edit');
  expect(await run(['pull', 'sip'], { cwd })).toMatchObject({ status: 2, stderr: expect.stringContaining('--force') });
  expect(readFileSync(join(cwd, 'sip', PRESET), 'utf8')).toBe('my edit');
  expect((await run(['pull', 'sip@1.0 β/2', '--force'], { cwd })).status).toBe(0);
});

it('names the file that it cannot write and the cause, and undoes the others', async () => {
  const files = uploadOf({ 'a.txt': 'new', 'b/c.txt': 'new', 'd/e.txt': 'new' });
  await server.admin.put('/mods/blocked/versions/1').send({ files }).expect(201);
  const cwd = folderOf({ 'out/a.txt': 'old', 'out/d': 'a file', 'taken.zip/inside': '' });

  expect(await run(['pull', 'blocked', '--out', 'out', '--force'], { cwd })).toMatchObject({
    status: 2,
    stderr: `error: Cannot write ${join('out/d/e.txt')}: there is a file where its path needs a folder.\n`,
  });
  expect(readdirSync(join(cwd, 'out')).sort()).toEqual(['a.txt', 'd']);
  expect(readFileSync(join(cwd, 'out/a.txt'), 'utf8')).toBe('old');
  expect((await run(['pull', 'blocked', '--out', 'taken.zip', '--json'], { cwd })).json()).toMatchObject({
    code: 'output-unwritable',
    detail: 'Cannot write taken.zip: a folder has that name.',
  });
});

it.each([
  [502, 'gets no answer from the registry'],
  [413, 'larger than the proxy there lets through'],
])("explains a proxy's own %i", async (status, cause) => {
  const proxy = createServer((_request, response) => response.writeHead(status).end('<html>'));
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void proxy.close());
  const env = { LOADSTONE_URL: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}` };
  expect((await cli.run(['pull', 'sip'], { env })).stderr).toContain(cause);
});

it('streams a folder that is too large for JSON', async () => {
  const mod = { ...SAMPLE_MOD, "SKSE/it's (é) 100%.txt": 'x'.repeat(25 * 1024 * 1024), 'Big.esp': buildPlugin([]) };
  const { digest, files } = (
    await run(['publish', folderOf(mod), '--mod', 'big', '--version', '1', '--private', '--json'])
  ).json();
  expect(digest).toBe(digestOf(filesOf(mod)));
  expect(files).toContainEqual(expect.objectContaining({ path: 'Big.esp', kind: 'indexed' }));
  await server.anonymous.get('/mods/big').expect(404);
});

it("shows a refusal's errors in their files, and passes on the installer's choice", async () => {
  const args = ['publish', folderOf(SAMPLE_INSTALLER), '--mod', 'choice', '--version', '1', '--select', 'Slow'];
  expect(await run(args)).toMatchObject({ status: 1, stderr: expect.stringContaining('2 |     "events": [5]') });
  expect((await run([...args, '--allow-errors'])).stdout).toContain('installed with Speed/Pick/Slow.');
});

it('names a missing or wrong token', async () => {
  const args = ['publish', 'mod.zip', '--mod', 'a', '--version', '1'];
  const cwd = folderOf({ 'mod.zip': await zipOf({ 'a.dds': Buffer.alloc(20_000_000) }, { compress: false }) });
  for (const token of ['', 'wrong']) {
    expect(await run(args, { cwd, token })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('Set LOADSTONE_TOKEN'),
    });
  }
});

it('offers a slug for a name that is none', async () =>
  expect(await run(['publish', folderOf(SAMPLE_MOD), '--mod', "Bob's Épée", '--version', '1'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('such as --mod bobs-epee'),
  }));

it('makes, lists and revokes tokens', async () => {
  const token = (await run(['token', 'create', '--new-account', 'author'])).stdout.trim();
  const second = (await run(['token', 'create', '--label', 'ci', '--json'], { token })).json();
  expect((await run(['token'], { token })).stdout).toMatch(new RegExp(`${second.id} .* ci\n`));
  await run(['token', 'revoke', String(second.id)], { token });
  await server.as(second.token).get('/me').expect(401);
  const [last] = (await run(['token', '--json'], { token })).json().items;
  expect((await run(['token', 'revoke', String(last.id)], { token })).stderr).toContain('last token of author');
});

it("imports a profile privately, under the curator's slugs, and then only what is new", async () => {
  const { token } = (await server.admin.post('/accounts').send({ name: 'curator' })).body;
  await server
    .as(token)
    .put('/mods/curator.second-mod/versions/1')
    .send({ files: uploadOf(SAMPLE_MOD) })
    .expect(201);
  const instance = instanceOf();
  const importIt = async () => (await run(['pack', 'import', '--mo2', instance, '--json'], { token })).json();

  const first = await importIt();
  expect(first).toMatchObject({ pack: 'curator.epee', revision: 1, uploaded: 4 });
  expect(first.mods.slice(1, 3)).toEqual([
    { mod: 'curator.first-mod', version: expect.stringMatching(/^1\.2-/) },
    { mod: expect.stringMatching(/^curator\.second-mod-\w+$/), version: expect.any(String) },
  ]);
  await server.anonymous.get('/packs/curator.epee').expect(404);
  await server.anonymous.get('/mods/curator.first-mod').expect(404);
  expect((await server.anonymous.get('/mods/curator.second-mod')).body.latestVersion).toBe('1');
  expect((await server.as(token).get('/packs/curator.epee/conflicts')).body.items).toMatchObject([
    { kind: 'preset-tie' },
  ]);

  expect(await importIt()).toMatchObject({ revision: 1, created: false, uploaded: 0 });
  writeFileSync(join(instance, 'overwrite/SKSE/Plugins/settings.json'), '{"a": 1}');
  expect(await importIt()).toMatchObject({ revision: 2, uploaded: 1 });
  const renamed = await run(['pack', 'import', instance, '--pack', 'My List', '--json'], { token });
  expect(renamed.json()).toMatchObject({ pack: 'curator.my-list', uploaded: 0 });

  await server.admin.post('/mods/curator.first-mod/takedown').send({ reason: 'Asked' }).expect(200);
  expect(await importIt()).toMatchObject({ revision: 3, uploaded: 0, takenDown: ['First Mod'] });
  await server.as(token).get('/packs/curator.epee/conflicts').expect(200);

  await server.admin
    .put('/mods/extra/versions/1')
    .send({ files: uploadOf(SAMPLE_MOD) })
    .expect(201);
  await server
    .as(token)
    .put('/packs/curator.epee')
    .send({ mods: [{ mod: 'extra' }] })
    .expect(201);
  expect((await run(['pack', 'import', instance], { token })).stderr).toContain('no longer in the pack: extra');
});

it('imports more mods than one request takes, in their order, around one whose slug was taken down', async () => {
  const { token } = (await server.admin.post('/accounts').send({ name: 'hoarder' }).expect(201)).body;
  const names = Array.from({ length: 205 }, (_, at) => `m${at}`);
  await server
    .as(token)
    .put('/mods/hoarder.m203/versions/1')
    .send({ files: uploadOf(SAMPLE_MOD) })
    .expect(201);
  await server.admin.post('/mods/hoarder.m203/takedown').send({ reason: 'Asked for' }).expect(200);
  const instance = instanceOf({
    'profiles/Default/modlist.txt': names
      .map((name) => `+${name}\n`)
      .reverse()
      .join(''),
    ...Object.fromEntries(names.map((name) => [`mods/${name}/${name}.ini`, name])),
  });
  const { mods, uploaded, takenDown } = (
    await run(['pack', 'import', instance, '--profile', 'Default', '--json'], { token })
  ).json();
  const stored = ['game-data', ...names.filter((name) => name !== 'm203'), 'overwrite'];
  expect(mods.map(({ mod }) => mod)).toEqual(stored.map((name) => `hoarder.${name}`));
  expect({ uploaded, takenDown }).toEqual({ uploaded: stored.length, takenDown: ['m203'] });
});
