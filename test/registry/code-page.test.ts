import { expect, it } from 'vitest';
import { zipOf } from '../support/archives.ts';
import { uploadOf } from '../support/files.ts';
import { buildPlugin } from '../support/plugin-builder.ts';
import { useServer } from '../support/server.ts';

const server = useServer();
const MOD = { 'Меч.esp': buildPlugin([]), 'Patch.esp': buildPlugin([], { masters: ['\xcc\xe5\xf7.esp'] }) };

async function missingIn(mod: string) {
  const pack = { mods: [{ mod, version: '1' }], plugins: ['Меч.esp', 'Patch.esp'] };
  await server.admin.put(`/packs/${mod}`).send(pack).expect(201);
  return (await server.admin.get(`/packs/${mod}/conflicts`).expect(200)).body.items;
}

it("keeps the code page of a publish, and reads its plugins' masters in it", async () => {
  const publish = (mod: string, more = {}) =>
    server.admin.put(`/mods/${mod}/versions/1`).send({ files: uploadOf(MOD), ...more });
  await publish('western').expect(201);
  await publish('russian', { codePage: 1251 }).expect(201);
  await server.admin
    .put('/mods/zipped/versions/1?codePage=1251')
    .type('application/zip')
    .send(await zipOf(MOD))
    .expect(201);
  expect(await missingIn('western')).toMatchObject([{ fix: { advice: expect.stringContaining('codePage') } }]);
  expect(await missingIn('russian')).toEqual([]);
  expect(await missingIn('zipped')).toEqual([]);

  await publish('russian', { codePage: 1251 }).expect(200);
  await publish('western', { codePage: 1251 }).expect(409);
  await publish('other', { codePage: 1 }).expect(400);
});
