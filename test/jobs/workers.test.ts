import { afterAll, expect, it } from 'vitest';
import { MAX_QUEUED_JOBS, Workers } from '../../src/jobs/workers.ts';
import { setOf } from '../support/files.ts';

const workers = new Workers();
afterAll(() => workers.close());

const job = (name: string, more = {}) => ({
  module: '../../test/jobs/sample-jobs',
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
