import type * as jobs from './derivation.ts';
import type { Job } from '../jobs/workers.ts';

/** For checking one upload, comparing two versions or finding a pack's uses. */
const REGISTRY_JOB_DEADLINE_MS = 120_000;

const shared = { module: 'registry', deadlineMs: REGISTRY_JOB_DEADLINE_MS };

export const prepareJob: Job<typeof jobs.prepare> = { ...shared, name: 'prepare', lane: 'uploads' };
export const deriveJob: Job<typeof jobs.derive> = { ...shared, name: 'derive', lane: 'uploads' };
export const diffJob: Job<typeof jobs.diff> = { ...shared, name: 'diff', lane: 'uploads' };
export const findUsesJob: Job<typeof jobs.findUses> = { ...shared, name: 'findUses', lane: 'analysis' };
