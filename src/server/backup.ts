import { once } from 'node:events';
import { createReadStream, createWriteStream, existsSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { finished } from 'node:stream/promises';
import { countOf, listOf } from '../diagnostics/wording.ts';
import { exportRegistry } from '../registry/transfer/export.ts';
import type { TransferCounts } from '../registry/transfer/format.ts';
import { importRegistry } from '../registry/transfer/import.ts';
import { openDatabase } from './database/index.ts';
import { readSettings } from './settings.ts';
import { StartupError } from './startup-error.ts';

/** Writes the registry that `serve` would use. An older backup of that name is replaced only by a whole new one. */
export async function exportTo(file: string): Promise<void> {
  const settings = readSettings(process.env);
  if (!settings.databaseUrl && !existsSync(join(settings.dataDir, 'postgres'))) {
    throw new StartupError(`There is no registry in ${settings.dataDir}. Set LOADSTONE_DATA_DIR or DATABASE_URL.`);
  }
  const database = await openDatabase(settings);
  const unfinished = `${file}.${process.pid}.part`;
  try {
    // It holds private mods and the hashes of tokens.
    const output = createWriteStream(unfinished, { mode: 0o600, flush: true });
    await once(output, 'open');
    const counts = await exportRegistry(database.prisma, output);
    await finished(output);
    renameSync(unfinished, file);
    console.log(`Exported ${summaryOf(counts)} to ${file}.`);
  } catch (error) {
    rmSync(unfinished, { force: true });
    throw explained(error, `Cannot write ${file}`);
  } finally {
    await database.close();
  }
}

/** Fills an empty registry, all or nothing. */
export async function importFrom(file: string): Promise<void> {
  const settings = readSettings(process.env);
  const input = createReadStream(file);
  await once(input, 'open').catch((error) => Promise.reject(explained(error, `Cannot read ${file}`)));
  const database = await openDatabase(settings);
  try {
    console.log(`Imported ${summaryOf(await importRegistry(database.prisma, input))} from ${file}.`);
  } catch (error) {
    throw explained(error, `Cannot read ${file}`);
  } finally {
    input.destroy();
    await database.close();
  }
}

function summaryOf({ accounts = 0, versions = 0, revisions = 0 }: TransferCounts): string {
  return listOf([countOf(accounts, 'account'), countOf(versions, 'mod version'), countOf(revisions, 'pack revision')]);
}

function explained(error: unknown, what: string): Error {
  const failure = error as NodeJS.ErrnoException;
  return failure.syscall ? new StartupError(`${what}: ${failure.message}`) : failure;
}
