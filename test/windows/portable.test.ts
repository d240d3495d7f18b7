import { execFileSync } from 'node:child_process';
import { appendFileSync, cpSync, readFileSync, statSync } from 'node:fs';
import { expect, it, vi } from 'vitest';
import { freePort } from '../../bench/process.ts';
import { folderOf, sevenZipOf, under, zipOf } from '../support/archives.ts';
import { DAF, uploadOf, type Contents } from '../support/files.ts';
import { instanceOf, presetIn } from '../support/instance.ts';
import { SAMPLE_MOD } from '../support/sample-mod.ts';
import { ADMIN_TOKEN, clientsOf } from '../support/server.ts';
import { useWine } from './wine.ts';

const PATIENTLY = { timeout: 140_000, interval: 200 };

const wine = useWine();
const put = (path: string, contents: Contents) => cpSync(folderOf(contents), wine.local(path), { recursive: true });

it('is one folder of at most 80 MB, with its licences', () => {
  expect(statSync(wine.zip).size).toBeLessThanOrEqual(80_000_000);
  const unzip = (...args: string[]) => execFileSync('unzip', args, { encoding: 'utf8', maxBuffer: 2 ** 26 });
  const names = unzip('-Z1', wine.zip).trim().split('\n');
  expect(names.filter((name) => !name.startsWith('Loadstone/'))).toEqual([]);
  expect(unzip('-p', wine.zip, 'Loadstone/licenses/Node.txt')).toContain('Node.js');
  expect(unzip('-p', wine.zip, 'Loadstone/licenses/packages.txt')).toMatch(/==== 7z-wasm .*unRAR/s);
});

it('checks a folder, a zip and a 7z, with the exit status of the command line', async () => {
  const broken = { ...SAMPLE_MOD, [`${DAF}/animData/Sip/broken.json`]: '{' };
  put('C:\\Mods', {
    ...under('Mon épée', SAMPLE_MOD),
    'good.zip': await zipOf(SAMPLE_MOD),
    'bad.7z': await sevenZipOf(broken),
  });
  const clean = { status: 0, stdout: expect.stringContaining('no problems') };
  expect(await wine.run('check', 'C:\\Mods\\Mon épée')).toMatchObject(clean);
  expect(await wine.run('check', 'C:\\Mods\\good.zip')).toMatchObject(clean);
  expect(await wine.run('check', 'C:\\Mods\\bad.7z')).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('broken.json'),
  });
  expect((await wine.run('check', 'C:\\Mods\\absent')).status).toBe(2);
});

it('installs a fix in a profile with drive letters and a path of over 260 characters', async () => {
  const instance = `C:\\Modding\\${'Far away '.repeat(10).trim()}`;
  const folder = 'Long'.repeat(40);
  const long = `mods/Second Mod/${DAF}/animData/${folder}/take.json`;
  expect(`${instance}/${long}`.length).toBeGreaterThan(260);
  cpSync(instanceOf(under('mods/Second Mod', presetIn(folder, { priority: 20 }))), wine.local(instance), {
    recursive: true,
  });
  appendFileSync(
    wine.local(`${instance}\\ModOrganizer.ini`),
    `gamePath=${`${instance}\\game`.replaceAll('\\', '/')}\r\n`,
  );
  const found = async () => JSON.parse((await wine.run('conflicts', '--mo2', instance, '--json')).stdout).items;

  const before = await found();
  expect(before).toMatchObject([
    { kind: 'preset-dead', parties: [{ path: expect.stringContaining(folder) }] },
    { kind: 'preset-tie' },
  ]);
  expect(
    (await wine.run('conflicts', '--mo2', instance, '--fix', before[1].id, '--winner', '2', '--install')).status,
  ).toBe(0);
  expect(readFileSync(wine.local(`${instance}\\profiles\\Épée\\modlist.txt`), 'utf8').split('\r\n')[1]).toMatch(
    /^\+.*fix/i,
  );
  expect((await found()).map(({ kind }) => kind)).not.toContain('preset-tie');
});

it('keeps what was published when the server is killed and started again', { timeout: 300_000 }, async () => {
  const PORT = String(await freePort());
  const env = { PORT, LOADSTONE_DATA_DIR: 'C:\\Données', LOADSTONE_ADMIN_TOKEN: ADMIN_TOKEN };
  const { admin, anonymous } = clientsOf(`http://127.0.0.1:${PORT}`);
  const serve = async () => {
    const server = wine.start(['serve'], env);
    await vi.waitFor(
      () => expect(server.printed()).toMatchObject({ stdout: expect.stringContaining('serving at') }),
      PATIENTLY,
    );
    return server;
  };

  const first = await serve();
  await admin
    .put('/mods/sip/versions/1')
    .send({ files: uploadOf(SAMPLE_MOD) })
    .expect(201);
  wine.stopAll();
  await first.exited;

  await serve();
  const request = { source: { mod: 'sip' }, variables: 'Sip/drink', duration: 'durationMs' };
  expect((await anonymous.post('/evaluate').send(request).expect(200)).body.durationMs).toBe(3200);
  await anonymous.get('/').accept('html').expect(200);
});

it('opens a profile, shows its tie, installs a fix and shows it gone', { timeout: 300_000 }, async () => {
  const instance = 'C:\\Modding\\Ma liste';
  cpSync(instanceOf(), wine.local(instance), { recursive: true });
  const started = wine.start(['open', '--no-browser', '--mo2', instance]);
  const address = await vi.waitFor(() => new URL(started.printed().stdout.trim()), PATIENTLY);
  const { anonymous, as } = clientsOf(address.origin);
  const user = as(address.hash.replace('#secret=', ''));
  const ties = async () => (await user.get('/packs/profile/conflicts?kind=preset-tie').expect(200)).body.items;

  await anonymous.get('/packs/profile/conflicts').expect(401);
  const [tie] = await ties();
  const installed = await user.post('/local/fixes').send({ id: tie.id, winner: tie.parties[1].path });
  expect(installed.ok, installed.text).toBe(true);
  expect(await ties()).toEqual([]);
});

it('serves its page when it is started with no arguments, as by a double click', async () => {
  const started = wine.start([]);
  const printed = () => Object.values(started.printed()).join('');
  const [origin] = await vi.waitUntil(() => /http:\/\/127\.0\.0\.1:\d+/.exec(printed()), PATIENTLY);
  expect((await clientsOf(origin).anonymous.get('/').accept('html').expect(200)).text).toContain('<script');
});
