import { countOf } from '../../../core/diagnostics/wording.ts';

/** Stops a run that needs a result which only the game has. */
export class Unanswered extends Error {
  readonly call: string;

  constructor(call: string, message: string) {
    super(message);
    this.call = call;
  }
}

/** The results that a request gives for the game's functions. */
export class Natives {
  readonly #queues = new Map<string, { readonly values: unknown[]; taken: number }>();

  constructor(given: readonly { readonly call: string; readonly values: readonly unknown[] }[]) {
    for (const { call, values } of given) {
      const queue = this.#queues.get(call.toLowerCase()) ?? { values: [], taken: 0 };
      for (const value of values) queue.values.push(value);
      this.#queues.set(call.toLowerCase(), queue);
    }
  }

  /** The next result under the first of these names that has one left. */
  take(names: readonly string[]): { readonly name: string; readonly json: unknown } | undefined {
    for (const name of names) {
      const queue = this.#queues.get(name.toLowerCase());
      if (queue && queue.taken < queue.values.length) return { name, json: queue.values[queue.taken++] };
    }
    return undefined;
  }

  /** @param asked The call with its arguments, and where it is. */
  stop(name: string, asked: string): never {
    const taken = this.#queues.get(name.toLowerCase())?.taken ?? 0;
    const spent = taken > 0 ? ` It has used up the ${countOf(taken, 'result')} that it was given.` : '';
    throw new Unanswered(name, `Only the game can answer ${asked}.${spent}`);
  }
}
