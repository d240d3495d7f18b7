import { LoadstoneError } from '../../core/diagnostics/errors.ts';
import type { Caller } from '../caller.ts';
import { MAX_REVIEWS } from '../limits.ts';
import { lockSlug } from '../locks.ts';
import { storableOrEmpty } from '../names.ts';
import { findGuard, readable, writable } from '../projects/access.ts';
import { write, type Db, type Store } from '../store.ts';

export interface ReviewRequest {
  readonly findingId: string;
  /** Of the files involved. The review holds in every revision where the finding has this one. */
  readonly fingerprint: string;
  readonly note: string;
}

export interface StoredReview extends ReviewRequest {
  readonly reviewedBy: string;
  /** ISO 8601. */
  readonly reviewedAt: string;
}

/** The findings that a pack's maintainers have accepted. Whoever may see the pack may read them. */
export class Reviews {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  /** Oldest first. */
  async list(pack: string, caller: Caller | null): Promise<StoredReview[]> {
    const { prisma } = this.#store;
    const { projectId } = readable('pack', pack, await findGuard(prisma, 'pack', pack), caller);
    const rows = await prisma.$queryRaw<(ReviewRequest & { reviewedBy: string; reviewedAt: Date })[]>`
      SELECT r."findingId", r.fingerprint, r.note, a.name AS "reviewedBy", r."reviewedAt"
      FROM "Review" r JOIN "Account" a ON a.id = r."reviewerId"
      WHERE r."packId" = ${projectId} ORDER BY r."reviewedAt", r."findingId" COLLATE "C"`;
    return rows.map((row) => ({ ...row, reviewedAt: row.reviewedAt.toISOString() }));
  }

  /** Replaces the review of the same finding and fingerprint. Those of other fingerprints stay, for older revisions. */
  put(pack: string, { findingId, fingerprint, note }: ReviewRequest, caller: Caller): Promise<StoredReview> {
    return write(this.#store, async (tx) => {
      const key = { packId: await lockPack(tx, pack, caller), findingId, fingerprint };
      await tx.review.deleteMany({ where: key });
      if ((await tx.review.count({ where: { packId: key.packId } })) >= MAX_REVIEWS) {
        throw new LoadstoneError('limit-exceeded', `A pack may have ${MAX_REVIEWS} reviews. Remove some first.`);
      }
      const { reviewedAt } = await tx.review.create({ data: { ...key, note, reviewerId: caller.id } });
      return { findingId, fingerprint, note, reviewedBy: caller.name, reviewedAt: reviewedAt.toISOString() };
    });
  }

  /** Every review of the finding. Says whether there was one. */
  remove(pack: string, findingId: string, caller: Caller): Promise<boolean> {
    return write(this.#store, async (tx) => {
      const where = { packId: await lockPack(tx, pack, caller), findingId: storableOrEmpty(findingId) };
      return (await tx.review.deleteMany({ where })).count > 0;
    });
  }
}

async function lockPack(tx: Db, pack: string, caller: Caller): Promise<number> {
  await lockSlug(tx, 'pack', pack);
  return writable('pack', pack, await findGuard(tx, 'pack', pack), caller).projectId;
}
