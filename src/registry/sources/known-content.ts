// Content that a caller may name by its hash, because they could download it anyway.
import { LoadstoneError } from '../../core/diagnostics/errors.ts';
import { hashesToLookUp, type KnownContent } from '../../core/files/inputs.ts';
import { MAX_STORED_BYTES, sizeInWords } from '../../core/files/limits.ts';
import type { ModFile } from '../../core/files/mod-file.ts';
import type { FileInput } from '../../core/files/schemas.ts';
import type { PrismaClient } from '../../generated/client.ts';
import { inBatches } from '../batches.ts';
import type { Caller } from '../caller.ts';
import { readBlobs } from '../mods/blobs.ts';
import { storableOrEmpty } from '../names.ts';
import { visibleSql } from '../projects/access.ts';

interface Found {
  readonly sha256: string;
  readonly stored: boolean;
  readonly blob: string;
  readonly length: number;
}

/** Those of these hashes whose content, or whose index, the caller need not upload again. */
export async function knownHashes(
  db: PrismaClient,
  hashes: readonly string[],
  caller: Caller | null,
): Promise<string[]> {
  const asked = [...new Set(hashes.map((sha256) => sha256.toLowerCase()))].map((sha256) => ({ sha256 }));
  return (await findReadable(db, asked, caller)).map((found) => found.sha256);
}

export async function knownContent(
  db: PrismaClient,
  inputs: readonly FileInput[],
  caller: Caller | null,
): Promise<KnownContent> {
  const endings = new Map(inputs.map(({ sha256, path }) => [sha256?.toLowerCase(), path.slice(-4).toLowerCase()]));
  const asked = hashesToLookUp(inputs).map((sha256) => ({ sha256, ending: storableOrEmpty(endings.get(sha256)!) }));
  const found = await findReadable(db, asked, caller);
  if (found.reduce((sum, { length }) => sum + length, 0) > MAX_STORED_BYTES) {
    const message = `The files given by hash hold more than ${sizeInWords(MAX_STORED_BYTES)} of text and plugin indexes.`;
    throw new LoadstoneError('limit-exceeded', message);
  }
  const blobs = await readBlobs(
    db,
    found.map(({ blob, length }) => ({ sha256: blob, length })),
  );
  const known = new Map<string, Pick<ModFile, 'bytes' | 'index'>>();
  for (const { sha256, stored, blob } of found) {
    const bytes = blobs.get(blob);
    if (bytes) known.set(sha256, stored ? { bytes } : { index: bytes });
  }
  return known;
}

/**
 * An index counts only if it was made under the same file ending. Otherwise, uploading someone's plugin as an archive
 * would hand a useless index to everyone who names that plugin by its hash.
 */
async function findReadable(
  db: PrismaClient,
  asked: readonly { sha256: string; ending?: string }[],
  caller: Caller | null,
): Promise<Found[]> {
  const found: Found[] = [];
  for (const candidates of inBatches(asked, () => 0)) {
    // Most of an import's hashes are new, and this rules them out at a fraction of the cost.
    const stored = await db.$queryRaw<{ sha256: string }[]>`
      SELECT sha256 FROM unnest(string_to_array(${candidates.map(({ sha256 }) => sha256).join()}, ',')) AS asked(sha256)
      WHERE (SELECT true FROM "File" f WHERE f.sha256 = asked.sha256 AND f.kind <> 'asset' LIMIT 1)`;
    const isStored = new Set(stored.map(({ sha256 }) => sha256));
    const batch = candidates.filter(({ sha256 }) => isStored.has(sha256));
    if (batch.length === 0) continue;
    const query = db.$queryRaw<Found[]>`
      SELECT asked.sha256, f.kind = 'stored' AS stored, f."blobSha256" AS blob,
        (SELECT octet_length(b.bytes) FROM "Blob" b WHERE b.sha256 = f."blobSha256") AS length
      FROM json_to_recordset(${JSON.stringify(batch)}::json) AS asked(sha256 text, ending text)
      CROSS JOIN LATERAL (
        SELECT f.kind, f."blobSha256" FROM "File" f
        WHERE f.sha256 = asked.sha256 AND f.kind <> 'asset'
          AND (f.kind = 'stored' OR asked.ending IS NULL OR lower(right(f.path, 4) COLLATE "C") = asked.ending)
          AND (SELECT ${visibleSql(caller)} FROM "Version" v JOIN "Project" p ON p.id = v."modId" WHERE v.id = f."versionId")
        ORDER BY f."versionId" DESC LIMIT 1) f`;
    // The planner expects a hash to have few files, and would fetch and sort them all where the first one will do.
    const [, rows] = await db.$transaction([db.$executeRaw`SET LOCAL enable_sort = off`, query]);
    found.push(...rows);
  }
  return found;
}
