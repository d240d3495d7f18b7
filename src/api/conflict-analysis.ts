import { extname } from 'node:path';
import { z } from 'zod';
import type { RecordedReview } from '../analysis/reviews.ts';
import type { ConfigSet } from '../core/config-set.ts';
import type { ResolvedSource } from '../core/resolved.ts';
import { resolvedSchema } from '../core/schemas.ts';
import type { Job } from '../jobs/workers.ts';
import { lookupSchema } from '../registry/schemas.ts';
import type * as jobs from './conflict-jobs.ts';
import type { Context } from './operation.ts';

/** Each job stops itself well before this, and says that it did. */
export const ANALYSIS_DEADLINE_MS = 120_000;

/** What an analysis costs in a GraphQL document. */
export const ANALYSIS_COST = 5000;

export const revisionInput = {
  pack: lookupSchema,
  revision: z.int().min(1).optional().describe('If left out, the newest.'),
};

export const findingInput = { ...revisionInput, id: z.string().max(100).describe("The finding's id.") };

export const resolvedOutput = { resolved: resolvedSchema };

type Jobs = typeof jobs;

export function analyse<Name extends keyof Jobs>(
  { workers }: Context,
  name: Name,
  set: ConfigSet,
  input: Parameters<Jobs[Name]>[1],
): Promise<ReturnType<Jobs[Name]>> {
  const job: Job<(set: ConfigSet, input: unknown) => ReturnType<Jobs[Name]>> = {
    module: new URL(`./conflict-jobs${extname(import.meta.url)}`, import.meta.url).href,
    name,
    lane: 'analysis',
    deadlineMs: ANALYSIS_DEADLINE_MS,
  };
  return workers.runOn(job, set, input);
}

/** A revision's outline, with the pack's reviews. */
export async function openPack(
  context: Context,
  { pack, revision }: { readonly pack: string; readonly revision?: number | undefined },
): Promise<ResolvedSource & { readonly reviews: RecordedReview[] }> {
  const source = await context.registry.sources.outlineOf({ pack, revision }, context.caller);
  return { ...source, reviews: await reviewsOf(context, pack) };
}

export async function reviewsOf({ registry, caller }: Context, pack: string): Promise<RecordedReview[]> {
  return (await registry.reviews.list(pack, caller)).map((review) => {
    const { findingId: id, fingerprint, note, reviewedBy: by, reviewedAt: at } = review;
    return { id, fingerprint, note, by, at };
  });
}
