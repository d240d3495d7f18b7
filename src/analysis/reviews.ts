import type { ConfigSet } from '../core/config-set.ts';
import type { Finding } from '../core/conflicts/finding.ts';
import { findingById, fingerprintOf, idOf, kindOfId } from './identity.ts';
import type { Conflict, Review } from './schemas.ts';

/** A review, with the state of the files that it was given for. */
export interface RecordedReview extends Review {
  readonly id: string;
  readonly fingerprint: string;
}

/** A pack's reviews, of all its revisions. */
export class Reviews {
  readonly #byId = new Map<string, RecordedReview[]>();

  /** @param recorded Oldest first. */
  constructor(recorded: readonly RecordedReview[] = []) {
    for (const review of recorded) if (!this.#byId.get(review.id)?.push(review)) this.#byId.set(review.id, [review]);
  }

  stateOf(id: string, fingerprint: string): Pick<Conflict, 'review' | 'outdatedReview'> {
    const recorded = this.#byId.get(id) ?? [];
    const holding = recorded.findLast((review) => review.fingerprint === fingerprint);
    const shown = holding ?? recorded.at(-1);
    if (!shown) return {};
    const review = { note: shown.note, by: shown.by, at: shown.at };
    return holding ? { review } : { outdatedReview: review };
  }

  holdsFor(finding: Finding): boolean {
    if (this.#byId.size === 0) return false;
    const id = idOf(finding);
    return this.#byId.has(id) && this.stateOf(id, fingerprintOf(finding)).review !== undefined;
  }

  /** The findings of one kind whose review holds. They are looked up, so the others cost nothing. */
  *findingsIn(set: ConfigSet, kind: string): Generator<Finding> {
    for (const id of this.#byId.keys()) {
      const finding = kindOfId(id) === kind ? findingById(set, id) : undefined;
      if (finding && this.holdsFor(finding)) yield finding;
    }
  }
}
