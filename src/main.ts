#!/usr/bin/env node
import { run } from './cli/run.ts';

process.exitCode = await run(process.argv.slice(2), {
  serve: async (options) => (await import('./server/serve.ts')).serve(options),
  open: async (options) => (await import('./local/open.ts')).open(options),
  exportTo: async (file) => (await import('./server/backup.ts')).exportTo(file),
  importFrom: async (file) => (await import('./server/backup.ts')).importFrom(file),
  version: async () => (await import('./server/package-root.ts')).VERSION,
});
