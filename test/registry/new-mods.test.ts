import { expect, it } from 'vitest';
import { uploadOf } from '../support/files.ts';
import { BROKEN_MOD } from '../support/sample-mod.ts';
import { modOf, notes, publish, registryWith } from './support.ts';

const { ann, bob } = await registryWith('ann', 'bob');

const newMod = (mod, contents = notes(mod), details = {}) => ({
  mod,
  version: '1',
  files: uploadOf(contents),
  ...details,
});

it('stores each mod of a batch as its own publish would', async () => {
  const contents = [modOf(100), BROKEN_MOD, { 'a.json': { item: '__formData|Batch.esp|0x800' } }];
  const details = { private: true, game: 'skyrim', description: 'Batched' };
  const mods = contents.map((files, at) => newMod(`batched-${at}`, files, details));
  const { body } = await ann.post('/mods').send({ mods, allowErrors: true }).expect(201);
  const storedAs = async (mod) => {
    const paths = ['', '/versions/1', '/versions/1/files', '/versions/1/diagnostics'];
    const texts = await Promise.all(paths.map(async (path) => (await ann.get(`/mods/${mod}${path}`).expect(200)).text));
    return texts
      .join()
      .replaceAll(mod, 'mod')
      .replace(/\d{4}-[\d:.T-]+Z/g, '');
  };
  for (const [at, files] of contents.entries()) {
    await publish(ann, `single-${at}`, '1', files, { ...details, allowErrors: true });
    expect(await storedAs(`batched-${at}`)).toBe(await storedAs(`single-${at}`));
    const { digest } = (await ann.get(`/mods/single-${at}/versions/1`)).body;
    expect(body.mods[at]).toEqual({ mod: `batched-${at}`, version: '1', digest });
  }
  await bob.get('/mods/batched-0').expect(404);
});

it('stores nothing of a batch in which one mod is refused, and names that mod', async () => {
  await publish(ann, 'there', '1', notes('there'));
  for (const [refused, code] of [
    [newMod('there'), 'mod-exists'],
    [newMod('bob.his'), 'slug-reserved'],
    [newMod('broken', BROKEN_MOD), 'config-errors'],
    [newMod('empty', {}), 'no-files'],
    [newMod('innocent'), 'invalid-request'],
  ] as const) {
    const { body } = await ann.post('/mods').send({ mods: [newMod('innocent'), refused] });
    expect(body).toMatchObject({ code, detail: expect.stringContaining(refused.mod.split('.')[0]) });
    await ann.get('/mods/innocent').expect(404);
  }
});
