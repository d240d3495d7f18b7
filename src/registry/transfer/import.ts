import type { Readable } from 'node:stream';
import { LoadstoneError } from '../../core/diagnostics/errors.ts';
import { quote } from '../../core/diagnostics/wording.ts';
import { foldPath, sha256Of } from '../../core/files/mod-file.ts';
import type { PrismaClient } from '../../generated/client.ts';
import { Changes } from '../changes.ts';
import { storeBlobs } from '../mods/blobs.ts';
import { indexTermsOf } from '../projects/search-terms.ts';
import { isEmpty } from '../registry.ts';
import { write, type Db } from '../store.ts';
import { BLOBS, columnList, TABLES, TRANSFER_TIMEOUT_MS, WITHOUT_TIMEOUTS, type TransferCounts } from './format.ts';
import { damaged, readExport, type Batch } from './read-export.ts';

type Row = Batch['rows'][number];

/** Postgres's classes of error for a value that does not fit and for a broken constraint, as Prisma reports them. */
const REFUSED_ROW = /Code: `2[23]\w{3}`/;

/** The names of the accounts that have been read, by id. */
type AccountNames = Map<unknown, string>;

/** By table, a column that the file leaves out and the database needs at once. */
const COMPUTED = new Map<string, readonly [column: string, compute: (row: Row, accounts: AccountNames) => unknown]>([
  ['files', ['pathHash', ({ path }) => sha256Of(foldPath(String(path)))]],
  [
    'projects',
    [
      'searchTerms',
      ({ slug, ownerId, author, description, takenDownAt, packId }, accounts) =>
        takenDownAt || packId ? [] : indexTermsOf(...[slug, accounts.get(ownerId), author, description].map(String)),
    ],
  ],
]);

/** Fills an empty registry, all or nothing. The export's accounts and tokens replace the administrator that is there. */
export function importRegistry(prisma: PrismaClient, input: Readable): Promise<TransferCounts> {
  // Reading reports it. Until reading begins, nothing else would listen.
  input.on('error', () => {});
  return write(
    { prisma, changes: new Changes() },
    async (tx, announce) => {
      await tx.$queryRawUnsafe(WITHOUT_TIMEOUTS);
      await tx.$executeRaw`LOCK TABLE "Account", "Token", "Project" IN EXCLUSIVE MODE`;
      if (!(await isEmpty(tx))) {
        throw new LoadstoneError(
          'registry-not-empty',
          'This registry has mods, packs or accounts. Import into a new one.',
        );
      }
      await tx.token.deleteMany();
      await tx.account.deleteMany();

      const counts = Object.fromEntries([BLOBS, ...TABLES.map(({ name }) => name)].map((name) => [name, 0]));
      const accounts: AccountNames = new Map();
      for await (const batch of readExport(input)) {
        if (batch.table === 'accounts') for (const { id, name } of batch.rows) accounts.set(id, String(name));
        await (batch.table === BLOBS ? insertBlobs(tx, batch.rows) : insertRows(tx, batch, accounts));
        counts[batch.table]! += batch.rows.length;
      }
      for (const { table } of TABLES.filter(({ key }) => key[0] === 'id')) {
        await tx.$queryRawUnsafe(
          `SELECT setval(pg_get_serial_sequence('"${table}"', 'id'), COALESCE(max(id), 0) + 1, false) FROM "${table}"`,
        );
      }
      await tx.$executeRawUnsafe(`ANALYZE ${columnList(['Blob', ...TABLES.map(({ table }) => table)])}`);
      announce('everything');
      return counts;
    },
    TRANSFER_TIMEOUT_MS,
  );
}

async function insertBlobs(tx: Db, rows: readonly Row[]): Promise<void> {
  const blobs = new Map<string, Uint8Array>();
  for (const { sha256, base64 } of rows) {
    const bytes = Buffer.from(String(base64), 'base64');
    if (sha256Of(bytes) !== sha256) throw damaged(`the content with the hash ${quote(String(sha256))} has changed`);
    blobs.set(sha256, bytes);
  }
  await storeBlobs(tx, blobs);
}

async function insertRows(tx: Db, batch: Batch, accounts: AccountNames): Promise<void> {
  const known = TABLES.find(({ name }) => name === batch.table);
  if (!known) throw damaged(`it has an unknown table ${quote(batch.table)}`);
  const computed = COMPUTED.get(known.name);
  const columns = columnList(computed ? [...known.columns, computed[0]] : known.columns);
  const rows = computed ? batch.rows.map((row) => ({ ...row, [computed[0]]: computed[1](row, accounts) })) : batch.rows;
  try {
    await tx.$executeRawUnsafe(
      `INSERT INTO "${known.table}" (${columns}) SELECT ${columns} FROM json_populate_recordset(NULL::"${known.table}", $1::json)`,
      JSON.stringify(rows),
    );
  } catch (error) {
    throw REFUSED_ROW.test((error as Error).message) ? damaged(`its ${known.name} do not fit together`) : error;
  }
}
