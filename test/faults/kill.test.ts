import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it, onTestFinished } from 'vitest';
import { seededRandom } from '../../bench/harness.ts';
import { startProcess } from '../../bench/process.ts';
import { scratchFolder } from '../support/database.ts';
import { startPostgres } from '../support/postgres.ts';

const KILLS = Number(process.env.TEST_KILLS ?? 5);
const WRITERS = 3;
const FILES_PER_VERSION = 12;

const filesOf = (mod: string) =>
  Array.from({ length: FILES_PER_VERSION }, (_, n) => ({
    path: `Notes/${n}.txt`,
    content: `${mod} ${n} ${'text '.repeat(n * 400)}`,
  }));

/** Publishes a mod and adds it to its pack, over and over, noting what it sent and what was acknowledged. */
async function write(server, writer, sent) {
  for (;;) {
    const mod = { slug: `${writer.pack}-${writer.count++}`, acknowledged: false };
    sent.mods.push(mod);
    await server.send(`PUT /mods/${mod.slug}/versions/1`, { files: filesOf(mod.slug) });
    mod.acknowledged = true;
    writer.pins = [...writer.pins.slice(-19), { mod: mod.slug, version: '1' }];
    const change = { pack: writer.pack, pins: writer.pins, revision: undefined };
    sent.changes.push(change);
    change.revision = (await server.send(`PUT /packs/${writer.pack}`, { mods: writer.pins })).revision;
  }
}

const orAbsent = (answer: Promise<unknown>) =>
  answer.catch((error) => void expect(error.message).toContain('answered 404'));

async function expectWholeOrAbsent(server, { mods, changes }) {
  for (const { slug, acknowledged } of mods) {
    const listing = await orAbsent(server.send(`GET /mods/${slug}`));
    if (!listing && !acknowledged) continue;
    expect(listing).toMatchObject({ latestVersion: '1' });
    expect((await server.send(`GET /mods/${slug}/versions/1/files`)).items).toHaveLength(FILES_PER_VERSION);
    for (const { path, content } of filesOf(slug).slice(-2)) {
      expect(await (await fetch(`${server.url}/mods/${slug}/versions/1/files/${path}`)).text()).toBe(content);
    }
  }
  const pinsOf = async (pack, revision) =>
    (await server.send(`GET /packs/${pack}/revisions/${revision}`)).mods.map(({ mod, version }) => ({ mod, version }));
  for (const { pack, pins, revision } of changes) {
    if (revision) expect(await pinsOf(pack, revision)).toEqual(pins);
    else {
      // Unacknowledged: the newest revision is this change, whole, or an earlier one.
      const listing = await orAbsent(server.send(`GET /packs/${pack}`));
      const newest = listing ? await pinsOf(pack, listing.latestRevision) : [];
      expect(newest.length > 0).toBe(listing !== undefined);
      if (newest.some(({ mod }) => mod === pins.at(-1).mod)) expect(newest).toEqual(pins);
    }
  }
}

async function surviveKills(env: Record<string, string>) {
  const random = seededRandom(9);
  const writers = Array.from({ length: WRITERS }, (_, n) => ({ pack: `w${n}`, count: 0, pins: [] }));
  const all = { mods: [], changes: [] };
  let server = await startProcess(env);
  onTestFinished(() => server.stop('SIGKILL'));
  for (let kill = 0; kill < KILLS; kill++) {
    const sent = { mods: [], changes: [] };
    const writing = writers.map((writer) => write(server, writer, sent).catch((error) => error));
    // The first publish also starts a worker. Wait for it, so that the kill lands among writes.
    await expect.poll(() => sent.changes.length, { timeout: 60_000, interval: 5 }).toBeGreaterThan(0);
    await sleep(random() * 400);
    await server.stop('SIGKILL');
    for (const error of await Promise.all(writing)) expect(error.message).toMatch(/fetch failed|terminated/);

    server = await startProcess(env);
    await expectWholeOrAbsent(server, sent);
    all.mods.push(...sent.mods.filter(({ acknowledged }) => acknowledged));
    all.changes.push(...sent.changes.filter(({ revision }) => revision));
  }
  await expectWholeOrAbsent(server, all);
  console.log(
    `${KILLS} kills: ${all.mods.length} publishes and ${all.changes.length} pack changes acknowledged, none lost.`,
  );
}

it('loses nothing to kill -9 on the embedded database', { timeout: (KILLS + 10) * 30_000 }, async () => {
  const folder = scratchFolder();
  onTestFinished(folder.remove);
  await surviveKills({ LOADSTONE_DATA_DIR: folder.path });
});

it('loses nothing to kill -9 on a Postgres server', { timeout: (KILLS + 10) * 30_000 }, async () => {
  const postgres = await startPostgres();
  onTestFinished(postgres.remove);
  await surviveKills({ DATABASE_URL: postgres.url });
});
