// An alias makes a few characters of a query stand for any amount of input or answer, which its cost cannot see.
import { LoadstoneError } from '../core/diagnostics/errors.ts';

/** How many aliases one field of an answer may have, counting those of the fields above it. */
export const MAX_FIELD_COPIES = 4;
/** The arguments and answers of a document's aliased operations together, roughly in bytes of JSON. */
export const MAX_ALIASED_BYTES = 16 * 1024 * 1024;
const BYTES_PER_VALUE = 16;

const spent = new WeakMap<object, number>();

/** Runs an operation that has an alias, as long as its request has room for its arguments and its answer. */
export async function runAliased<Answer>(request: object, args: unknown, run: () => Answer): Promise<Answer> {
  spend(request, args);
  const answer = await run();
  spend(request, answer);
  return answer;
}

function spend(request: object, value: unknown): void {
  let total = spent.get(request) ?? 0;
  for (const pending = [value]; pending.length > 0 && total <= MAX_ALIASED_BYTES;) {
    const next = pending.pop();
    total += BYTES_PER_VALUE + (typeof next === 'string' ? next.length : 0);
    if (typeof next === 'object' && next !== null) for (const inner of Object.values(next)) pending.push(inner);
  }
  spent.set(request, total);
  if (total <= MAX_ALIASED_BYTES) return;
  const message = `The fields with aliases take and give more than ${MAX_ALIASED_BYTES} bytes. Ask for them one at a time.`;
  throw new LoadstoneError('query-too-costly', message);
}
