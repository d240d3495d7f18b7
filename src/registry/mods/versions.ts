import { RULES_VERSION } from '../../core/config-set.ts';
import type { Diagnostic } from '../../core/diagnostics/schemas.ts';
import type { Page, PageRequest } from '../../core/paging.ts';
import type { Caller } from '../caller.ts';
import { MAX_COUNTED_ITEMS } from '../limits.ts';
import { lockSlug } from '../locks.ts';
import { bySlot, intKey, Keyset } from '../pages.ts';
import { findGuards, maySee, readable, writable } from '../projects/access.ts';
import type { Pin } from '../schemas.ts';
import { write, type Db, type Store } from '../store.ts';
import type { Derived } from './derived.ts';
import type { Choice } from './insert-version.ts';
import { checkParts, findBeneath, findRelease, findReleases, isAvailable, type Release } from './releases.ts';
import type { PinnedVersion, Version } from './schemas.ts';

const versionKeys = new Keyset('versions', intKey);

/** Reading and yanking versions. What takes a list does the same number of queries however long it is. */
export class Versions {
  readonly #store: Store;
  readonly #derived: Derived;

  constructor(store: Store, derived: Derived) {
    this.#store = store;
    this.#derived = derived;
  }

  async getMany(pins: readonly Pin[], caller: Caller | null): Promise<Version[]> {
    const { prisma } = this.#store;
    const ids = (await findReleases(prisma, pins, caller)).map((release) => release.versionId);
    const versions = await describeVersions(prisma, ids, caller);
    return ids.map((id) => versions.get(id)!);
  }

  /** For each mod, a page of its versions, newest first. */
  async listMany(slugs: readonly string[], request: PageRequest, caller: Caller | null): Promise<Page<Version>[]> {
    const { prisma } = this.#store;
    const { after = 2 ** 31 - 1, take } = versionKeys.window(request);
    const guards = await findGuards(prisma, 'mod', slugs);
    const modIds = slugs.map((slug, index) => readable('mod', slug, guards[index], caller).projectId);
    const rows = await prisma.$queryRaw<{ slot: number; ids: number[]; total: number }[]>`
      SELECT asked.slot::int,
        ARRAY(SELECT id FROM "Version" WHERE "modId" = asked.mod AND id < ${after} ORDER BY id DESC LIMIT ${take}) AS ids,
        (SELECT count(*)::int FROM (SELECT FROM "Version" WHERE "modId" = asked.mod LIMIT ${MAX_COUNTED_ITEMS + 1}) v) AS total
      FROM unnest(${modIds}::int[]) WITH ORDINALITY AS asked(mod, slot)`;
    const versions = await describeVersions(
      prisma,
      rows.flatMap((row) => row.ids),
      caller,
    );
    return bySlot(slugs.length, rows).map(([row]) =>
      versionKeys.page(
        request,
        row!.ids,
        (id) => id,
        (id) => versions.get(id)!,
        row!.total > MAX_COUNTED_ITEMS ? null : row!.total,
      ),
    );
  }

  /** They can quote what a patch requires, so the caller must be able to read that too. */
  async diagnosticsOf(pin: Pin, caller: Caller | null): Promise<Diagnostic[]> {
    const { prisma } = this.#store;
    const release = await findRelease(prisma, pin, caller);
    checkParts(release, (await findBeneath(prisma, [release.versionId]))[0]!, caller);
    return (await this.#derived.diagnosticsOf([release]))[0]!;
  }

  /** Null where `diagnosticsOf` would refuse because of what a patch requires. */
  async diagnosticsOfMany(pins: readonly Pin[], caller: Caller | null): Promise<(Diagnostic[] | null)[]> {
    const { prisma } = this.#store;
    const releases = await findReleases(prisma, pins, caller);
    const beneath = await findBeneath(
      prisma,
      releases.map((release) => release.versionId),
    );
    const open = releases.filter((_, index) => beneath[index]!.every((part) => isAvailable(part, caller)));
    const lists = await this.#derived.diagnosticsOf(open);
    const byRelease = new Map(open.map((release, index) => [release, lists[index]]));
    return releases.map((release) => byRelease.get(release) ?? null);
  }

  yank(pin: Required<Pin>, reason: string | undefined, caller: Caller): Promise<Version> {
    return this.#setYank(pin, { yankedAt: new Date(), yankReason: reason ?? null }, caller);
  }

  restore(pin: Required<Pin>, caller: Caller): Promise<Version> {
    return this.#setYank(pin, { yankedAt: null, yankReason: null }, caller);
  }

  async #setYank(
    pin: Pin,
    data: { yankedAt: Date | null; yankReason: string | null },
    caller: Caller,
  ): Promise<Version> {
    const id = await write(this.#store, async (tx, announce) => {
      await lockSlug(tx, 'mod', pin.mod);
      const release = await findRelease(tx, pin, caller);
      const { versionId, projectId } = release;
      writable('mod', pin.mod, release, caller);
      await tx.version.updateMany({ where: { id: versionId }, data });
      const latest = await tx.version.findFirst({
        where: { modId: projectId, yankedAt: null },
        orderBy: { id: 'desc' },
        select: { version: true },
      });
      await tx.project.updateMany({ where: { id: projectId }, data: { latestVersion: latest?.version ?? null } });
      announce(`mod:${pin.mod}`);
      return versionId;
    });
    return (await describeVersions(this.#store.prisma, [id], caller)).get(id)!;
  }
}

/** Those that the caller may see, and how many more there are. */
export function describePins(releases: readonly Release[], caller: Caller | null): [PinnedVersion[], hidden: number] {
  const pins = releases
    .filter((release) => maySee(release, caller))
    .map(({ slug, version, yanked, takenDownAt }) => ({ mod: slug, version, yanked, takenDown: takenDownAt !== null }));
  return [pins, releases.length - pins.length];
}

async function describeVersions(db: Db, ids: readonly number[], caller: Caller | null): Promise<Map<number, Version>> {
  const rows = await db.version.findMany({
    where: { id: { in: [...new Set(ids)] } },
    include: { mod: { select: { slug: true } }, publisher: { select: { name: true } } },
  });
  const beneath = await findBeneath(
    db,
    rows.map((row) => row.id),
  );
  return new Map(
    rows.map((row, index): [number, Version] => {
      const listed = beneath[index]!.filter((part) => part.listedAt !== null).sort((a, b) => a.listedAt! - b.listedAt!);
      const [requires, hiddenRequires] = describePins(listed, caller);
      const { root = '.', selected = null } = JSON.parse(row.choice ?? '{}') as Partial<Choice>;
      const checked = row.rulesVersion >= RULES_VERSION;
      return [
        row.id,
        {
          mod: row.mod.slug,
          version: row.version,
          digest: row.digest,
          fileCount: row.fileCount,
          size: Number(row.size),
          errors: checked ? row.errors : null,
          warnings: checked ? row.warnings : null,
          requires,
          hiddenRequires,
          root,
          selected,
          yanked: row.yankedAt !== null,
          yankReason: row.yankReason,
          publishedBy: row.publisher.name,
          publishedAt: row.publishedAt.toISOString(),
        },
      ];
    }),
  );
}
