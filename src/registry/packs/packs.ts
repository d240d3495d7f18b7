import { LoadstoneError } from '../../core/diagnostics/errors.ts';
import { quote } from '../../core/diagnostics/wording.ts';
import type { Page, PageRequest } from '../../core/paging.ts';
import type * as rows from '../../generated/client.ts';
import type { Caller } from '../caller.ts';
import { MAX_NESTED_ITEMS } from '../limits.ts';
import { checkEachModOnce, checkSourceSize, findReleases, type Release } from '../mods/releases.ts';
import { describePins } from '../mods/versions.ts';
import { intKey, Keyset } from '../pages.ts';
import { checkClaim, findGuard, findGuards, readable, writable } from '../projects/access.ts';
import { claim, refusePrivateDependencies } from '../projects/details.ts';
import type { Details, Pin } from '../schemas.ts';
import { write, type Db, type Store } from '../store.ts';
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
    const { prisma } = this.#store;
    checkClaim('pack', pack, await findGuard(prisma, 'pack', pack), caller);
    checkEachModOnce(mods, 'the pack');
    const releases = await findReleases(prisma, mods, caller);
    checkSourceSize(releases);
    const plugins = request.plugins ? JSON.stringify(request.plugins) : null;

    return write(this.#store, async (tx, announce) => {
      const project = await claim(tx, announce, { kind: 'pack', slug: pack, details }, caller);
      const packId = project.projectId;
      if (!project.private) refusePrivateDependencies('pack', pack, releases);
      const latest = await tx.revision.findFirst({ where: { packId }, orderBy: { revision: 'desc' } });
      if (latest?.plugins === plugins && (await pinsExactly(tx, latest.id, releases))) {
        return { pack, revision: latest.revision, created: false };
      }
      const previous = latest?.revision ?? 0;
      if (baseRevision !== undefined && baseRevision !== previous) {
        const message = `The pack ${quote(pack)} is at revision ${previous}, not ${baseRevision}. Make your change again from there.`;
        throw new LoadstoneError('revision-outdated', message, { revision: previous });
      }
      const { id, revision, createdAt } = await tx.revision.create({
        data: { packId, revision: previous + 1, modCount: releases.length, plugins, note, authorId: caller.id },
        select: { id: true, revision: true, createdAt: true },
      });
      await tx.$executeRaw`
        INSERT INTO "Pin" ("revisionId", position, "versionId")
        SELECT ${id}::int, place - 1, version
        FROM unnest(${releases.map((release) => release.versionId)}::int[]) WITH ORDINALITY AS given(version, place)`;
      await tx.project.updateMany({ where: { id: packId }, data: { latestRevision: revision, updatedAt: createdAt } });
      announce(`latest:pack:${pack}`);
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

  /** The list as it could be saved again, without what is hidden from the caller. It needs none of the mods' files. */
  async contents(
    pack: string,
    revision: number | undefined,
    caller: Caller | null,
  ): Promise<{ revision: number; mods: Required<Pin>[]; plugins?: string[] }> {
    const found = (await this.getMany([{ pack, revision }], caller))[0]!;
    const mods = found.mods.map(({ mod, version }) => ({ mod, version }));
    return { revision: found.revision, mods, plugins: found.plugins ?? undefined };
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

async function pinsExactly(tx: Db, revisionId: number, releases: readonly Release[]): Promise<boolean> {
  const [result] = await tx.$queryRaw<{ same: boolean }[]>`
    SELECT ARRAY(SELECT "versionId" FROM "Pin" WHERE "revisionId" = ${revisionId} ORDER BY position)
      = ${releases.map((release) => release.versionId)}::int[] AS same`;
  return result!.same;
}

function summaryOf(pack: string, row: Omit<rows.Revision, 'plugins'> & { author: { name: string } }): RevisionSummary {
  const { revision, modCount, note, author, createdAt } = row;
  return { pack, revision, modCount, note, createdBy: author.name, createdAt: createdAt.toISOString() };
}

/** A revision that one query found and the next did not. */
function gone(pack: string): never {
  throw new LoadstoneError('taken-down', `The administrator took the pack ${quote(pack)} down.`, { pack });
}
