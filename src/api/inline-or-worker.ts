import { LoadstoneError } from '../diagnostics/errors.ts';

/** The JContainers work that a request may do on the event loop, in the units of its budget. */
const INLINE_WORK = 500_000;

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
