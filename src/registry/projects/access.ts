// Who may see and change a mod or a pack. Every door goes through here.
import { LoadstoneError } from '../../core/diagnostics/errors.ts';
import { quote } from '../../core/diagnostics/wording.ts';
import { Prisma, type ProjectKind } from '../../generated/client.ts';
import type { Caller } from '../caller.ts';
import { namespaceOf, storableOrEmpty } from '../names.ts';
import type { Db } from '../store.ts';

/** What access to a project depends on. */
export interface Guard {
  readonly projectId: number;
  readonly kind: ProjectKind;
  readonly slug: string;
  readonly ownerId: number;
  readonly private: boolean;
  readonly maintainerIds: readonly number[];
  readonly takenDownAt: Date | null;
  readonly takedownReason: string | null;
  /** Only of a fix: the pack that it belongs to. */
  readonly packId: number | null;
}

/** The columns of a `Guard`, for a project named `p`. */
export const GUARD_COLUMNS = Prisma.sql`
  p.id AS "projectId", p.kind::text AS kind, p.slug, p."ownerId", p.private, p."takenDownAt", p."takedownReason",
  p."packId",  ARRAY(SELECT m."accountId" FROM "Maintainer" m WHERE m."projectId" = p.id) AS "maintainerIds"`;

export async function findGuards(db: Db, kind: ProjectKind, slugs: readonly string[]): Promise<(Guard | undefined)[]> {
  const rows = await db.$queryRaw<Guard[]>`
    SELECT ${GUARD_COLUMNS} FROM "Project" p
    WHERE p.kind = ${kind}::"ProjectKind" AND p.slug = ANY(${slugs.map(storableOrEmpty)}::text[])`;
  const bySlug = new Map(rows.map((row) => [row.slug, row]));
  return slugs.map((slug) => bySlug.get(slug));
}

export async function findGuard(db: Db, kind: ProjectKind, slug: string): Promise<Guard | undefined> {
  return (await findGuards(db, kind, [slug]))[0];
}

export function maintains(guard: Guard, caller: Caller | null): boolean {
  return caller !== null && (caller.admin || guard.maintainerIds.includes(caller.id));
}

export function maySee(guard: Guard, caller: Caller | null): boolean {
  return !guard.private || maintains(guard, caller);
}

/** `maySee` as a filter, without those taken down. */
export function whereReadable(caller: Caller | null): Prisma.ProjectWhereInput {
  if (!caller) return { takenDownAt: null, private: false };
  if (caller.admin) return { takenDownAt: null };
  return { takenDownAt: null, OR: [{ private: false }, { maintainers: { some: { accountId: caller.id } } }] };
}

/** `maySee` as SQL, for a project named `p`. */
export function visibleSql(caller: Caller | null): Prisma.Sql {
  if (!caller) return Prisma.sql`NOT p.private`;
  if (caller.admin) return Prisma.sql`TRUE`;
  return Prisma.sql`(NOT p.private OR EXISTS
    (SELECT FROM "Maintainer" m WHERE m."projectId" = p.id AND m."accountId" = ${caller.id}))`;
}

/** A private project gives the very error of one that does not exist. */
export function readable<Found extends Guard>(
  kind: ProjectKind,
  slug: string,
  guard: Found | undefined,
  caller: Caller | null,
): Found {
  if (!guard || !maySee(guard, caller)) throw notFound(kind, slug);
  if (guard.takenDownAt) throw takenDown(guard);
  return guard;
}

export function writable(kind: ProjectKind, slug: string, found: Guard | undefined, caller: Caller): Guard {
  const guard = readable(kind, slug, found, caller);
  if (!maintains(guard, caller)) {
    throw new LoadstoneError('forbidden', `Only a maintainer of the ${kind} ${quote(slug)} may change it.`);
  }
  refuseFix(guard);
  return guard;
}

function refuseFix({ slug, packId }: Guard): void {
  if (packId === null) return;
  const message = `${quote(slug)} is a fix, and has the readers and maintainers of its pack. Change the pack instead.`;
  throw new LoadstoneError('forbidden', message);
}

/** Whether the caller may publish under a slug, which may still be free. */
export function checkClaim(kind: ProjectKind, slug: string, guard: Guard | undefined, caller: Caller): void {
  if (!guard || !maintains(guard, caller)) {
    const namespace = namespaceOf(slug);
    const advice = `Choose another, such as ${quote(`${caller.name}.${slug.replaceAll('.', '-')}`)}.`;
    if (namespace !== undefined && namespace !== caller.name) {
      const message = `Slugs that start with ${quote(`${namespace}.`)} are for the account of that name. ${advice}`;
      throw new LoadstoneError('slug-reserved', message);
    }
    if (guard && !guard.takenDownAt && !guard.private) {
      throw new LoadstoneError(
        'forbidden',
        `The ${kind} ${quote(slug)} is someone else's, and so is its slug. ${advice}`,
      );
    }
    if (guard?.private) {
      throw new LoadstoneError(`${kind}-not-found`, `You cannot publish under the slug ${quote(slug)}. ${advice}`);
    }
  }
  if (guard?.takenDownAt) throw takenDown(guard);
  if (guard) refuseFix(guard);
}

export function requireAdmin(caller: Caller | null, toDo: string): void {
  if (!caller?.admin) throw new LoadstoneError('forbidden', `Only the administrator may ${toDo}.`);
}

export function notFound(kind: ProjectKind, slug: string): LoadstoneError {
  return new LoadstoneError(`${kind}-not-found`, `There is no ${kind} ${quote(slug)}.`);
}

/** The tombstone. */
export function takenDown({ kind, slug, takenDownAt, takedownReason }: Guard, advice = ''): LoadstoneError {
  return new LoadstoneError('taken-down', `The administrator took the ${kind} ${quote(slug)} down.${advice}`, {
    [kind]: slug,
    reason: takedownReason,
    takenDownAt: takenDownAt?.toISOString(),
  });
}
