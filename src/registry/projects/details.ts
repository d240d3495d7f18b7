import { LoadstoneError } from '../../core/diagnostics/errors.ts';
import { listOf, quote } from '../../core/diagnostics/wording.ts';
import type { ProjectKind } from '../../generated/enums.ts';
import type { Caller } from '../caller.ts';
import { lockSlug } from '../locks.ts';
import type { Details } from '../schemas.ts';
import type { Announce, Db } from '../store.ts';
import { checkClaim, findGuard, type Guard } from './access.ts';
import { indexTermsOf } from './search-terms.ts';

/** Locks a slug for a publish. Its first publisher becomes its owner; after that, given details replace the old. */
export async function claim(
  tx: Db,
  announce: Announce,
  { kind, slug, details }: { kind: ProjectKind; slug: string; details: Details },
  caller: Caller,
): Promise<{ projectId: number; private: boolean }> {
  await lockSlug(tx, kind, slug);
  const guard = await findGuard(tx, kind, slug);
  checkClaim(kind, slug, guard, caller);
  if (guard) {
    await changeDetails(tx, announce, guard, details);
    return { projectId: guard.projectId, private: details.private ?? guard.private };
  }
  const { game, description = '', author = '' } = details;
  const project = await tx.project.create({
    data: {
      kind,
      slug,
      game,
      description,
      author,
      private: details.private,
      searchTerms: indexTermsOf(slug, author, description),
      ownerId: caller.id,
      maintainers: { create: { accountId: caller.id } },
    },
    select: { id: true, private: true },
  });
  return { projectId: project.id, private: project.private };
}

/** The slug must be locked. */
export async function changeDetails(tx: Db, announce: Announce, guard: Guard, details: Details): Promise<void> {
  const where = { id: guard.projectId };
  if (details.private !== undefined && details.private !== guard.private) {
    await tx.project.update({ where, data: { private: details.private }, select: { id: true } });
    announce(`${guard.kind}:${guard.slug}`);
  }
  if ((details.game ?? details.description ?? details.author) === undefined) return;
  const old = await tx.project.findUniqueOrThrow({ where, select: { description: true, author: true } });
  const { game, description = old.description, author = old.author } = details;
  const searchTerms = indexTermsOf(guard.slug, author, description);
  await tx.project.update({ where, data: { game, description, author, searchTerms }, select: { id: true } });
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
