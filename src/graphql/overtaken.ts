// A query reads a list first and its items' nested fields later, and a mod can turn private or be taken down in between.
import type { FastifyRequest } from 'fastify';
import { LoadstoneError, problemOf } from '../core/diagnostics/errors.ts';

const MAX_RERUNS = 3;

const overtaken = new WeakSet<FastifyRequest>();

/** Loads for all parents at once. If some have vanished, halves the batch until only those have the error. */
export async function loadApart<Parent>(
  parents: readonly Parent[],
  load: (some: readonly Parent[]) => Promise<unknown[]>,
): Promise<unknown[]> {
  try {
    return await load(parents);
  } catch (error) {
    if (!meansVanished(error)) throw error;
    if (parents.length === 1) return [error];
    const half = parents.length >> 1;
    return [...(await loadApart(parents.slice(0, half), load)), ...(await loadApart(parents.slice(half), load))];
  }
}

export function meansVanished(error: unknown): boolean {
  return error instanceof LoadstoneError && [404, 410].includes(problemOf(error).status);
}

/** Only for a query: a mutation cannot be run again. */
export function markOvertaken(request: FastifyRequest): void {
  overtaken.add(request);
}

export function wasOvertaken(request: FastifyRequest): boolean {
  return overtaken.has(request);
}

/** An error in a field that cannot be null takes the whole list with it. Asked again, the list no longer has that item. */
export async function rerun(request: FastifyRequest, run: () => Promise<unknown>): Promise<unknown> {
  let answer: unknown;
  for (let left = MAX_RERUNS; left > 0 && overtaken.delete(request); left--) answer = await run();
  return answer;
}
