import { setImmediate as nextTurn } from 'node:timers/promises';

/** Work on many files, which yields wherever it may be paused. */
export type Steps<Result> = Generator<void, Result, void>;

/** About a millisecond of work. */
export const FILES_PER_STEP = 500;

export function finish<Result>(steps: Steps<Result>): Result {
  let step = steps.next();
  while (!step.done) step = steps.next();
  return step.value;
}

/** Lets the event loop serve others between the steps. */
export async function finishInTurns<Result>(steps: Steps<Result>): Promise<Result> {
  let step = steps.next();
  for (; !step.done; step = steps.next()) await nextTurn();
  return step.value;
}
