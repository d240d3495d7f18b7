import { afterAll, expect, it } from 'vitest';
import { ConfigSet } from '../../src/core/config-set.ts';
import { MAX_HELD_CONTENT_BYTES } from '../../src/core/files/held-content.ts';
import { MAX_QUEUED_JOBS, Workers } from '../../src/jobs/workers.ts';
import { setOf } from '../support/files.ts';

const workers = new Workers();
afterAll(() => workers.close());

const job = (name: string, more = {}) => ({
  module: new URL('./sample-jobs.ts', import.meta.url).href,
  name,
  lane: 'analysis',
  deadlineMs: 60_000,
  ...more,
});

it("passes on a job's own error whole", async () => {
  await expect(workers.run(job('refuse'), null)).rejects.toMatchObject({
    code: 'no-files',
    message: 'Nothing here.',
    details: { count: 0 },
  });
});

it('ends a job at its deadline, and still runs the one that waited longer than its own', async () => {
  const endless = workers.run(job('spin', { deadlineMs: 3000, limitCode: 'script-limit' }), null);
  const waiting = workers.run(job('double', { deadlineMs: 2000 }), 21);
  await expect(endless).rejects.toMatchObject({
    code: 'script-limit',
    message: 'The work was stopped at its limit of 3 seconds.',
  });
  expect(await waiting).toBe(42);
});

it('ends a job that runs out of memory', async () => {
  await expect(workers.run(job('hoard'), null)).rejects.toMatchObject({
    code: 'work-limit',
    message: expect.stringContaining('memory'),
  });
  expect(await workers.run(job('double'), 2)).toBe(4);
});

it('refuses work past a full queue, while other lanes go on', async () => {
  const queued = Array.from({ length: MAX_QUEUED_JOBS + 1 }, (_, index) => workers.run(job('double'), index));
  const other = workers.run(job('double', { lane: 'uploads' }), 4);
  await expect(workers.run(job('double'), 0)).rejects.toMatchObject({ code: 'busy' });
  expect(await other).toBe(8);
  expect((await Promise.all(queued)).at(-1)).toBe(MAX_QUEUED_JOBS * 2);
});

it('keeps what a worker derived from a set for the next job on an equal set', async () => {
  expect(await workers.runOn(job('visit'), setOf({ 'a.txt': 'a' }), null)).toBe(1);
  expect(await workers.runOn(job('visit'), setOf({ 'a.txt': 'a' }), null)).toBe(2);
  expect(await workers.runOn(job('visit'), setOf({ 'a.txt': 'b' }), null)).toBe(1);
});

it('carries a set that takes several messages', async () => {
  const layers = ['a', 'b', 'c', 'd', 'e'].map((mod) => ({
    mod,
    files: Array.from({ length: 6000 }, (_, at) => ({ path: `${at % 2 ? mod : 'all'}/${at}`, sha256: mod, size: 1 })),
  }));
  const set = new ConfigSet(layers);
  expect(await workers.runOn(job('digest'), set, null)).toEqual([5, set.tree.digest]);
});

it('carries many files and large contents there and back, with what they share still shared', async () => {
  const bytes = Uint8Array.from({ length: 5_000_000 }, (_, at) => at % 251);
  const files = Array.from({ length: 12_345 }, (_, at) => ({ path: `é€/${at}`, sha256: `${at}`, size: at }));
  const large = ['a', 'b'].map((path) => ({ path, sha256: 'c', size: bytes.length, bytes }));
  const echoed = await workers.run(job('echo'), { files, again: [{ files }], large, lookalike: [files[0], null] });
  expect([echoed.files, echoed.lookalike]).toEqual([files, [files[0], null]]);
  expect(echoed.again[0].files).toBe(echoed.files);
  expect(echoed.large[0].bytes).toBe(echoed.large[1].bytes);
  expect(Buffer.compare(echoed.large[0].bytes, bytes)).toBe(0);
});

it('refuses a job whose files find no room beside those of others, in any lane', async () => {
  const bytes = new Uint8Array(MAX_HELD_CONTENT_BYTES / 1000);
  const filesOf = (count: number) => Array.from({ length: count }, () => ({ path: 'a', sha256: 'a', size: 1, bytes }));
  const send = (files: object[], lane = 'analysis') => workers.run(job('echo', { lane }), { upload: { files } });
  const first = filesOf(600);
  const admitted = [send(first), send(first), send(filesOf(390)), send([{ path: 'a', sha256: 'a', size: 1 }])];
  await expect(send(filesOf(20), 'uploads')).rejects.toMatchObject({ code: 'busy' });
  await Promise.all(admitted);
  expect((await send(filesOf(2000))).upload.files).toHaveLength(2000);
});

it('ends a running job when its client has gone', async () => {
  const leaving = new AbortController();
  const endless = workers
    .serving(() => ({ name: 'leaves', gone: leaving.signal }))
    .run(job('spin', { deadlineMs: 3_600_000 }), null);
  const next = workers.run(job('double'), 21);
  leaving.abort(new Error('gone'));
  await expect(endless).rejects.toThrow('gone');
  expect(await next).toBe(42);
});

it('lets an abandoned analysis finish when the next job is on the same set', async () => {
  const [set, leaving] = [setOf({ 'reloaded.txt': 'a' }), new AbortController()];
  const abandoned = workers
    .serving(() => ({ name: 'page', gone: leaving.signal }))
    .runOn(job('visitSlowly'), set, 2500);
  const reloaded = workers.runOn(job('visit'), set, null);
  leaving.abort(new Error('gone'));
  await expect(abandoned).rejects.toThrow('gone');
  expect(await reloaded).toBe(2);
});
