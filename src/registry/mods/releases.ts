// Finding versions by name, many at a time.
import { LoadstoneError } from '../../core/diagnostics/errors.ts';
import { quote } from '../../core/diagnostics/wording.ts';
import { sizeInWords } from '../../core/files/limits.ts';
import { Prisma } from '../../generated/client.ts';
import type { Caller } from '../caller.ts';
import { MAX_SOURCE_BYTES, MAX_SOURCE_FILES } from '../limits.ts';
import { storableOrEmpty } from '../names.ts';
import { bySlot } from '../pages.ts';
import { GUARD_COLUMNS, maySee, readable, takenDown, type Guard } from '../projects/access.ts';
import type { Pin } from '../schemas.ts';
import type { Db } from '../store.ts';

/** What is needed to load a version, with the guard of its mod. */
export interface Release extends Guard {
  readonly versionId: number;
  readonly version: string;
  readonly digest: string;
  readonly fileCount: number;
  readonly storedSize: number;
  readonly renewals: number;
  readonly rulesVersion: number;
  readonly yanked: boolean;
  /** JSON, only of a fix. */
  readonly adjusts: string | null;
  /** Of the names in its plugins, if not 1252. */
  readonly codePage: number | null;
}

export interface RequiredRelease extends Release {
  /** Its place in the patch's own `requires`, if it is there. */
  readonly listedAt: number | null;
}

/** The mod is there, and perhaps the version. */
export type Sighting = Release | (Guard & { readonly versionId: null });

/** The columns of a `Release`, for a version `v` and its project `p`. `choice` is read as text, since Postgres refuses some JSON. */
export const RELEASE_COLUMNS = Prisma.sql`${GUARD_COLUMNS}, v.id AS "versionId", v.version, v.digest, v."fileCount",
  v."storedSize", v.renewals, v."rulesVersion", v.adjusts, v."yankedAt" IS NOT NULL AS yanked,
  substring(v.choice FROM '"codePage":([0-9]+)')::int AS "codePage"`;

/** Checks no access. */
export async function sightPins(db: Db, pins: readonly Pin[]): Promise<(Sighting | undefined)[]> {
  if (pins.length === 0) return [];
  const asked = pins.map(({ mod, version }, index) => ({
    slot: index + 1,
    slug: storableOrEmpty(mod),
    version: version && storableOrEmpty(version),
  }));
  // LIMIT keeps each subquery an index look-up, whatever the planner believes about the tables' sizes.
  const rows = await db.$queryRaw<(Sighting & { slot: number })[]>`
    SELECT asked.slot, ${RELEASE_COLUMNS}
    FROM json_to_recordset(${JSON.stringify(asked)}::json) AS asked(slot int, slug text, version text)
    CROSS JOIN LATERAL (SELECT * FROM "Project" WHERE kind = 'mod' AND slug = asked.slug LIMIT 1) p
    LEFT JOIN LATERAL (SELECT * FROM "Version"
      WHERE "modId" = p.id AND version = COALESCE(asked.version, p."latestVersion") LIMIT 1) v ON TRUE`;
  return bySlot(pins.length, rows).map(([row]) => row);
}

export function readableRelease({ mod, version }: Pin, sighting: Sighting | undefined, caller: Caller | null): Release {
  const found = readable('mod', mod, sighting, caller);
  if (found.versionId !== null) return found;
  throw new LoadstoneError(
    'version-not-found',
    version === undefined
      ? `Every version of ${quote(mod)} is yanked, so it has no latest one. Name the version that you want.`
      : `The mod ${quote(mod)} has no version ${quote(version)}.`,
  );
}

/** In the order asked. It fails at the first one that the caller cannot read. */
export async function findReleases(db: Db, pins: readonly Pin[], caller: Caller | null): Promise<Release[]> {
  const sightings = await sightPins(db, pins);
  return pins.map((pin, index) => readableRelease(pin, sightings[index], caller));
}

export async function findRelease(db: Db, pin: Pin, caller: Caller | null): Promise<Release> {
  return (await findReleases(db, [pin], caller))[0]!;
}

/** For each version, what lies beneath it, lowest first. Checks no access. */
export async function findBeneath(db: Db, versionIds: readonly number[]): Promise<RequiredRelease[][]> {
  if (versionIds.length === 0) return [];
  const rows = await db.$queryRaw<(RequiredRelease & { slot: number })[]>`
    SELECT asked.slot::int, r."listedAt", ${RELEASE_COLUMNS}
    FROM unnest(${versionIds}::int[]) WITH ORDINALITY AS asked(id, slot)
    JOIN "Requirement" r ON r."versionId" = asked.id
    JOIN "Version" v ON v.id = r."requiredId" JOIN "Project" p ON p.id = v."modId"
    ORDER BY asked.slot, r.position`;
  return bySlot(versionIds.length, rows);
}

export function isAvailable(part: Guard, caller: Caller | null): boolean {
  return maySee(part, caller) && !part.takenDownAt;
}

/** What a pack or a patch is built on may have been hidden or taken down since. A hidden mod is never named. */
export function checkParts(whole: Guard, parts: readonly Guard[], caller: Caller | null): void {
  for (const part of parts) {
    if (isAvailable(part, caller)) continue;
    const needs = `The ${whole.kind} ${quote(whole.slug)} ${whole.kind === 'pack' ? 'pins' : 'requires'}`;
    if (maySee(part, caller)) throw takenDown(part, ` ${needs} it, and cannot be used with it.`);
    throw new LoadstoneError('mod-not-found', `${needs} a mod that is not available to you.`);
  }
}

export function checkSourceSize(releases: readonly Pick<Release, 'fileCount' | 'storedSize'>[]): void {
  const files = releases.reduce((sum, release) => sum + release.fileCount, 0);
  if (files > MAX_SOURCE_FILES) {
    throw new LoadstoneError('limit-exceeded', `These mods have ${files} files, and the limit is ${MAX_SOURCE_FILES}.`);
  }
  const bytes = releases.reduce((sum, release) => sum + release.storedSize, 0);
  if (bytes > MAX_SOURCE_BYTES) {
    const sizes = `${sizeInWords(bytes)} of text and plugin indexes, and the limit is ${sizeInWords(MAX_SOURCE_BYTES)}`;
    throw new LoadstoneError('limit-exceeded', `These mods have ${sizes}.`);
  }
}

export function checkEachModOnce(pins: readonly Pin[], list: string): void {
  const seen = new Set<string>();
  for (const { mod } of pins) {
    if (seen.has(mod)) throw new LoadstoneError('invalid-request', `The mod ${quote(mod)} is in ${list} twice.`);
    seen.add(mod);
  }
}
