import { createReadStream, createWriteStream, existsSync, openSync, renameSync, rmSync } from 'node:fs';
import { finished } from 'node:stream/promises';
import { meansDatabaseAway } from '../api/storage-faults.ts';
import { countOf, listOf } from '../core/diagnostics/wording.ts';
import { reading } from '../core/files/folder.ts';
import { undoingIfInterrupted } from '../core/files/interruption.ts';
import { writeFailure } from '../core/files/write-failure.ts';
import { exportRegistry } from '../registry/transfer/export.ts';
import type { TransferCounts } from '../registry/transfer/format.ts';
import { importRegistry } from '../registry/transfer/import.ts';
import { openDatabase } from './database/index.ts';
import { readSettings } from './settings.ts';
import { storageFailure } from './startup-error.ts';

/** Writes the registry that `serve` would use. An older backup of that name is replaced only by a whole new one. */
export async function exportTo(file: string): Promise<void> {
  const database = await openDatabase(readSettings(process.env), { mustExist: true });
  const unfinished = `${file}.${process.pid}.part`;
  const discard = (): void => {
    if (existsSync(unfinished)) rmSync(unfinished);
  };
  try {
    const counts = await undoingIfInterrupted(discard, async () => {
      // It holds private mods and the hashes of tokens.
      const output = createWriteStream(unfinished, { fd: openSync(unfinished, 'w', 0o600), flush: true });
      const written = await exportRegistry(database.prisma, output);
      await finished(output);
      renameSync(unfinished, file);
      return written;
    });
    console.log(`Exported ${summaryOf(counts)} to ${file}.`);
  } catch (error) {
    discard();
    throw meansDatabaseAway(error) ? storageFailure(error) : writeFailure(file, error);
  } finally {
    await database.close();
  }
}

/** Fills an empty registry, all or nothing. */
export async function importFrom(file: string): Promise<void> {
  const settings = readSettings(process.env);
  const input = createReadStream(file, { fd: reading(file, () => openSync(file, 'r')) });
  const database = await openDatabase(settings);
  try {
    console.log(`Imported ${summaryOf(await importRegistry(database.prisma, input))} from ${file}.`);
  } catch (error) {
    reading(file, () => {
      throw storageFailure(error);
    });
  } finally {
    input.destroy();
    await database.close();
  }
}

function summaryOf({ accounts = 0, versions = 0, revisions = 0 }: TransferCounts): string {
  return listOf([countOf(accounts, 'account'), countOf(versions, 'mod version'), countOf(revisions, 'pack revision')]);
}
