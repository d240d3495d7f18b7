import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { folderOf, under } from '../support/archives.ts';
import { DAF } from '../support/files.ts';
import { instanceOf, presetIn } from '../support/instance.ts';
import { openLocally } from '../support/local.ts';
import { buildPlugin } from '../support/plugin-builder.ts';

const SECOND = `mods/Second Mod/${DAF}/animData/Second/take.json`;

const linesIn = (health, harm: string) =>
  health.sections.find((section) => section.harm === harm).entries.flatMap(({ lines }) => lines);
const kindsOf = (findings) => findings.map(({ kind }) => kind);

it('answers as a pack and a source, installs and removes a fix, and follows the disk', async () => {
  const path = instanceOf();
  const modlist = join(path, 'profiles/Épée/modlist.txt');
  const listed = readFileSync(modlist, 'utf8');
  const { client, get, health } = await openLocally({ place: { path } });
  const [{ target }] = linesIn(await health(), 'ties');
  const tie = await get(`/packs/profile/conflicts/${target.id}`);
  const source = { pack: 'profile' };
  const winnerOf = async (more = {}) =>
    (
      await client
        .post('/simulate')
        .send({ source: { ...source, ...more }, ...tie.witness })
        .expect(200)
    ).body.winner;
  expect((await get('/packs/profile/conflicts/summary')).byPair).toMatchObject([{ mod: 'First Mod', total: 1 }]);
  expect((await client.get('/packs/profile/conflicts/report.md').expect(200)).text).toContain('Second Mod');
  await client.get('/packs/other/conflicts').expect(404);
  await client.get('/packs/profile/conflicts/changes').expect(404);
  const trial = Object.entries(presetIn('Trial', { priority: 1 })).map(([path, preset]) => ({
    path,
    content: JSON.stringify(preset),
  }));
  expect(JSON.stringify(await winnerOf({ files: trial }))).toContain('Trial');

  const winner = 'Second Mod';
  await client.post('/local/fixes').send({ id: tie.id, winner, revision: 99 }).expect(409);
  mkdirSync(`${modlist}.loadstone`);
  await client.post('/local/fixes').send({ id: tie.id, winner }).expect(422);
  expect([readFileSync(modlist, 'utf8'), readdirSync(join(path, 'mods')).length]).toEqual([listed, 4]);
  rmSync(`${modlist}.loadstone`, { recursive: true });

  const { name } = (await client.post('/local/fixes').send({ id: tie.id, winner }).expect(200)).body;
  const fixed = await health(({ fixes }) => fixes.length === 1);
  expect(linesIn(fixed, 'ties')).toEqual([]);
  expect(linesIn(fixed, 'other')).toEqual([]);
  expect(fixed.fixes).toEqual([{ name, message: expect.stringContaining('Second') }]);
  expect(fixed.changes[0].mods.added).toEqual([name]);
  expect(kindsOf(fixed.changes[0].conflicts.vanished)).toEqual(['preset-tie']);
  expect(JSON.stringify(await winnerOf())).toContain('Second');

  // The author's update is hidden by the fix, which was made from the old file.
  const first = join(path, `mods/First Mod/${DAF}/animData/First/take.json`);
  for (const file of [first, join(path, SECOND)]) writeFileSync(file, readFileSync(file, 'utf8').replace('10', '12'));
  await health(({ changes }) => changes.some(({ conflicts }) => kindsOf(conflicts.appeared).includes('stale-fix')));

  await client.delete('/local/fixes/First%20Mod').expect(404);
  await client.delete(`/local/fixes/${name}`).expect(200);
  expect([readFileSync(modlist, 'utf8'), existsSync(join(path, 'mods', name))]).toEqual([listed, false]);
  expect(linesIn(await health(({ fixes }) => fixes.length === 0), 'ties')).toHaveLength(1);

  writeFileSync(modlist, listed.replace('-Disabled', '+Disabled').replace('+First', '-First'));
  const { changes } = await health(({ changes }) => changes[0].mods.added.includes('Disabled'));
  expect(changes[0].mods).toEqual({ added: ['Disabled'], removed: ['First Mod'], changed: [] });

  renameSync(modlist, `${modlist}.away`);
  const failure = () => expect.poll(async () => (await get('/local/status')).failure, { timeout: 60_000 });
  await failure().toContain('modlist.txt');
  await client.get('/packs/profile/conflicts').expect(200);
  renameSync(`${modlist}.away`, modlist);
  await failure().toBeNull();
});

it('keeps a review for the next start, until a file of the finding changes', async () => {
  const settings = { place: { path: instanceOf() }, stateFolder: folderOf({}) };
  const first = await openLocally(settings);
  const url = `/packs/profile/conflicts/${linesIn(await first.health(), 'ties')[0].target.id}`;
  await first.client.put(`${url}/review`).send({ note: 'Either will do' }).expect(200);
  expect(linesIn(await first.health(({ accepted }) => accepted === 1), 'ties')).toEqual([]);
  await first.app.close();

  const { get, health } = await openLocally(settings);
  expect((await get(url)).review.note).toBe('Either will do');
  const file = join(settings.place.path, SECOND);
  writeFileSync(file, `${readFileSync(file, 'utf8')}\n`);
  expect(linesIn(await health(({ changes }) => changes.length > 0), 'ties')).toHaveLength(1);
  expect((await get(url)).outdatedReview.note).toBe('Either will do');
});

it("offers the usual instances and the folders picked before, and opens Vortex's Data folder", async () => {
  const home = folderOf({
    'ModOrganizer/Skyrim SE/ModOrganizer.ini': '[General]\nselected_profile=@ByteArray(Main)\n',
    'ModOrganizer/Skyrim SE/profiles/Main/modlist.txt': '#',
    'Skyrim Special Edition/Plugins.txt': '*Patch.esp\n',
  });
  vi.stubEnv('LOCALAPPDATA', home);
  onTestFinished(() => void vi.unstubAllEnvs());
  const deployed = { A: presetIn('A', { keywords: ['MyKeyword'] }), B: presetIn('B') };
  const files = Object.entries(deployed).map(([source, preset]) => ({ source, relPath: Object.keys(preset)[0] }));
  const game = folderOf({
    'SkyrimSE.exe': '',
    ...under('Data', {
      ...deployed.A,
      ...deployed.B,
      'Skyrim.esm': buildPlugin([]),
      'Patch.esp': buildPlugin([], { masters: ['Absent.esm'] }),
      'vortex.deployment.json': { files },
    }),
  });
  const stateFolder = folderOf({});
  const { client, get, health } = await openLocally({ stateFolder });
  expect(await get('/local/choices')).toMatchObject({ recent: [], usual: [{ name: 'Skyrim SE', selected: 'Main' }] });
  await client.get('/packs/profile/conflicts').expect(404);
  for (const path of [join(home, 'nothing'), folderOf({})]) await client.post('/local/list').send({ path }).expect(422);
  expect(await get(`/local/folders?path=${encodeURIComponent(game)}`)).toMatchObject({
    folders: [{ name: 'Data' }],
    choice: { profiles: null, game: 'Skyrim Special Edition' },
  });

  await client
    .post('/local/list')
    .send({ path: ` "${game}"` })
    .expect(200);
  const found = await health();
  expect(found.warnings).toEqual([]);
  expect(linesIn(found, 'stops')).toMatchObject([{ message: expect.stringContaining('Absent.esm'), certain: true }]);
  expect((await get('/local/mods')).mods.map(({ mod }) => mod)).toEqual(['Game Data', 'A', 'B']);
  expect((await get('/uses?pack=profile&kind=form&name=MyKeyword')).items).toMatchObject([{ mod: 'A' }]);
  const [{ target }] = linesIn(found, 'ties');
  expect((await client.post('/local/fixes').send({ id: target.id, winner: 'A' }).expect(422)).body.code).toBe('no-fix');

  const next = await openLocally({ stateFolder });
  expect((await next.get('/local/choices')).recent).toMatchObject([{ path: join(game, 'Data'), failure: null }]);
  rmSync(game, { recursive: true });
  expect((await next.get('/local/choices')).recent).toMatchObject([{ failure: expect.stringContaining('no such') }]);
});
