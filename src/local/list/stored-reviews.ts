import { join } from 'node:path';
import { z } from 'zod';
import { sha256Of } from '../../core/files/mod-file.ts';
import type { ReviewRequest, StoredReview } from '../../registry/packs/reviews.ts';
import type { ListPlace } from '../protocol.ts';
import { StateFile } from '../state-file.ts';

const reviewSchema = z.object({
  findingId: z.string(),
  fingerprint: z.string(),
  note: z.string(),
  reviewedBy: z.string(),
  reviewedAt: z.iso.datetime(),
});

/** One list's reviews, oldest first, in a file of their own. */
export class StoredReviews {
  readonly #file: StateFile<StoredReview>;

  constructor(stateFolder: string, { path, profile }: ListPlace) {
    const place = JSON.stringify([process.platform === 'win32' ? path.toLowerCase() : path, profile]);
    this.#file = new StateFile(join(stateFolder, `reviews-${sha256Of(place).slice(0, 16)}.json`), reviewSchema);
  }

  list(): StoredReview[] {
    return this.#file.read();
  }

  /** Those of the finding's other fingerprints stay, and hold again if the files change back. */
  put(request: ReviewRequest): StoredReview {
    const review = { ...request, reviewedBy: '', reviewedAt: new Date().toISOString() };
    const others = this.list().filter(
      ({ findingId, fingerprint }) => findingId !== request.findingId || fingerprint !== request.fingerprint,
    );
    this.#file.write([...others, review]);
    return review;
  }

  /** Says whether the finding had one. */
  remove(id: string): boolean {
    const all = this.list();
    const others = all.filter(({ findingId }) => findingId !== id);
    if (others.length < all.length) this.#file.write(others);
    return others.length < all.length;
  }
}
