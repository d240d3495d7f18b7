// Prepares the database that the embedded server's first start unpacks.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packEmptyDatabase } from '../src/server/database/empty-database.ts';

const scratch = mkdtempSync(join(tmpdir(), 'loadstone-build-'));
await packEmptyDatabase(scratch).finally(() => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));
