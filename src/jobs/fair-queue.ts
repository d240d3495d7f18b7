import { LoadstoneError } from '../core/diagnostics/errors.ts';

export const MAX_QUEUED_JOBS = 64;

/** Whom a job is for. */
export interface Client {
  /** Jobs with the same name share one turn. */
  readonly name: string;
  /** Aborts when nobody waits for the answer any more. */
  readonly gone?: AbortSignal;
}

interface Waiter {
  readonly subject: string | undefined;
  start(): void;
  refuse(error: Error): void;
}

/** What one client has in the queue. It is forgotten when it has nothing. */
interface Share {
  readonly waiting: Waiter[];
  running: number;
  usedMs: number;
}

/**
 * Hands out a few places. The next goes to the client that holds the fewest, and among those to the one that has had
 * the least time, so a client with many jobs holds up another for one job at most.
 */
export class FairQueue {
  readonly #name: string;
  readonly #places: number;
  readonly #shares = new Map<string, Share>();
  #running = 0;
  #waiting = 0;

  constructor(name: string, places: number) {
    this.#name = name;
    this.#places = places;
  }

  /** Running and queued. */
  get pending(): number {
    return this.#running + this.#waiting;
  }

  isWaitingOn(subject: string): boolean {
    return [...this.#shares.values()].some(({ waiting }) => waiting.some((waiter) => waiter.subject === subject));
  }

  /** Throws `busy` if the queue has no room for it, and the signal's reason if its client goes before its turn. */
  async inTurn<Result>(client: Client, subject: string | undefined, work: () => Promise<Result>): Promise<Result> {
    client.gone?.throwIfAborted();
    const share = this.#shareOf(client);
    try {
      await this.#turn(share, client, subject);
      const startedAt = performance.now();
      try {
        return await work();
      } finally {
        share.usedMs += performance.now() - startedAt;
        share.running--;
        this.#running--;
        this.#startNext();
      }
    } finally {
      const isIdle = share.running + share.waiting.length === 0;
      if (isIdle && this.#shares.get(client.name) === share) this.#shares.delete(client.name);
    }
  }

  #shareOf({ name }: Client): Share {
    let share = this.#shares.get(name);
    if (!share) {
      // Level with the others: from nothing, a stream of newcomers would shut out whoever has been here long.
      const used = [...this.#shares.values()].map(({ usedMs }) => usedMs);
      this.#shares.set(name, (share = { waiting: [], running: 0, usedMs: used.length > 0 ? Math.min(...used) : 0 }));
    }
    return share;
  }

  #turn(share: Share, { gone }: Client, subject: string | undefined): Promise<void> {
    if (this.#waiting >= MAX_QUEUED_JOBS) this.#makeRoomFor(share);
    return new Promise((resolve, reject) => {
      const drop = (): void => waiter.refuse(gone!.reason as Error);
      const leave = (): void => {
        gone?.removeEventListener('abort', drop);
        share.waiting.splice(share.waiting.indexOf(waiter), 1);
        this.#waiting--;
      };
      const waiter: Waiter = {
        subject,
        start: () => {
          leave();
          share.running++;
          this.#running++;
          resolve();
        },
        refuse: (error) => {
          leave();
          reject(error);
        },
      };
      gone?.addEventListener('abort', drop);
      share.waiting.push(waiter);
      this.#waiting++;
      this.#startNext();
    });
  }

  /** The client with the most jobs waiting loses its newest. */
  #makeRoomFor(newcomer: Share): void {
    const full = new LoadstoneError('busy', `The queue for ${this.#name} is full. Try again in a few seconds.`);
    const [longest] = [...this.#shares.values()].sort((a, b) => b.waiting.length - a.waiting.length);
    if (longest!.waiting.length <= newcomer.waiting.length + 1) throw full;
    longest!.waiting.at(-1)!.refuse(full);
  }

  #startNext(): void {
    if (this.#running >= this.#places) return;
    const [next] = [...this.#shares.values()]
      .filter(({ waiting }) => waiting.length > 0)
      .sort((a, b) => a.running - b.running || a.usedMs - b.usedMs);
    next?.waiting[0]!.start();
  }
}
