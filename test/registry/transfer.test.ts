import { createReadStream } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { afterEach, beforeAll, describe, expect, it, vi } from 'vitest';
import { sha256Of } from '../../src/core/files/mod-file.ts';
import { TABLES } from '../../src/registry/transfer/format.ts';
import { importRegistry } from '../../src/registry/transfer/import.ts';
import { scratchDatabase } from '../support/database.ts';
import { buildPlugin } from '../support/plugin-builder.ts';
import { startServer, useServer } from '../support/server.ts';
import { exportOf, importInto, modOf, notes, pins, publish, signUp } from './support.ts';

const ODD_BYTES = Buffer.from('\xef\xbb\xbfcaf\xe9\r\n', 'latin1');

const source = useServer();
let exported: Buffer;
let token: string;
const cleanUps: (() => Promise<void>)[] = [];

/** Embedded, so that with a Postgres server for the tests the data moves between the two kinds. */
async function emptyServer(kind?: 'embedded') {
  const scratch = await scratchDatabase(kind);
  const server = await startServer(scratch.env);
  cleanUps.push(server.stop, scratch.remove);
  return server;
}

/** An export with one line's text changed, and a checksum that matches again if asked. */
function edited(from: string, to: string, resign: boolean) {
  const lines = gunzipSync(exported)
    .toString()
    .replace(from, to)
    .split(/(?<=\n)/);
  if (resign) lines[lines.length - 1] = `${JSON.stringify({ sha256: sha256Of(lines.slice(0, -1).join('')) })}\n`;
  return gzipSync(lines.join(''));
}

beforeAll(async () => {
  const author = await signUp(source, 'author');
  token = author.token;
  const plugin = buildPlugin([{ type: 'KYWD', id: 0x800, editorId: 'Shiny' }]);
  const contents = { ...modOf(3200), 'odd.txt': ODD_BYTES, 'Base.esp': plugin, 'meshes/a.nif': Buffer.of(0, 1) };
  await publish(author, 'base', '1', contents, { game: 'skyrim', description: 'Picks things up 🗡' });
  await publish(author, 'base', '2 β', modOf(10));
  await author
    .put(`/mods/base/versions/${encodeURIComponent('2 β')}/yank`)
    .send({ reason: 'Too fast' })
    .expect(200);
  await publish(author, 'author.patch', '1', notes('patch'), { requires: pins('base'), private: true });
  await publish(author, 'gone', '1', notes('gone'));
  await source.admin.post('/mods/gone/takedown').send({ reason: 'Asked by its author' }).expect(200);
  await author
    .put('/packs/list')
    .send({ mods: pins('base'), plugins: ['Base.esp'] })
    .expect(201);
  const caller = (await source.registry.accounts.authenticate(token))!;
  await source.registry.reviews.put('list', { findingId: 'f1', fingerprint: 'p1', note: 'Meant' }, caller);
  exported = await exportOf(source);
});

afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0)) await cleanUp();
});

describe('an export', () => {
  it('moves a registry byte for byte, there and back, tokens included', async () => {
    const embedded = await emptyServer('embedded');
    expect(await importInto(embedded, exported)).toMatchObject({ accounts: 2, projects: 4, versions: 4, reviews: 1 });
    const back = await emptyServer();
    await importInto(back, await exportOf(embedded));
    expect(gunzipSync(await exportOf(back)).toString()).toBe(gunzipSync(exported).toString());

    await back.registry.derived.sweep(expect.unreachable);
    for (const url of ['/mods?q=picks', '/mods/base/versions', '/mods/author.patch/versions/1', '/packs/list']) {
      expect((await back.as(token).get(url).expect(200)).body).toEqual((await source.as(token).get(url)).body);
    }
    await publish(back.as(token), 'new', '1', notes('new'));
    await signUp(back, 'newcomer');
  });

  it('holds every column that is not derived', async () => {
    const columns = await source.database.prisma.$queryRaw<{ name: string }[]>`
      SELECT table_name || '.' || column_name AS name FROM information_schema.columns
      WHERE table_schema = current_schema() AND table_name NOT IN ('_prisma_migrations', 'Blob', 'Report', 'Use')`;
    const held = TABLES.flatMap(({ table, columns }) => columns.map((column) => `${table}.${column}`));
    const left = columns.map(({ name }) => name).filter((name) => !held.includes(name));
    expect(left.sort()).toEqual([
      'File.pathHash',
      'Project.searchTerms',
      'Version.errors',
      'Version.rulesVersion',
      'Version.warnings',
    ]);
  });

  it('is of one moment, while publishing goes on', async () => {
    const busy = await emptyServer();
    let publishing = true;
    const publisher = (async () => {
      for (let n = 0; publishing; n++) await publish(busy.admin, `m${n}`, '1', notes(`${n}`));
    })();
    await vi.waitFor(() => busy.anonymous.get('/mods/m1').expect(200), 60_000);
    const snapshot = await exportOf(busy);
    publishing = false;
    await publisher;
    const { projects, versions, files, blobs } = await importInto(await emptyServer(), snapshot);
    expect([versions, files, blobs]).toEqual([projects, projects, projects]);
  });
});

describe('an import', () => {
  it('needs an empty registry', async () => {
    await expect(importInto(source, exported)).rejects.toMatchObject({ code: 'registry-not-empty' });
  });

  it('names what is wrong with a file, and stores nothing of it', async () => {
    const server = await emptyServer();
    const text = gunzipSync(exported);
    const cases: [Buffer, string][] = [
      [Buffer.from('PK not an export'), 'This is not a file that "loadstone export" wrote.'],
      [gzipSync('{}\n'), 'This is not a file that "loadstone export" wrote.'],
      [Buffer.alloc(0), 'it is cut short'],
      [exported.subarray(0, -20), 'it is cut short'],
      [gzipSync(text.subarray(0, text.lastIndexOf('{"sha256"'))), 'it is cut short'],
      [gzipSync(Buffer.concat([text, text])), 'it goes on after its checksum'],
      [edited('Too fast', 'Too slow', false), 'its checksum does not match'],
      [edited('"version":2', '"version":3', true), 'format 3, from a later release'],
      [edited('"base64":"', '"base64":"AAAA', true), 'has changed'],
      [edited('"ownerId":2', '"ownerId":99', true), 'its projects do not fit together'],
      [edited('"private":false', '"private":"perhaps"', true), 'its projects do not fit together'],
      [edited('"table":"pins"', '"table":"__proto__"', true), 'unknown table "__proto__"'],
    ];
    for (const [bytes, cause] of cases) {
      await expect(importInto(server, bytes)).rejects.toMatchObject({
        code: 'invalid-export',
        message: expect.stringContaining(cause),
      });
    }
    await expect(importRegistry(server.database.prisma, createReadStream('no such file'))).rejects.toMatchObject({
      code: 'ENOENT',
    });
    expect([await server.registry.isEmpty(), await server.database.prisma.blob.count()]).toEqual([true, 0]);
    await server.admin.get('/me').expect(200);
  });
});
