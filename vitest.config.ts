import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

const shared = {
  // One copy of graphql: Mercurius requires its CommonJS build, and Vite would pick the other.
  alias: [{ find: /^graphql$/, replacement: 'graphql/index.js' }],
  setupFiles: ['test/support/setup.ts'],
  // Generous, because a first start of the embedded database takes seconds. No test asserts on speed.
  testTimeout: 120_000,
  hookTimeout: 120_000,
};
// A process loads the sources once for all the files that it runs, and keeps its database and workers for them.
const sharing = { ...shared, globalSetup: ['test/support/global-setup.ts'], isolate: false };

export default defineConfig({
  test: {
    // Each has an embedded database and workers of its own.
    maxWorkers: Math.min(availableParallelism(), 4),
    projects: [
      // Needs nothing but `npm ci`.
      {
        test: {
          ...sharing,
          name: 'suite',
          include: ['test/**/*.test.ts'],
          exclude: ['test/{browser,faults,limits,windows}/**'],
        },
      },
      // The part of the suite that depends on the database, to run again with TEST_DATABASE_URL.
      {
        test: {
          ...sharing,
          name: 'database',
          include: [
            'test/{api,graphql,registry,server}/**/*.test.ts',
            'test/{analysis/api,analysis/requirements,cli/registry}.test.ts',
          ],
        },
      },
      // Needs Chromium.
      { test: { ...sharing, name: 'browser', include: ['test/browser/**/*.test.ts'] } },
      // Needs Postgres's own programs and strace.
      { test: { ...shared, name: 'faults', include: ['test/faults/**/*.test.ts'] } },
      // Needs Wine, and WINDOWS_NODE to name a node.exe.
      { test: { ...shared, name: 'windows', include: ['test/windows/**/*.test.ts'], hookTimeout: 600_000 } },
      // Too slow for every change, and needs 20 GB of disk.
      {
        test: {
          ...shared,
          name: 'limits',
          include: ['test/limits/**/*.test.ts', 'test/faults/kill.test.ts'],
          env: { TEST_KILLS: '50' },
          fileParallelism: false,
          testTimeout: 1_200_000,
        },
      },
    ],
  },
});
