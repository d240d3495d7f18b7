import type { ConfigSet } from '../core/config-set.ts';
import { LoadstoneError } from '../core/diagnostics/errors.ts';

/** The JContainers work that a request may do on the event loop, in the units of its budget. */
const INLINE_WORK = 500_000;

/** A `ConfigSet.weight` of about 160 KB of configs. */
const HEAVIEST_INLINE_SET = 2_000_000;

/** Whether reading all its files would hold up other requests, so that a worker has to do it. */
export function isHeavy(set: ConfigSet): boolean {
  return set.weight > HEAVIEST_INLINE_SET;
}

/** Nearly every request is far cheaper than a trip to a worker. One that turns out not to be starts again there. */
export async function inlineOrInWorker<Answer>(
  inline: (work: number) => Answer | Promise<Answer>,
  inWorker: () => Promise<Answer>,
): Promise<Answer> {
  try {
    return await inline(INLINE_WORK);
  } catch (error) {
    if (error instanceof LoadstoneError && error.code === 'work-limit') return await inWorker();
    throw error;
  }
}
