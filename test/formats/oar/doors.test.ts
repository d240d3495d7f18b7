import { describe, expect, it } from 'vitest';
import { folderOf } from '../../support/archives.ts';
import { useCli } from '../../support/cli.ts';
import { uploadOf } from '../../support/files.ts';
import { useServer } from '../../support/server.ts';
import { ANIMATION, darFolder, is, OAR, submod } from './submods.ts';

const FILES = { ...submod('Sneak', 9, [is('IsSneaking')]), ...darFolder(5, 'IsFemale()') };
const snapshot = { actor: { sneaking: false, female: true } };

describe('the server', () => {
  const server = useServer();

  it('answers alike with and without a worker, and in GraphQL', async () => {
    const request = { source: { files: uploadOf(FILES) }, animation: ANIMATION, snapshot };
    const ask = async (more) =>
      (
        await server.anonymous
          .post('/oar/resolve')
          .send({ ...request, ...more })
          .expect(200)
      ).body;
    const [plain, traced] = [await ask({}), await ask({ trace: true })];
    expect(plain).toMatchObject({ status: 'ok', winner: { priority: 5 } });
    expect(traced).toMatchObject(plain);
    const query = `query ($source: SourceInput!, $animation: String!, $snapshot: SnapshotInput) {
      resolveAnimation(source: $source, animation: $animation, snapshot: $snapshot) { status candidates { outcome } }
      animationFacts(source: $source, animation: $animation) { snapshot facts { label choices { value } } }
    }`;
    const { body } = await server.anonymous.post('/graphql').send({ query, variables: request }).expect(200);
    expect(body.data).toMatchObject({
      resolveAnimation: { status: 'OK', candidates: [{ outcome: 'FAILED' }, { outcome: 'WON' }] },
      animationFacts: { snapshot: { actor: { sneaking: false, female: false } } },
    });
  });
});

describe('loadstone resolve', () => {
  const { run } = useCli();

  it('resolves in a mod, with a snapshot', async () => {
    const { status, stdout } = await run(['resolve', folderOf(FILES), ANIMATION, '--snapshot', '-', '--trace'], {
      input: JSON.stringify(snapshot),
    });
    expect(status).toBe(0);
    expect(stdout).toContain('_CustomConditions/5/a.hkx plays.');
    expect(stdout).toContain('IsSneaking fails (line 6 of config.json).');
  });

  it('resolves in a profile, and says what is missing', async () => {
    const within = (mod, files) => Object.entries(files).map(([path, content]) => [`mods/${mod}/${path}`, content]);
    const instance = folderOf({
      'ModOrganizer.ini': '[General]\nselected_profile=Default\n',
      'profiles/Default/modlist.txt': '+Tweak\n+Idles\n',
      ...Object.fromEntries([
        ...within('Idles', FILES),
        ...within('Tweak', { [`${OAR}/M/Sneak/user.json`]: { priority: 1 } }),
      ]),
    });
    const { status, json } = await run(['resolve', '--mo2', instance, ANIMATION, '--json']);
    expect(status).toBe(1);
    expect(json()).toMatchObject({
      status: 'incomplete',
      candidates: [{ mod: 'Idles' }, { mod: 'Tweak', priority: 1 }],
      missing: [{ pointer: '/actor/female' }],
    });
  });
});
