import { isJunk } from '../../core/files/junk.ts';
import { digestSteps } from '../../core/files/digest.ts';
import { foldPath, indexVersionOf, sha256Of, type ModFile } from '../../core/files/mod-file.ts';
import { finishInTurns } from '../../core/files/steps.ts';
import { inBatches } from '../batches.ts';
import { lockContent } from '../locks.ts';
import { findGuard, takenDown } from '../projects/access.ts';
import { write, type Db, type Store } from '../store.ts';
import { deleteUnusedBlobs, storeBlobs } from './blobs.ts';
import type { Release } from './releases.ts';

/** Whether an upload repeats a version. One that was published with dot files has them still, and no upload does. */
export async function hasSameFiles(db: Db, release: Release, fileCount: number, digest: string): Promise<boolean> {
  if (release.fileCount <= fileCount) return release.digest === digest;
  const files = await db.file.findMany({
    where: { versionId: release.versionId },
    select: { path: true, sha256: true },
  });
  return (await finishInTurns(digestSteps(files.filter(({ path }) => !isJunk(path))))) === digest;
}

/**
 * Plugins are not kept, so only an identical upload can bring their indexes up to date. It also fills in a file that was
 * first given by its hash alone. Says whether it changed anything.
 */
export async function renewFiles(
  store: Store,
  release: Release,
  stored: readonly ModFile[],
  uploaded: readonly ModFile[],
): Promise<boolean> {
  const storedByPath = new Map(stored.map((file) => [foldPath(file.path), file]));
  const renewed = uploaded
    .filter((file) => improves(file, storedByPath.get(foldPath(file.path))!))
    .map(({ path, size, bytes, index }) => {
      const content = (bytes ?? index)!;
      const data = { size, kind: bytes ? ('stored' as const) : ('indexed' as const), blobSha256: sha256Of(content) };
      return { pathHash: sha256Of(foldPath(path)), content, data };
    });
  if (renewed.length === 0) return false;

  const { versionId, slug } = release;
  await write(store, async (tx, announce) => {
    await lockContent(tx);
    const guard = (await findGuard(tx, 'mod', slug))!;
    if (guard.takenDownAt) throw takenDown(guard);
    await storeBlobs(tx, new Map(renewed.map(({ content, data }) => [data.blobSha256, content])));
    const replaced: string[] = [];
    // A mod can have tens of thousands of animations, and no other publish runs meanwhile.
    for (const batch of inBatches(renewed, () => 0)) {
      const where = { versionId, pathHash: { in: batch.map(({ pathHash }) => pathHash) } };
      for (const { blobSha256 } of await tx.file.findMany({ where, select: { blobSha256: true } })) {
        if (blobSha256) replaced.push(blobSha256);
      }
      const rows = JSON.stringify(batch.map(({ pathHash, data }) => ({ pathHash, ...data })));
      await tx.$executeRaw`
        UPDATE "File" f SET size = given.size, kind = given.kind, "blobSha256" = given."blobSha256"
        FROM json_to_recordset(${rows}::json) AS given("pathHash" text, size bigint, kind "FileKind", "blobSha256" text)
        WHERE f."versionId" = ${versionId} AND f."pathHash" = given."pathHash"`;
    }
    await deleteUnusedBlobs(tx, replaced);
    await tx.$executeRaw`
      UPDATE "Version" SET renewals = renewals + 1, (size, "storedSize") = (
        SELECT sum(f.size), sum(octet_length(b.bytes)) FROM "File" f LEFT JOIN "Blob" b ON b.sha256 = f."blobSha256"
        WHERE f."versionId" = ${versionId})
      WHERE id = ${versionId}`;
    await tx.version.updateMany({
      where: { OR: [{ id: versionId }, { requires: { some: { requiredId: versionId } } }] },
      data: { rulesVersion: 0 },
    });
    announce(`mod:${slug}`);
  });
  return true;
}

function improves(uploaded: ModFile, stored: ModFile): boolean {
  if (stored.bytes || !(uploaded.bytes ?? uploaded.index)) return false;
  if (!stored.index) return true;
  return uploaded.index !== undefined && (indexVersionOf(uploaded.index) ?? 0) > (indexVersionOf(stored.index) ?? 0);
}
