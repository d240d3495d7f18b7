// A fix has the owner, maintainers and visibility of its pack. They are copied to it, so that no read needs a special case.
import type { Announce, Db } from '../store.ts';
import type { Guard } from './access.ts';

/** After a change to a project's access, in the same transaction: the fixes of a pack, or those that adjust a mod. */
export async function alignFixesWith(tx: Db, announce: Announce, { kind, projectId }: Guard): Promise<void> {
  const fixes =
    kind === 'pack'
      ? await tx.$queryRaw<{ id: number }[]>`SELECT id FROM "Project" WHERE "packId" = ${projectId}`
      : await tx.$queryRaw<{ id: number }[]>`
          SELECT DISTINCT v."modId" AS id FROM "Version" base
          JOIN "Requirement" r ON r."requiredId" = base.id JOIN "Version" v ON v.id = r."versionId"
          WHERE base."modId" = ${projectId} AND v.adjusts IS NOT NULL`;
  await alignFixes(
    tx,
    announce,
    fixes.map(({ id }) => id),
  );
}

/** A fix copies and names the mods that it adjusts, so it is also private for as long as one of them is, or is taken down. */
export async function alignFixes(tx: Db, announce: Announce, ids: readonly number[]): Promise<void> {
  if (ids.length === 0) return;
  // The pack and a mod may be changed at once. Whoever gets this lock second then reads what the first has done.
  await tx.$queryRaw`SELECT id FROM "Project" WHERE id = ANY(${ids}::int[]) ORDER BY id FOR NO KEY UPDATE`;
  const fixes = await tx.$queryRaw<{ slug: string }[]>`
    UPDATE "Project" fix SET "ownerId" = pack."ownerId", private = pack.private OR EXISTS (
      SELECT FROM "Version" v JOIN "Requirement" r ON r."versionId" = v.id AND r."listedAt" IS NOT NULL
      JOIN "Version" base ON base.id = r."requiredId" JOIN "Project" adjusted ON adjusted.id = base."modId"
      WHERE v."modId" = fix.id AND (adjusted.private OR adjusted."takenDownAt" IS NOT NULL))
    FROM "Project" pack WHERE fix.id = ANY(${ids}::int[]) AND pack.id = fix."packId"
    RETURNING fix.slug`;
  await tx.$executeRaw`DELETE FROM "Maintainer" WHERE "projectId" = ANY(${ids}::int[])`;
  await tx.$executeRaw`
    INSERT INTO "Maintainer" ("projectId", "accountId")
    SELECT fix.id, m."accountId" FROM "Project" fix JOIN "Maintainer" m ON m."projectId" = fix."packId"
    WHERE fix.id = ANY(${ids}::int[])`;
  for (const { slug } of fixes) announce(`mod:${slug}`);
}
