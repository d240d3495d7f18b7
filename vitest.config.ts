import { defineConfig } from 'vitest/config';

const shared = {
  // One copy of graphql: Mercurius requires its CommonJS build, and Vite would pick the other.
  alias: [{ find: /^graphql$/, replacement: 'graphql/index.js' }],
  setupFiles: ['test/support/seed.ts'],
  // Generous, because a first start of the embedded database takes seconds. No test asserts on speed.
  testTimeout: 120_000,
  hookTimeout: 120_000,
};
const globalSetup = ['test/support/global-setup.ts'];

export default defineConfig({
  test: {
    projects: [
      // Needs nothing but `npm ci`. With TEST_DATABASE_URL it runs on that Postgres server.
      {
        test: {
          ...shared,
          globalSetup,
          name: 'suite',
          include: ['test/**/*.test.ts'],
          exclude: ['test/{browser,faults,limits}/**'],
        },
      },
      // Needs Chromium.
      { test: { ...shared, globalSetup, name: 'browser', include: ['test/browser/**/*.test.ts'] } },
      // Needs Postgres's own programs and strace.
      { test: { ...shared, name: 'faults', include: ['test/faults/**/*.test.ts'], fileParallelism: false } },
      // Too slow for every change, and needs 20 GB of disk.
      {
        test: {
          ...shared,
          name: 'limits',
          include: ['test/limits/**/*.test.ts'],
          fileParallelism: false,
          testTimeout: 1_200_000,
        },
      },
    ],
  },
});
