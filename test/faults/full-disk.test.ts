import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished, type TestContext } from 'vitest';
import { ADMIN_TOKEN, BIN, startProcess } from '../../bench/process.ts';
import { scratchFolder } from '../support/database.ts';
import { clientsOf } from '../support/server.ts';

const PATIENTLY = { timeout: 60_000, interval: 200 };

/** A real file system of that size. */
function smallDisk({ skip }: TestContext, megabytes: number) {
  const { path, remove } = scratchFolder();
  onTestFinished(remove);
  const mount = (options: string) =>
    spawnSync('mount', ['-t', 'tmpfs', '-o', options, 'tmpfs', path], { encoding: 'utf8' });
  const { status, stderr, error } = mount(`size=${megabytes}m`);
  if (status !== 0) skip(`This needs the right to mount a tmpfs, which root has on Linux: ${error?.message ?? stderr}`);
  onTestFinished(() => void spawnSync('umount', ['--lazy', path]));
  return {
    path,
    grow: () => expect(mount('remount,size=300m').status).toBe(0),
    /** Returns what frees the room again. */
    fill() {
      const filler = join(path, 'filler');
      expect(() => writeFileSync(filler, Buffer.alloc(megabytes * 2 ** 20))).toThrow('ENOSPC');
      return () => rmSync(filler);
    },
  };
}

async function serve(env: Record<string, string>) {
  const server = await startProcess({ LOADSTONE_LOG_LEVEL: 'silent', ...env });
  onTestFinished(() => server.stop('SIGKILL'));
  const client = clientsOf(server.url).as(ADMIN_TOKEN);
  const published = new Map<string, string>();
  const publish = async (slug: string) => {
    const content = randomBytes(768 * 1024).toString('base64');
    const answer = await client.put(`/mods/${slug}/versions/1`).send({ files: [{ path: 'a.txt', content }] });
    if (answer.ok) published.set(slug, content);
    return answer;
  };
  const publishUntilRefused = async () => {
    for (;;) {
      const answer = await publish(`mod-${published.size}`);
      if (!answer.ok) return answer;
    }
  };
  return { ...server, client, published, publish, publishUntilRefused };
}

async function expectJust(url: string, published: Map<string, string>) {
  const { items } = (await clientsOf(url).anonymous.get('/mods?limit=1000').expect(200)).body;
  expect(items.map(({ slug }) => slug).sort()).toEqual([...published.keys()].sort());
  for (const [slug, content] of published) {
    expect((await (await fetch(`${url}/mods/${slug}/versions/1/files/a.txt`)).text()) === content, slug).toBe(true);
  }
}

const DISK_FULL = { status: 507, body: { code: 'disk-full', detail: expect.stringContaining('disk is full') } };
const run = (env: object, ...args: string[]) =>
  spawnSync(process.execPath, [BIN, ...args], {
    env: { ...process.env, PORT: '0', DATABASE_URL: '', ...env },
    encoding: 'utf8',
    timeout: 100_000,
  });

// On the first the log finds no room for a new segment, which stops Postgres. On the second a table cannot grow.
it.for([50, 60])(
  'names a full disk of %i MB, and recovers once there is room',
  { timeout: 300_000 },
  async (size, context) => {
    const disk = smallDisk(context, size);
    const server = await serve({ LOADSTONE_DATA_DIR: disk.path });
    expect(await server.publishUntilRefused()).toMatchObject(DISK_FULL);
    expect(server.published.size).toBeGreaterThan(2);
    for (let again = 0; again < 3; again++) expect(await server.publishUntilRefused()).toMatchObject(DISK_FULL);
    await server.client.get('/health').expect(200);

    disk.grow();
    await expect.poll(async () => (await server.publish('later')).status, PATIENTLY).toBe(201);
    await server.client.get('/ready').expect(200);
    await expectJust(server.url, server.published);
  },
);

it('stops when told to on a full disk, and loses nothing', { timeout: 300_000 }, async (context) => {
  const disk = smallDisk(context, 50);
  const env = { LOADSTONE_DATA_DIR: disk.path };
  const server = await serve(env);
  await server.publishUntilRefused();
  await server.stop('SIGTERM');
  expect(server.child.exitCode).toBe(0);

  const free = disk.fill();
  expect(run(env, 'serve')).toMatchObject({ status: 2, stderr: expect.stringMatching(/^error: .*disk is full.*\n$/) });
  free();
  disk.grow();
  await expectJust((await serve(env)).url, server.published);
});

it('says that the disk is too small for a first start, and leaves nothing on it', (context) => {
  const { path } = smallDisk(context, 10);
  expect(run({ LOADSTONE_DATA_DIR: path }, 'serve')).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^error: The database in .* cannot be opened: its disk is full.*\n$/),
  });
  expect(readdirSync(path)).toEqual(['lock']);
});

it('names a full disk under the folder for uploads', async (context) => {
  const folder = join(smallDisk(context, 1).path, 'uploads');
  mkdirSync(folder);
  const { client } = await serve({ TMPDIR: folder });
  const bytes = randomBytes(2 ** 20 + 8192);
  // Other uploads may hold the room, so it is worth another try.
  const noRoom = { status: 503, body: { detail: expect.stringContaining('disk has no room') } };
  expect(await client.put('/mods/raw/versions/1').type('application/zip').send(bytes)).toMatchObject(noRoom);
  expect(await client.put('/mods/parts/versions/1').attach('file', bytes, 'a.txt')).toMatchObject(noRoom);
  expect(readdirSync(folder)).toEqual([]);
});
