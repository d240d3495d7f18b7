import { LoadstoneError } from '../../core/diagnostics/errors.ts';
import { quote } from '../../core/diagnostics/wording.ts';
import type { Page, PageRequest } from '../../core/paging.ts';
import type * as rows from '../../generated/client.ts';
import type { Caller } from '../caller.ts';
import { MAX_NESTED_ITEMS } from '../limits.ts';
import { checkEachModOnce, isAvailable, readableRelease, sightPins, type Release } from '../mods/releases.ts';
import { describePins } from '../mods/versions.ts';
import { intKey, Keyset } from '../pages.ts';
import { checkClaim, findGuard, findGuards, maySee, readable, writable } from '../projects/access.ts';
import { claim, refusePrivateDependencies } from '../projects/details.ts';
import type { Details, Pin } from '../schemas.ts';
import { write, type Db, type Store } from '../store.ts';
import { checkBase } from './base-revision.ts';
import { checkPackSize, insertRevision } from './new-revision.ts';
import { findPinned, findRevisions, loadOrderOf, type RevisionRef } from './revisions.ts';
import type { Revision, RevisionSummary, SavedPack } from './schemas.ts';

const revisionKeys = new Keyset('revisions', intKey);
const WITH_AUTHOR = { author: { select: { name: true } } } as const;

export interface SaveRequest {
  readonly pack: string;
  readonly mods: readonly Pin[];
  readonly plugins?: readonly string[];
  readonly note?: string;
  /** The revision that this edit started from, or 0 for a pack that must be new. */
  readonly baseRevision?: number;
  /** The newest revision's mods that the caller cannot see stay in the list. */
  readonly keepHidden?: boolean;
  readonly details?: Details;
}

/** A pack's revisions. */
export class Packs {
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
  }

  async save(request: SaveRequest, caller: Caller): Promise<SavedPack> {
    const { pack, mods, note, baseRevision, details = {} } = request;
    checkClaim('pack', pack, await findGuard(this.#store.prisma, 'pack', pack), caller);
    checkEachModOnce(mods, 'the pack');
    const plugins = request.plugins ? JSON.stringify(request.plugins) : null;

    return write(this.#store, async (tx, announce) => {
      // The mods are read after this, since the pack's fixes change with its details.
      const project = await claim(tx, announce, { kind: 'pack', slug: pack, details }, caller);
      const packId = project.projectId;
      const latest = await tx.revision.findFirst({ where: { packId }, orderBy: { revision: 'desc' } });
      const [pinned = []] = latest ? await findPinned(tx, [latest.id]) : [];
      const listed = await findListed(tx, mods, pinned, caller);
      const releases = request.keepHidden ? withHidden(listed, pinned, caller) : listed;
      // While a mod that is closed to readers stays, so may the fixes that it has made private.
      const closed = releases.some((release) => !isAvailable(release, caller));
      const checked = closed ? listed.filter((release) => release.packId !== packId) : listed;
      if (!project.private) refusePrivateDependencies('pack', pack, checked);
      checkPackSize(releases);

      const previous = latest?.revision ?? 0;
      const versionIds = releases.map(({ versionId }) => versionId);
      const same = latest?.plugins === plugins && pinned.map(({ versionId }) => versionId).join() === versionIds.join();
      // The same list undoes nobody's edit. But a request for a new pack must not change the details of one that is there.
      if (baseRevision !== undefined && (!same || (baseRevision === 0 && project.changed)))
        checkBase(pack, baseRevision, previous);
      if (same) return { pack, revision: previous, created: false };
      const revision = previous + 1;
      await insertRevision(tx, announce, { pack, packId, revision, versionIds, plugins, note }, caller);
      return { pack, revision, created: true };
    });
  }

  async getMany(refs: readonly RevisionRef[], caller: Caller | null): Promise<Revision[]> {
    const { prisma } = this.#store;
    const found = await findRevisions(prisma, refs, caller);
    const ids = [...new Set(found.map((revision) => revision.revisionId))];
    const stored = await prisma.revision.findMany({ where: { id: { in: ids } }, include: WITH_AUTHOR });
    const modCounts = new Map(stored.map((row) => [row.id, row.modCount]));
    if (found.reduce((sum, { revisionId }) => sum + (modCounts.get(revisionId) ?? 0), 0) > MAX_NESTED_ITEMS) {
      throw new LoadstoneError(
        'query-too-costly',
        `These packs have more than ${MAX_NESTED_ITEMS} mods. Ask for fewer.`,
      );
    }
    const pinned = await findPinned(
      prisma,
      stored.map((row) => row.id),
    );
    const byId = new Map(stored.map((row, index) => [row.id, { row, pins: describePins(pinned[index]!, caller) }]));
    return found.map(({ revisionId, slug }) => {
      const { row, pins } = byId.get(revisionId) ?? gone(slug);
      return { ...summaryOf(slug, row), mods: pins[0], hiddenMods: pins[1], plugins: loadOrderOf(row) ?? null };
    });
  }

  /** For each pack, a page of its history, newest first. */
  async historyOfMany(
    slugs: readonly string[],
    request: PageRequest,
    caller: Caller | null,
  ): Promise<Page<RevisionSummary>[]> {
    const { prisma } = this.#store;
    const { after = 2 ** 31 - 1, take } = revisionKeys.window(request);
    const guards = await findGuards(prisma, 'pack', slugs);
    const packIds = slugs.map((slug, index) => readable('pack', slug, guards[index], caller).projectId);
    const windows = await prisma.$queryRaw<{ ids: number[]; total: number }[]>`
      SELECT p."latestRevision" AS total, ARRAY(SELECT id FROM "Revision"
        WHERE "packId" = p.id AND revision < ${after} ORDER BY revision DESC LIMIT ${take}) AS ids
      FROM unnest(${packIds}::int[]) WITH ORDINALITY AS asked(id, slot) JOIN "Project" p ON p.id = asked.id
      ORDER BY asked.slot`;
    const stored = await prisma.revision.findMany({
      where: { id: { in: windows.flatMap((window) => window.ids) } },
      omit: { plugins: true },
      include: WITH_AUTHOR,
    });
    const byId = new Map(stored.map((row) => [row.id, row]));
    return windows.map(({ ids, total }, index) =>
      revisionKeys.page(
        request,
        ids.map((id) => byId.get(id) ?? gone(slugs[index]!)),
        (row) => row.revision,
        (row) => summaryOf(slugs[index]!, row),
        total,
      ),
    );
  }

  async requireMaintainer(pack: string, caller: Caller): Promise<void> {
    writable('pack', pack, await findGuard(this.#store.prisma, 'pack', pack), caller);
  }
}

/** A version that was taken down may stay where it already is, so that it holds up no other change. */
async function findListed(
  tx: Db,
  pins: readonly Pin[],
  pinned: readonly Release[],
  caller: Caller,
): Promise<Release[]> {
  const mayStay = new Set(pinned.filter((release) => maySee(release, caller)).map(({ versionId }) => versionId));
  return (await sightPins(tx, pins)).map((sighting, index) =>
    sighting?.versionId && mayStay.has(sighting.versionId) ? sighting : readableRelease(pins[index]!, sighting, caller),
  );
}

/** Each hidden mod follows the nearest mod before it that is still listed. */
function withHidden(listed: readonly Release[], pinned: readonly Release[], caller: Caller): Release[] {
  const first: Release[] = [];
  const followers = new Map(listed.map(({ slug }): [string, Release[]] => [slug, []]));
  let place = first;
  for (const release of pinned) {
    if (maySee(release, caller)) place = followers.get(release.slug) ?? place;
    else place.push(release);
  }
  return [...first, ...listed.flatMap((release) => [release, ...followers.get(release.slug)!])];
}

function summaryOf(pack: string, row: Omit<rows.Revision, 'plugins'> & { author: { name: string } }): RevisionSummary {
  const { revision, modCount, note, author, createdAt } = row;
  return { pack, revision, modCount, note, createdBy: author.name, createdAt: createdAt.toISOString() };
}

/** A revision that one query found and the next did not. */
function gone(pack: string): never {
  throw new LoadstoneError('taken-down', `The administrator took the pack ${quote(pack)} down.`, { pack });
}
