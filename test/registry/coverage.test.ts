import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { zipOf } from '../support/archives.ts';
import { uploadOf } from '../support/files.ts';
import { useServer } from '../support/server.ts';
import { failure, importInto, modOf, pins, publish, put } from './support.ts';

const server = useServer();

/** Release 0.1.0 published these as 1.0 from a list and as 2.0 from a zip, and then wrote the export. */
const DOTTED = {
  'Data/SKSE/Plugins/Camp/a.json': '{}',
  'Data/.vscode/settings.json': '{ // a note\n}',
  '.gitignore': '*.bak',
};

it('takes an upload again that was published with its dot files', async () => {
  await importInto(server, readFileSync(new URL('../fixtures/export-with-dot-files.gz', import.meta.url)));
  const { admin } = server;
  const repeated = {
    created: false,
    digest: 'v1:572616fa3c9a1f8c7201803b2fe58cf3eb5b2e703d4bcd5ede0f4d9963c42da5',
    files: { length: 3 },
    diagnostics: [],
  };
  expect((await put(admin, 'dotted', '1.0', DOTTED).expect(200)).body).toMatchObject(repeated);
  const zip = await zipOf(DOTTED);
  const again = await admin.put('/mods/dotted/versions/2.0').type('application/zip').send(zip).expect(200);
  expect(again.body).toMatchObject(repeated);
  const changed = { ...DOTTED, 'Data/SKSE/Plugins/Camp/a.json': '[]' };
  expect(await failure(put(admin, 'dotted', '1.0', changed))).toBe('409 version-exists');
  expect((await publish(admin, 'dotted', '3.0', DOTTED)).files).toMatchObject([{ path: 'SKSE/Plugins/Camp/a.json' }]);
});

it('says what was checked on a publish and in GraphQL, and which files uses cannot see into', async () => {
  const { admin } = server;
  const mod = { ...modOf(1), 'A_SWAP.ini': 'Shiny|Dull', 'a.json': '[,]', 'loadstone.json': { ignore: [{}] } };
  const told = {
    coverage: { checked: [{ format: 'daf', files: 2 }], unchecked: [{ path: 'A_SWAP.ini' }, { path: 'a.json' }] },
    ignored: 1,
  };
  expect(await publish(admin, 'swap', '1', mod)).toMatchObject({ ...told, diagnostics: [] });
  expect((await admin.get('/mods/swap/versions/1')).body.warnings).toBe(0);
  const query = `query ($files: [FileInput!]) {
    validate(source: {files: $files}) { ignored coverage { checked { format files } unchecked { path } } } }`;
  expect(await server.graphql(query, { files: uploadOf(mod) })).toEqual({ data: { validate: told } });

  await admin
    .put('/packs/list')
    .send({ mods: pins('swap') })
    .expect(201);
  const uses = async (more: string) => (await admin.get(`/uses?kind=form&${more}`).expect(200)).body;
  const unread = { mod: 'swap', version: '1', path: 'A_SWAP.ini' };
  expect(await uses('name=Shiny&pack=list')).toMatchObject({ items: [], complete: false, unread: [unread] });
  expect(await uses('name=Rusty&pack=list')).toMatchObject({ complete: true, unread: [] });
  expect(await uses('name=Shiny')).toMatchObject({ complete: false, unread: expect.arrayContaining([unread]) });
});
