// Finding a pack's revision and what it pins.
import { LoadstoneError } from '../../core/diagnostics/errors.ts';
import { quote } from '../../core/diagnostics/wording.ts';
import type { Caller } from '../caller.ts';
import { RELEASE_COLUMNS, type Release } from '../mods/releases.ts';
import { storableOrEmpty } from '../names.ts';
import { bySlot } from '../pages.ts';
import { GUARD_COLUMNS, readable, type Guard } from '../projects/access.ts';
import type { Db } from '../store.ts';

export interface RevisionRef {
  readonly pack: string;
  /** If left out, the newest. */
  readonly revision?: number;
}

export interface FoundRevision extends Guard {
  readonly revisionId: number;
  readonly revision: number;
  /** JSON. */
  readonly plugins: string | null;
}

/** The pack is there, and perhaps the revision. */
export type RevisionSighting = FoundRevision | (Guard & { readonly revisionId: null });

/** Checks no access. */
export async function sightRevisions(db: Db, refs: readonly RevisionRef[]): Promise<(RevisionSighting | undefined)[]> {
  const asked = refs.map(({ pack, revision }, index) => ({ slot: index + 1, slug: storableOrEmpty(pack), revision }));
  const rows = await db.$queryRaw<(RevisionSighting & { slot: number })[]>`
    SELECT asked.slot, ${GUARD_COLUMNS}, r.id AS "revisionId", r.revision, r.plugins
    FROM json_to_recordset(${JSON.stringify(asked)}::json) AS asked(slot int, slug text, revision bigint)
    CROSS JOIN LATERAL (SELECT * FROM "Project" WHERE kind = 'pack' AND slug = asked.slug LIMIT 1) p
    LEFT JOIN "Revision" r ON r."packId" = p.id AND r.revision = COALESCE(asked.revision, p."latestRevision")`;
  return bySlot(refs.length, rows).map(([row]) => row);
}

export function readableRevision(
  { pack, revision }: RevisionRef,
  sighting: RevisionSighting | undefined,
  caller: Caller | null,
): FoundRevision {
  const found = readable('pack', pack, sighting, caller);
  if (found.revisionId !== null) return found;
  throw new LoadstoneError('revision-not-found', `The pack ${quote(pack)} has no revision ${revision}.`);
}

export async function findRevisions(
  db: Db,
  refs: readonly RevisionRef[],
  caller: Caller | null,
): Promise<FoundRevision[]> {
  const sightings = await sightRevisions(db, refs);
  return refs.map((ref, index) => readableRevision(ref, sightings[index], caller));
}

/** For each revision, its mods in order. Checks no access. */
export async function findPinned(db: Db, revisionIds: readonly number[]): Promise<Release[][]> {
  const rows = await db.$queryRaw<(Release & { slot: number })[]>`
    SELECT asked.slot::int, ${RELEASE_COLUMNS}
    FROM unnest(${revisionIds}::int[]) WITH ORDINALITY AS asked(id, slot)
    JOIN "Pin" pin ON pin."revisionId" = asked.id
    JOIN "Version" v ON v.id = pin."versionId" JOIN "Project" p ON p.id = v."modId"
    ORDER BY asked.slot, pin.position`;
  return bySlot(revisionIds.length, rows);
}

export function loadOrderOf({ plugins }: Pick<FoundRevision, 'plugins'>): string[] | undefined {
  return plugins === null ? undefined : (JSON.parse(plugins) as string[]);
}
