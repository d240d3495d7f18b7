// Advisory locks, held until the transaction ends. To rule out deadlocks, take the content lock before a slug's.
import type { ProjectKind } from '../generated/enums.ts';
import { storableOrEmpty } from './names.ts';
import type { Db } from './store.ts';

const CONTENT = 1;
const ACCOUNT = 2;
const SLUG: Record<ProjectKind, number> = { mod: 3, pack: 4 };

/** No blob is deleted while this is held, so one that a publish finds already stored stays. */
export async function keepContent(tx: Db): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock_shared(${CONTENT}::int, 0)`;
}

/** Waits for every write that may point to a blob, and keeps new ones out. */
export async function lockContent(tx: Db): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(${CONTENT}::int, 0)`;
}

/** Unlike a row lock, it also covers a slug that nobody owns yet. */
export async function lockSlug(tx: Db, kind: ProjectKind, slug: string): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(${SLUG[kind]}::int, hashtext(${storableOrEmpty(slug)}))`;
}

/** In one order, so that two callers cannot deadlock. */
export async function lockSlugs(tx: Db, kind: ProjectKind, slugs: readonly string[]): Promise<void> {
  await tx.$executeRaw`
    SELECT pg_advisory_xact_lock(${SLUG[kind]}::int, hashtext(slug)) FROM unnest(${slugs.toSorted()}::text[]) AS slug`;
}

export async function lockAccount(tx: Db, name: string): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(${ACCOUNT}::int, hashtext(${storableOrEmpty(name)}))`;
}
