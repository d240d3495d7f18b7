import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { FairQueue, MAX_QUEUED_JOBS } from '../../src/jobs/fair-queue.ts';

/** Jobs that run until they are told to end. */
function queueOf(places: number) {
  const queue = new FairQueue('tests', places);
  const started: string[] = [];
  const running: (() => void)[] = [];
  const add = (name: string, gone?: AbortSignal) =>
    queue
      .inTurn({ name, gone }, undefined, () => new Promise<void>((end) => void (started.push(name), running.push(end))))
      .then(
        () => 'done',
        (error) => error.code ?? error,
      );
  const endOldest = async () => {
    await nextTurn();
    running.shift()!();
    await nextTurn();
  };
  return { queue, started, add, endOldest };
}

it('gives a free place to the client that holds the fewest', async () => {
  const { started, add, endOldest } = queueOf(2);
  for (const name of ['a', 'a', 'a', 'a', 'b', 'b']) void add(name);
  for (let count = 0; count < 4; count++) await endOldest();
  expect(started).toEqual(['a', 'a', 'b', 'a', 'b', 'a']);
});

it('lets short jobs catch up with the time that a long one took', async () => {
  const { started, add, endOldest } = queueOf(1);
  for (const name of ['long', 'long', 'short', 'short']) void add(name);
  await sleep(1000);
  for (let count = 0; count < 3; count++) await endOldest();
  expect(started).toEqual(['long', 'short', 'short', 'long']);
});

it('makes room in a full queue at the cost of the client with the most', async () => {
  const { queue, add } = queueOf(1);
  const crowd = Array.from({ length: MAX_QUEUED_JOBS + 1 }, () => add('crowd'));
  expect(await add('crowd')).toBe('busy');
  void add('other');
  expect(await crowd.at(-1)).toBe('busy');
  expect(queue.pending).toBe(MAX_QUEUED_JOBS + 1);
});

it('never starts a job whose client has gone', async () => {
  const { queue, started, add, endOldest } = queueOf(1);
  const leaving = new AbortController();
  const results = [add('stays'), add('leaves', leaving.signal)];
  leaving.abort('gone');
  results.push(add('leaves', leaving.signal));
  await endOldest();
  expect(await Promise.all(results)).toEqual(['done', 'gone', 'gone']);
  expect([started, queue.pending]).toEqual([['stays'], 0]);
});
