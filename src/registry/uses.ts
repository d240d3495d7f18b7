import { z } from 'zod';
import { RULES_VERSION } from '../core/config-set.ts';
import type { Page, PageRequest } from '../core/paging.ts';
import { subjectOf } from '../core/uses.ts';
import { Prisma } from '../generated/client.ts';
import type { JobRunner } from '../jobs/workers.ts';
import type { Caller } from './caller.ts';
import { findUsesJob, MAX_LISTED_UNREAD, UNREAD_SUBJECT, type UseDetail } from './jobs.ts';
import { intKey, Keyset } from './pages.ts';
import { visibleSql } from './projects/access.ts';
import type { Sources } from './sources/sources.ts';
import type { Store } from './store.ts';
import type { FoundUse, UnreadFile, UseQuery } from './use-schemas.ts';

const registryKeys = new Keyset('uses', z.tuple([intKey, intKey]));
const packKeys = new Keyset('pack uses', z.tuple([intKey, intKey]));

export interface UsePage extends Page<FoundUse> {
  complete: boolean;
  unread: UnreadFile[];
}

/** Who uses a form, plugin, graph variable or custom event. */
export class Uses {
  readonly #store: Store;
  readonly #sources: Sources;

  constructor(store: Store, sources: Sources) {
    this.#store = store;
    this.#sources = sources;
  }

  find(
    request: UseQuery & PageRequest,
    caller: Caller | null,
    workers: JobRunner = this.#store.workers,
  ): Promise<UsePage> {
    return request.pack === undefined
      ? this.#inRegistry(request, caller)
      : this.#inPack(request.pack, request, caller, workers);
  }

  /** In the merged tree, where an overwritten file does not count and any mod's plugin can link two spellings. */
  async #inPack(
    pack: string,
    request: UseQuery & PageRequest,
    caller: Caller | null,
    workers: JobRunner,
  ): Promise<UsePage> {
    // The cursor holds the revision, so that a change to the pack cannot shift the pages.
    const { after: [revision, last] = [request.revision, -1], take } = packKeys.window(request);
    const { set, resolved, versions } = await this.#sources.resolvePack({ pack, revision }, caller);
    const { kind, name } = request;
    const { total, uses, unread } = await workers.runOn(findUsesJob, set, {
      kind,
      name,
      from: last + 1,
      take,
    });
    const page = packKeys.page(
      request,
      uses.map((use, index) => ({ use, position: last + 1 + index })),
      ({ position }) => [resolved.revision!, position],
      ({ use }) => ({ ...use, version: versions.get(use.mod)! }),
      total,
    );
    return {
      ...page,
      complete: unread.length === 0,
      unread: unread.map((file) => ({ ...file, version: versions.get(file.mod)! })),
    };
  }

  /** From the index that each publish adds to, oldest version first. */
  async #inRegistry(request: UseQuery & PageRequest, caller: Caller | null): Promise<UsePage> {
    const { prisma } = this.#store;
    const { after: [versionId, position] = [0, 0], take } = registryKeys.window(request);
    const searched = Prisma.sql`${visibleSql(caller)} AND p."takenDownAt" IS NULL
      AND ${request.allVersions ? Prisma.sql`TRUE` : Prisma.sql`v.version = p."latestVersion"`}`;
    const rows = await prisma.$queryRaw<
      { mod: string; version: string; versionId: number; position: number; detail: string }[]
    >`
      SELECT p.slug AS mod, v.version, u."versionId", u.position, u.detail
      FROM "Use" u JOIN "Version" v ON v.id = u."versionId" JOIN "Project" p ON p.id = v."modId"
      WHERE u.subject = ${subjectOf(request.kind, request.name)} AND ${searched}
        AND (u."versionId", u.position) > (${versionId}::int, ${position}::int)
      ORDER BY u."versionId", u.position LIMIT ${take}`;
    const stale = await prisma.$queryRaw<unknown[]>`
      SELECT v.id FROM "Version" v JOIN "Project" p ON p.id = v."modId"
      WHERE v."rulesVersion" < ${RULES_VERSION} AND ${searched} ORDER BY v."rulesVersion" LIMIT 1`;
    // Their texts are not searched, as a pack's are: there is no bound to them.
    const unreadRows = await prisma.$queryRaw<{ mod: string; version: string; detail: string }[]>`
      SELECT p.slug AS mod, v.version, u.detail
      FROM "Use" u JOIN "Version" v ON v.id = u."versionId" JOIN "Project" p ON p.id = v."modId"
      WHERE u.subject = ${UNREAD_SUBJECT} AND ${searched} ORDER BY u."versionId", u.position LIMIT ${MAX_LISTED_UNREAD}`;
    const unread = unreadRows.map(({ detail, ...pin }) => ({ ...pin, ...(JSON.parse(detail) as { path: string }) }));
    const page = registryKeys.page(
      request,
      rows,
      (row) => [row.versionId, row.position],
      ({ mod, version, detail }) => ({ ...(JSON.parse(detail) as UseDetail), mod, version }),
    );
    return { ...page, complete: stale.length === 0 && unread.length === 0, unread };
  }
}
