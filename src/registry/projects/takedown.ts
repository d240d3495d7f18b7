import type { ProjectKind } from '../../generated/enums.ts';
import type { Caller } from '../caller.ts';
import { lockContent, lockSlug } from '../locks.ts';
import { deleteUnusedBlobs } from '../mods/blobs.ts';
import { write, type Db, type Store } from '../store.ts';
import { findGuard, notFound, requireAdmin } from './access.ts';
import { alignFixesWith } from './fix-access.ts';
import type { Tombstone } from './schemas.ts';

/** Deletes a project's content for good, and that of a pack's fixes. Its slug stays taken. Repeating it changes only the reason. */
export function takeDown(
  store: Store,
  kind: ProjectKind,
  slug: string,
  reason: string,
  caller: Caller,
): Promise<Tombstone> {
  requireAdmin(caller, `take a ${kind} down`);
  return write(store, async (tx, announce) => {
    await lockContent(tx);
    await lockSlug(tx, kind, slug);
    const guard = await findGuard(tx, kind, slug);
    if (!guard) throw notFound(kind, slug);
    const takenDownAt = guard.takenDownAt ?? new Date();
    const fixes = await tx.project.findMany({
      where: { packId: guard.projectId, takenDownAt: null },
      select: { id: true, kind: true, slug: true },
    });
    for (const project of [{ id: guard.projectId, kind, slug }, ...fixes]) {
      await (project.kind === 'mod' ? deleteModContent : deletePackContent)(tx, project.id);
      await tx.project.updateMany({
        where: { id: project.id },
        data: { takenDownAt, takedownReason: reason, description: '', author: '', searchTerms: [] },
      });
      announce(`${project.kind}:${project.slug}`);
    }
    if (kind === 'mod') await alignFixesWith(tx, announce, guard);
    return { slug, reason, takenDownAt: takenDownAt.toISOString() };
  });
}

async function deleteModContent(tx: Db, modId: number): Promise<void> {
  const blobs = await tx.$queryRaw<{ sha256: string }[]>`
    WITH deleted AS (
      DELETE FROM "File" WHERE "versionId" IN (SELECT id FROM "Version" WHERE "modId" = ${modId}) RETURNING "blobSha256")
    SELECT DISTINCT "blobSha256" AS sha256 FROM deleted WHERE "blobSha256" IS NOT NULL`;
  await deleteUnusedBlobs(
    tx,
    blobs.map((blob) => blob.sha256),
  );
  await tx.use.deleteMany({ where: { version: { modId } } });
  // A patch's diagnostics can quote what it requires.
  for (const affected of [{ modId }, { requires: { some: { required: { modId } } } }]) {
    await tx.report.deleteMany({ where: { version: affected } });
    await tx.version.updateMany({ where: affected, data: { rulesVersion: 0, errors: null, warnings: null } });
  }
  await tx.version.updateMany({ where: { modId }, data: { choice: null, adjusts: null, yankReason: null } });
}

async function deletePackContent(tx: Db, packId: number): Promise<void> {
  await tx.review.deleteMany({ where: { packId } });
  await tx.revision.deleteMany({ where: { packId } });
}
