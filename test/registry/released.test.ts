// One small registry, as release 0.1.0 exported it and as it lay in that release's database.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { expect, it, onTestFinished } from 'vitest';
import { openDurablePglite } from '../../src/server/database/durable-pglite.ts';
import { queryServer, scratchDatabase } from '../support/database.ts';
import { startServer, type TestServer } from '../support/server.ts';
import { bytesAt, evaluate, exportOf, failure, importInto, notes, pins, publish } from './support.ts';

const EXPORT = readFileSync(new URL('../fixtures/export-v1.gz', import.meta.url));
const DUMP = readFileSync(new URL('../fixtures/database-0.1.0.sql', import.meta.url), 'utf8');

/** Without the header and the checksum, and without the columns of later formats where they hold nothing. */
const rowsOf = (bytes: Buffer) =>
  gunzipSync(bytes)
    .toString()
    .replaceAll(/,"(packId|adjusts)":null/g, '')
    .split('\n')
    .slice(1, -2);

async function expectWhole(server: TestServer) {
  expect(rowsOf(await exportOf(server))).toEqual(rowsOf(EXPORT));
  expect((await bytesAt(server.anonymous, '/mods/base/versions/1/files/odd.txt')).toString('latin1')).toBe(
    '\xef\xbb\xbfcaf\xe9\r\n',
  );
  expect((await evaluate(server.anonymous, { pack: 'list' })).body).toMatchObject({ durationMs: 3200 });
  expect((await server.anonymous.get('/mods?q=picks+auth&game=skyrim')).body.items).toMatchObject([
    { slug: 'base', latestVersion: '1' },
  ]);
  expect((await server.admin.get('/mods/author.patch/versions/1')).body.requires).toMatchObject(pins('base'));
  expect(await failure(server.anonymous.get('/mods/author.patch'))).toBe('404 mod-not-found');
  expect(await failure(server.anonymous.get('/mods/gone'))).toBe('410 taken-down');
  expect(await server.registry.reviews.list('list', null)).toMatchObject([{ note: 'Meant', reviewedBy: 'author' }]);
  await publish(server.admin, 'base', '3', notes('later'));
}

it('opens an export of the first release', async () => {
  const server = await startServer();
  onTestFinished(server.stop);
  await importInto(server, EXPORT);
  await expectWhole(server);
});

it('migrates a database of the first release', async () => {
  const { env, remove } = await scratchDatabase();
  onTestFinished(remove);
  if (env.DATABASE_URL) await queryServer(env.DATABASE_URL, DUMP);
  else {
    const embedded = await openDurablePglite(join(env.LOADSTONE_DATA_DIR!, 'postgres'));
    await embedded.exec(DUMP);
    await embedded.close();
  }
  const server = await startServer(env);
  onTestFinished(server.stop);
  await expectWhole(server);
});
