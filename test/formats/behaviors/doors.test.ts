import { expect, it } from 'vitest';
import { placeOf, readMod } from '../../../src/cli/local-mod.ts';
import { layersOfPaths } from '../../../src/cli/local-pack.ts';
import { sha256Of } from '../../../src/core/files/mod-file.ts';
import { nameKindAt } from '../../../web/src/behaviors/name-places.ts';
import { folderOf } from '../../support/archives.ts';
import { uploadOf } from '../../support/files.ts';
import { animation, archive, CHARACTER, graph, ROOT_GRAPH } from '../../support/havok-builder.ts';
import { useServer } from '../../support/server.ts';
import { PRESET, VARIABLES } from './support.ts';

const server = useServer();

const WAVE = `${CHARACTER}/animations/wave.hkx`;
const FILES = {
  'Skyrim - Animations.bsa': archive({ [`${CHARACTER}/behaviors/inner.hkx`]: graph({ events: ['Packed'] }) }),
  [WAVE]: animation(1),
  [ROOT_GRAPH]: graph({ events: ['Loose'], references: ['Behaviors\\Inner.hkx'] }),
};

it('files that were published as hashes gain their indexes, under the same digest', async () => {
  const put = (files: object[]) => server.admin.put('/mods/wave/versions/1').send({ files });
  const names = async () =>
    (
      await server.anonymous
        .post('/behaviors/names')
        .send({ source: { mod: 'wave' } })
        .expect(200)
    ).body;
  const first = await put(
    Object.entries(FILES).map(([path, bytes]) => ({ path, sha256: sha256Of(bytes), size: bytes.length })),
  ).expect(201);
  expect((await names()).complete).toBe(false);
  const again = await put(uploadOf(FILES)).expect(200);
  expect(again.body).toMatchObject({ digest: first.body.digest, files: Array(3).fill({ kind: 'indexed' }) });
  expect(await names()).toMatchObject({
    complete: true,
    events: [{ name: 'Loose' }, { name: 'Packed', definedBy: [{ mod: 'wave', path: 'Skyrim - Animations.bsa' }] }],
  });
  await server.anonymous.get(`/mods/wave/versions/1/files/${ROOT_GRAPH}`).expect(404);
});

it('a check gives the same indexes with and without a digest', async () => {
  const place = placeOf(folderOf(FILES));
  const [hashed, sampled] = [await readMod(place, {}, true), await readMod(place, {}, false)].map(
    ({ upload }) => upload.files,
  );
  expect(sampled).toEqual(hashed.map((file) => ({ ...file, sha256: '' })));
  expect(sampled.every(({ index }) => index)).toBe(true);
});

it('conflicts open graphs and archives, and know animations by their paths', async () => {
  const replacer = 'meshes/OpenAnimationReplacer/M/S/actors/character/behaviors/x.hkx';
  const [{ files }] = await layersOfPaths([folderOf({ ...FILES, [replacer]: 'x' })]);
  expect(files.filter(({ index }) => !index).map(({ path }) => path)).toEqual([replacer, WAVE]);
  expect(files).toHaveLength(4);
});

it.each([
  [PRESET, '{"events": [5], "animations": ["A",\n ', 'event'],
  [PRESET, '{"animations": ["A"], "variables": [', undefined],
  [VARIABLES, '{"a{": {"value": 1},\n ', 'variable'],
  [VARIABLES, '{"a": {', undefined],
  [VARIABLES, '{"a": {"value": [', 'variable'],
  ['S/config.json', '{"graphVariable": ', 'variable'],
  ['a.psc', 'Debug.SendAnimationEvent(Game.GetPlayer(), ', 'event'],
  ['a.psc', 'actor.GetAnimationVariableBool(', 'variable'],
])('the editor knows what belongs in %s after %j', (path, before, kind) => {
  expect(nameKindAt(path, before)).toBe(kind);
});
