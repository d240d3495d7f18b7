import { createHash } from 'node:crypto';
import type { Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { asBuffer } from '../../core/files/text.ts';
import type { PrismaClient } from '../../generated/client.ts';
import { inBatches } from '../batches.ts';
import { readBlobs, type BlobRef } from '../mods/blobs.ts';
import type { Db } from '../store.ts';
import {
  BLOBS,
  columnList,
  EXPORT_FORMAT,
  EXPORT_VERSION,
  TABLES,
  TRANSFER_TIMEOUT_MS,
  WITHOUT_TIMEOUTS,
  type TransferCounts,
} from './format.ts';

const BLOBS_PER_FETCH = 2000;
const TEXT_KEYS = new Set(['findingId', 'fingerprint']);

/** Writes the whole registry as it is at one moment, and ends `output`. Servers may go on writing meanwhile. */
export function exportRegistry(prisma: PrismaClient, output: Writable): Promise<TransferCounts> {
  return prisma.$transaction(
    async (tx) => {
      await tx.$queryRawUnsafe(WITHOUT_TIMEOUTS);
      const counts = Object.fromEntries([BLOBS, ...TABLES.map(({ name }) => name)].map((name) => [name, 0]));
      await pipeline(withChecksum(entriesOf(tx, counts)), createGzip(), output);
      return counts;
    },
    { isolationLevel: 'RepeatableRead', timeout: TRANSFER_TIMEOUT_MS },
  );
}

async function* entriesOf(tx: Db, counts: TransferCounts): AsyncGenerator<object> {
  yield { format: EXPORT_FORMAT, version: EXPORT_VERSION };
  const blobQuery = 'SELECT sha256, octet_length(bytes) AS length FROM "Blob" ORDER BY sha256 COLLATE "C"';
  for await (const refs of fetchAll<BlobRef>(tx, BLOBS, blobQuery, BLOBS_PER_FETCH)) {
    for (const batch of inBatches(refs, (ref) => ref.length)) {
      const blobs = await readBlobs(tx, batch);
      counts[BLOBS]! += batch.length;
      const rows = batch.map(({ sha256 }) => ({ sha256, base64: asBuffer(blobs.get(sha256)!).toString('base64') }));
      yield { table: BLOBS, rows };
    }
  }
  for (const { name, table, columns, key, rowsPerLine } of TABLES) {
    const order = key.map((column) => `"${column}"${TEXT_KEYS.has(column) ? ' COLLATE "C"' : ''}`).join(', ');
    const query = `SELECT row_to_json(t)::text AS row FROM (SELECT ${columnList(columns)} FROM "${table}") t ORDER BY ${order}`;
    for await (const rows of fetchAll<{ row: string }>(tx, name, query, rowsPerLine)) {
      counts[name]! += rows.length;
      yield { table: name, rows: rows.map(({ row }) => JSON.parse(row) as unknown) };
    }
  }
}

async function* fetchAll<Row>(tx: Db, cursor: string, query: string, count: number): AsyncGenerator<Row[]> {
  await tx.$executeRawUnsafe(`DECLARE ${cursor} NO SCROLL CURSOR FOR ${query}`);
  for (;;) {
    const rows = await tx.$queryRawUnsafe<Row[]>(`FETCH ${count} FROM ${cursor}`);
    if (rows.length === 0) return;
    yield rows;
  }
}

async function* withChecksum(entries: AsyncIterable<object>): AsyncGenerator<Buffer> {
  const hash = createHash('sha256');
  for await (const entry of entries) {
    const line = Buffer.from(`${JSON.stringify(entry)}\n`);
    hash.update(line);
    yield line;
  }
  yield Buffer.from(`${JSON.stringify({ sha256: hash.digest('hex') })}\n`);
}
