import fc from 'fast-check';
import { afterAll, vi } from 'vitest';
import '../../src/formats/index.ts';

fc.configureGlobal({ seed: Number(process.env.TEST_SEED ?? 1) });

// The next file runs in the same process.
afterAll(() => void vi.unstubAllEnvs().unstubAllGlobals().useRealTimers().restoreAllMocks());
