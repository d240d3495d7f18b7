// What every way of changing a pack's list goes through.
import { LoadstoneError } from '../../core/diagnostics/errors.ts';
import type { Caller } from '../caller.ts';
import { MAX_PACK_MODS } from '../limits.ts';
import { checkSourceSize, type Release } from '../mods/releases.ts';
import type { Announce, Db } from '../store.ts';

interface NewRevision {
  readonly pack: string;
  readonly packId: number;
  readonly revision: number;
  readonly versionIds: readonly number[];
  /** JSON. */
  readonly plugins: string | null;
  readonly note: string | undefined;
}

export function checkPackSize(releases: readonly Pick<Release, 'fileCount' | 'storedSize'>[]): void {
  if (releases.length > MAX_PACK_MODS) {
    throw new LoadstoneError('limit-exceeded', `A pack may have ${MAX_PACK_MODS} mods. Remove some first.`);
  }
  checkSourceSize(releases);
}

/** The pack's slug must be locked. */
export async function insertRevision(
  tx: Db,
  announce: Announce,
  { pack, packId, revision, versionIds, plugins, note }: NewRevision,
  caller: Caller,
): Promise<void> {
  const { id, createdAt } = await tx.revision.create({
    data: { packId, revision, modCount: versionIds.length, plugins, note, authorId: caller.id },
    select: { id: true, createdAt: true },
  });
  await tx.$executeRaw`
    INSERT INTO "Pin" ("revisionId", position, "versionId")
    SELECT ${id}::int, place - 1, version FROM unnest(${versionIds}::int[]) WITH ORDINALITY AS given(version, place)`;
  await tx.project.updateMany({ where: { id: packId }, data: { latestRevision: revision, updatedAt: createdAt } });
  announce(`latest:pack:${pack}`);
}
