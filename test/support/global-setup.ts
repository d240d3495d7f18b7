import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';

declare module 'vitest' {
  interface ProvidedContext {
    /** Removed when the run ends. */
    runFolder: string;
    embeddedTemplate?: string;
  }
}

/** Making an embedded database takes seconds and copying one does not, so it is made once. */
export default async function setup(project: TestProject) {
  if (process.env.TEST_DATABASE_URL) return;
  const { openDurablePglite } = await import('../../src/server/database/durable-pglite.ts');
  const folder = mkdtempSync(join(tmpdir(), 'loadstone-run-'));
  const template = mkdtempSync(join(folder, 'template-'));
  await (await openDurablePglite(join(template, 'postgres'))).close();
  project.provide('embeddedTemplate', template);
  project.provide('runFolder', folder);
  return () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}
