import { LoadstoneError } from '../../core/diagnostics/errors.ts';
import { listOf, quote } from '../../core/diagnostics/wording.ts';
import type { ProjectKind } from '../../generated/enums.ts';
import { asRows, timestampOf } from '../batches.ts';
import type { Caller } from '../caller.ts';
import { lockSlug } from '../locks.ts';
import type { Details } from '../schemas.ts';
import type { Announce, Db } from '../store.ts';
import { checkClaim, findGuard, type Guard } from './access.ts';
import { alignFixesWith } from './fix-access.ts';
import { indexTermsOf } from './search-terms.ts';

/** Locks a slug for a publish. Its first publisher becomes its owner; after that, given details replace the old. */
export async function claim(
  tx: Db,
  announce: Announce,
  { kind, slug, details }: { kind: ProjectKind; slug: string; details: Details },
  caller: Caller,
): Promise<{ projectId: number; private: boolean; changed: boolean }> {
  await lockSlug(tx, kind, slug);
  const guard = await findGuard(tx, kind, slug);
  checkClaim(kind, slug, guard, caller);
  if (guard) {
    const changed = await changeDetails(tx, announce, guard, details);
    return { projectId: guard.projectId, private: details.private ?? guard.private, changed };
  }
  const [projectId] = await createProjects(tx, kind, [{ slug, details }], caller);
  return { projectId: projectId!, private: details.private ?? false, changed: true };
}

/** The slugs must be locked, and free. Gives the ids, in their order. */
export async function createProjects(
  tx: Db,
  kind: ProjectKind,
  projects: readonly { readonly slug: string; readonly details: Details; readonly latestVersion?: string }[],
  caller: Caller,
  now = new Date(),
): Promise<number[]> {
  const rows = projects.map(({ slug, details, latestVersion }) => {
    const { game, description = '', author = '', private: hidden = false } = details;
    const terms = indexTermsOf(slug, caller.name, author, description);
    return { slug, game, description, author, hidden, terms, latestVersion };
  });
  const created = await tx.$queryRaw<{ id: number; slug: string }[]>`
    WITH created AS (
      INSERT INTO "Project"
        (kind, "ownerId", "createdAt", "updatedAt", slug, game, description, author, private, "searchTerms", "latestVersion")
      SELECT ${kind}::"ProjectKind", ${caller.id}::int, ${timestampOf(now)}, ${timestampOf(now)}, given.*
      FROM json_to_recordset(${asRows(rows)}::json)
        AS given(slug text, game "Game", description text, author text, hidden boolean, terms text[], "latestVersion" text)
      RETURNING id, slug),
    maintained AS (INSERT INTO "Maintainer" ("projectId", "accountId") SELECT id, ${caller.id}::int FROM created)
    SELECT id, slug FROM created`;
  const ids = new Map(created.map(({ slug, id }) => [slug, id]));
  return projects.map(({ slug }) => ids.get(slug)!);
}

/** The slug must be locked. Says whether any of them was different. */
export async function changeDetails(tx: Db, announce: Announce, guard: Guard, details: Details): Promise<boolean> {
  const where = { id: guard.projectId };
  const turned = details.private !== undefined && details.private !== guard.private;
  if (turned) {
    await tx.project.update({ where, data: { private: details.private }, select: { id: true } });
    await accessChanged(tx, announce, guard);
  }
  if ((details.game ?? details.description ?? details.author) === undefined) return turned;
  const old = await tx.project.findUniqueOrThrow({ where, select: { game: true, description: true, author: true } });
  const { game = old.game, description = old.description, author = old.author } = details;
  if (game === old.game && description === old.description && author === old.author) return turned;
  await tx.project.update({ where, data: { game, description, author }, select: { id: true } });
  await reindex(tx, guard);
  return true;
}

/** After a change to who may see or change a project. */
export async function accessChanged(tx: Db, announce: Announce, guard: Guard): Promise<void> {
  announce(`${guard.kind}:${guard.slug}`);
  await alignFixesWith(tx, announce, guard);
}

/** After a change to any of the words that find a project. */
export async function reindex(tx: Db, { projectId, slug }: Guard): Promise<void> {
  const where = { id: projectId };
  const { owner, author, description } = await tx.project.findUniqueOrThrow({
    where,
    select: { author: true, description: true, owner: { select: { name: true } } },
  });
  await tx.project.updateMany({ where, data: { searchTerms: indexTermsOf(slug, owner.name, author, description) } });
}

/** Nobody else could use something public that is built on a private mod. */
export function refusePrivateDependencies(kind: ProjectKind, slug: string, mods: readonly Guard[]): void {
  const others = mods.filter((mod) => mod.private && !(mod.kind === kind && mod.slug === slug));
  const slugs = [...new Set(others.map((mod) => mod.slug))];
  if (slugs.length === 0) return;
  const message =
    `The ${kind} ${quote(slug)} would be public, but ${listOf(slugs.map(quote))} ${slugs.length > 1 ? 'are' : 'is'} ` +
    `private. Make the ${kind} private too, or leave out what is private.`;
  throw new LoadstoneError('private-dependency', message, { mods: slugs });
}
