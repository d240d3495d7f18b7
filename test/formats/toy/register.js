// Stands in for a line in src/formats/index.ts. Node loads it first in the server and in each of its workers.
import { isMainThread } from 'node:worker_threads';

if (isMainThread) {
  (await import('tsx/esm/api')).register();
  const { registerFormat } = await import('../../../src/core/format.ts');
  registerFormat((await import('./index.ts')).toy);
}
