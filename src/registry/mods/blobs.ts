import { whileHolding } from '../../core/files/held-content.ts';
import { asBuffer } from '../../core/files/text.ts';
import { inBatches } from '../batches.ts';
import type { Db } from '../store.ts';

/** Bytes travel to and from Postgres as text, and converting more than this in one go would stall other requests. */
const SLICE_BYTES = 2 * 1024 * 1024;

export interface BlobRef {
  readonly sha256: string;
  readonly length: number;
}

/** Stores those that are new. The content lock must be held. */
export async function storeBlobs(tx: Db, blobs: ReadonlyMap<string, Uint8Array>): Promise<void> {
  // Two publishes that share content wait for each other's rows; in one order, they cannot deadlock.
  const hashes = [...blobs.keys()].sort();
  for (const asked of inBatches(hashes, () => 0)) {
    const present = await tx.$queryRaw<{ sha256: string }[]>`
      SELECT sha256 FROM "Blob" WHERE sha256 = ANY(${asked}::text[])`;
    const known = new Set(present.map((blob) => blob.sha256));
    const missing = asked.filter((sha256) => !known.has(sha256));
    // A large one counts as more than a batch holds, so it comes alone.
    const weightOf = (sha256: string): number =>
      blobs.get(sha256)!.length > SLICE_BYTES ? Infinity : blobs.get(sha256)!.length;
    for (const batch of inBatches(missing, weightOf)) {
      if (weightOf(batch[0]!) === Infinity) await storeInSlices(tx, batch[0]!, blobs.get(batch[0]!)!);
      else await storeTogether(tx, batch, blobs);
    }
  }
}

async function storeTogether(tx: Db, hashes: readonly string[], blobs: ReadonlyMap<string, Uint8Array>): Promise<void> {
  const rows = hashes.map((sha256) => ({ sha256, base64: asBuffer(blobs.get(sha256)!).toString('base64') }));
  await tx.$executeRaw`
    INSERT INTO "Blob" (sha256, bytes)
    SELECT sha256, decode(base64, 'base64') FROM json_to_recordset(${JSON.stringify(rows)}::json) AS given(sha256 text, base64 text)
    ON CONFLICT DO NOTHING`;
}

/**
 * Gathered in a large object, which Postgres reads into one buffer of the right size. Joining rows takes twice the
 * memory, and the embedded database never gives memory back.
 */
async function storeInSlices(tx: Db, sha256: string, bytes: Uint8Array): Promise<void> {
  const [created] = await tx.$queryRaw<{ id: string }[]>`SELECT lo_create(0)::text AS id`;
  const { id } = created!;
  for (let start = 0; start < bytes.length; start += SLICE_BYTES) {
    const base64 = asBuffer(bytes).toString('base64', start, start + SLICE_BYTES);
    await tx.$executeRaw`SELECT lo_put(${id}::oid, ${start}::bigint, decode(${base64}, 'base64'))`;
  }
  await tx.$executeRaw`INSERT INTO "Blob" (sha256, bytes) VALUES (${sha256}, lo_get(${id}::oid)) ON CONFLICT DO NOTHING`;
  await tx.$executeRaw`SELECT lo_unlink(${id}::oid)`;
}

/** Leaves out any that has been deleted. Each result owns its memory, so that sending it to a worker copies no more. */
export function readBlobs(db: Db, refs: Iterable<BlobRef>): Promise<Map<string, Uint8Array>> {
  const lengths = new Map(Array.from(refs, ({ sha256, length }) => [sha256, length]));
  const bytes = [...lengths.values()].reduce((sum, length) => sum + length, 0);
  return whileHolding([[lengths, bytes]], () => readAll(db, lengths));
}

async function readAll(db: Db, lengths: ReadonlyMap<string, number>): Promise<Map<string, Uint8Array>> {
  const blobs = new Map<string, Uint8Array>();
  const small: string[] = [];
  for (const [sha256, length] of lengths) {
    if (length <= SLICE_BYTES) small.push(sha256);
    else await readInSlices(db, { sha256, length }, blobs);
  }
  for (const batch of inBatches(small, (sha256) => lengths.get(sha256)!)) {
    const rows = await db.$queryRaw<{ sha256: string; base64: string }[]>`
      SELECT sha256, encode(bytes, 'base64') AS base64 FROM "Blob" WHERE sha256 = ANY(${batch}::text[])`;
    for (const { sha256, base64 } of rows) blobs.set(sha256, new Uint8Array(Buffer.from(base64, 'base64')));
  }
  return blobs;
}

async function readInSlices(db: Db, { sha256, length }: BlobRef, blobs: Map<string, Uint8Array>): Promise<void> {
  const bytes = new Uint8Array(length);
  for (let offset = 0; offset < length; offset += SLICE_BYTES) {
    const [slice] = await db.$queryRaw<{ base64: string }[]>`
      SELECT encode(substr(bytes, ${offset + 1}::int, ${SLICE_BYTES}::int), 'base64') AS base64
      FROM "Blob" WHERE sha256 = ${sha256}`;
    if (!slice) return;
    bytes.set(Buffer.from(slice.base64, 'base64'), offset);
  }
  blobs.set(sha256, bytes);
}

/** Deletes those that no file has any more. The content lock must be held alone. */
export async function deleteUnusedBlobs(tx: Db, hashes: readonly string[]): Promise<void> {
  for (const batch of inBatches(hashes, () => 0)) {
    await tx.$executeRaw`
      DELETE FROM "Blob" b WHERE sha256 = ANY(${batch}::text[])
      AND NOT EXISTS (SELECT FROM "File" f WHERE f."blobSha256" = b.sha256)`;
  }
}
