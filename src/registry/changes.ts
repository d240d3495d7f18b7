import type { ProjectKind } from '../generated/enums.ts';

export const CHANGES_CHANNEL = 'loadstone_changes';

const MAX_REMEMBERED_TOPICS = 50_000;

/** Something that can change. Servers of different releases exchange these, so their spelling is fixed. */
export type Topic =
  /** Its visibility, maintainers, yanks, renewed indexes or takedown. */
  | `${ProjectKind}:${string}`
  /** Which of its versions or revisions is the latest. */
  | `latest:${ProjectKind}:${string}`
  | `token:${number}`
  | 'everything';

/** `unsure`: no change was heard of, but one may have been missed. */
export type Standing = 'current' | 'unsure' | 'changed';

/**
 * A clock that ticks at every change. A cached look-up keeps the time at which its load began, so a change that arrives
 * in the middle of the load still counts against it.
 */
export class Changes {
  #now = 0;
  #listening = true;
  /** Changes before this may have been missed. */
  #heardSince = 0;
  /** Changes before this are no longer in `#changedAt`. */
  #rememberedSince = 0;
  /** Oldest first. */
  readonly #changedAt = new Map<string, number>();

  get now(): number {
    return this.#now;
  }

  get listening(): boolean {
    return this.#listening;
  }

  received(payload: string): void {
    this.#now++;
    if (payload === 'everything') this.#rememberedSince = this.#now;
    this.#changedAt.delete(payload);
    this.#changedAt.set(payload, this.#now);
    if (this.#changedAt.size > MAX_REMEMBERED_TOPICS) this.#forgetOlderHalf();
  }

  /** The listening connection is cut. */
  lost(): void {
    this.#now++;
    this.#listening = false;
  }

  /** It listens again. */
  resumed(): void {
    this.#heardSince = ++this.#now;
    this.#listening = true;
  }

  standingOf(topics: readonly Topic[], since: number): Standing {
    if (since !== this.#now) {
      if (since < this.#rememberedSince) return 'changed';
      if (topics.some((topic) => (this.#changedAt.get(topic) ?? 0) > since)) return 'changed';
    }
    return this.#listening && since >= this.#heardSince ? 'current' : 'unsure';
  }

  #forgetOlderHalf(): void {
    for (const [topic, time] of this.#changedAt) {
      if (this.#changedAt.size <= MAX_REMEMBERED_TOPICS / 2) return;
      this.#changedAt.delete(topic);
      this.#rememberedSince = Math.max(this.#rememberedSince, time);
    }
  }
}
