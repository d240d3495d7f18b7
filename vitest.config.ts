import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: ['test/support/global-setup.ts'],
    setupFiles: ['test/support/seed.ts'],
    // Generous, because a first start of the embedded database takes seconds. No test asserts on time.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
