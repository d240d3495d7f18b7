import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, vi } from 'vitest';
import '../../src/formats/index.ts';

fc.configureGlobal({ seed: Number(process.env.TEST_SEED ?? 1) });

// Commands inherit it, and so leave the user's own cache alone.
const cacheFolder = (process.env.LOADSTONE_CACHE_DIR = mkdtempSync(join(tmpdir(), 'loadstone-cache-')));
afterAll(() => rmSync(cacheFolder, { recursive: true, force: true }));

// The next file runs in the same process.
afterAll(() => void vi.unstubAllEnvs().unstubAllGlobals().useRealTimers().restoreAllMocks());
