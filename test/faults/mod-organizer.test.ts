// Apart from the suite, since its stand-in for Mod Organizer would stop every other test from installing a fix.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { useCli } from '../support/cli.ts';
import { instanceOf } from '../support/instance.ts';
import { openLocally } from '../support/local.ts';

const cli = useCli();

async function whileModOrganizerRuns(work: () => Promise<void>) {
  const child = spawn(process.execPath, ['-e', 'process.stdin.resume()'], { argv0: 'C:\\MO2\\ModOrganizer.exe' });
  onTestFinished(() => void child.kill());
  await once(child, 'spawn');
  await work();
  child.kill();
  await once(child, 'exit');
}

it('neither installs nor removes a fix while Mod Organizer runs', async () => {
  const path = instanceOf();
  const stateOf = () => [
    readFileSync(join(path, 'profiles/Épée/modlist.txt'), 'utf8'),
    readdirSync(join(path, 'mods')),
  ];
  const { client, get } = await openLocally({ place: { path } });
  const [{ id }] = (await get('/packs/profile/conflicts?kind=preset-tie')).items;
  const fix = { id, winner: 'First Mod' };
  await get(`/packs/profile/conflicts/${id}/fix?winner=First%20Mod`);

  const before = stateOf();
  await whileModOrganizerRuns(async () => {
    expect((await client.post('/local/fixes').send(fix).expect(409)).body.code).toBe('mod-organizer-running');
    expect(await cli.run(['conflicts', '--mo2', path, '--fix', id, '--winner', '1', '--install'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('Close Mod Organizer'),
    });
  });
  expect(stateOf()).toEqual(before);

  const { name } = (await client.post('/local/fixes').send(fix).expect(200)).body;
  const installed = stateOf();
  await whileModOrganizerRuns(async () => void (await client.delete(`/local/fixes/${name}`).expect(409)));
  expect(stateOf()).toEqual(installed);
});
