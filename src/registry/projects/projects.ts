import { z } from 'zod';
import { LoadstoneError } from '../../core/diagnostics/errors.ts';
import { quote } from '../../core/diagnostics/wording.ts';
import type { Page, PageRequest } from '../../core/paging.ts';
import type { Prisma, ProjectKind } from '../../generated/client.ts';
import { findAccount } from '../accounts/accounts.ts';
import type { Caller } from '../caller.ts';
import { MAX_MAINTAINERS } from '../limits.ts';
import { lockSlug } from '../locks.ts';
import { findBeneath, sightPins, type Release } from '../mods/releases.ts';
import { namespaceOf, storableOrEmpty } from '../names.ts';
import { findPinned, sightRevisions } from '../packs/revisions.ts';
import { counted, intKey, Keyset, textKey } from '../pages.ts';
import type { Details } from '../schemas.ts';
import { write, type Announce, type Db, type Store } from '../store.ts';
import { findGuard, findGuards, maySee, readable, whereReadable, writable, type Guard } from './access.ts';
import { accessChanged, changeDetails, refusePrivateDependencies, reindex } from './details.ts';
import type { Mod, Pack, ProjectFilter, Tombstone } from './schemas.ts';
import { matchRanksOf, wordsOf } from './search-terms.ts';
import { takeDown } from './takedown.ts';

const SHOWN = {
  omit: { searchTerms: true },
  include: {
    owner: { select: { name: true } },
    pack: { select: { slug: true } },
    maintainers: { select: { account: { select: { id: true, name: true } } } },
  },
} as const;

type Row = Prisma.ProjectGetPayload<typeof SHOWN>;

interface Views {
  mod: Mod;
  pack: Pack;
}

const bySlug = new Keyset('slug', textKey);
const updateKey = z.tuple([z.int().min(0).max(Date.UTC(9999, 0)), textKey]);
const byUpdate = new Keyset('updated', updateKey);
const byMatch = new Keyset('match', z.tuple([intKey, updateKey]));

type UpdateKey = z.infer<typeof updateKey>;

/** What mods and packs have in common: a listing, maintainers, and a takedown. */
export class Projects<Kind extends ProjectKind> {
  readonly #store: Store;
  readonly #kind: Kind;

  constructor(store: Store, kind: Kind) {
    this.#store = store;
    this.#kind = kind;
  }

  async get(slug: string, caller: Caller | null): Promise<Views[Kind]> {
    return (await this.getMany([slug], caller))[0]!;
  }

  async getMany(slugs: readonly string[], caller: Caller | null): Promise<Views[Kind][]> {
    const guards = await findGuards(this.#store.prisma, this.#kind, slugs);
    const ids = slugs.map((slug, index) => readable(this.#kind, slug, guards[index], caller).projectId);
    const rows = await this.#store.prisma.project.findMany({ where: { id: { in: [...new Set(ids)] } }, ...SHOWN });
    const views = new Map(rows.map((row) => [row.id, this.#viewOf(row, caller)]));
    return ids.map((id) => views.get(id)!);
  }

  async list(request: ProjectFilter & PageRequest, caller: Caller | null): Promise<Page<Views[Kind]>> {
    const { project, account } = this.#store.prisma;
    const { q = '', game, maintainer, sort } = request;
    const words = wordsOf(q);
    // Its id, unlike its name, lets the planner see how few projects an account has.
    const maintaining =
      maintainer === undefined ? undefined : await account.findUnique({ where: { name: storableOrEmpty(maintainer) } });
    if (maintaining === null || (words.length === 0 && q.trim() !== ''))
      return { items: [], total: 0, nextCursor: null };
    const where: Prisma.ProjectWhereInput = {
      kind: this.#kind,
      packId: null,
      game,
      ...whereReadable(caller),
      ...(words.length > 0 && { searchTerms: { hasEvery: words } }),
      ...(maintaining && { maintainers: { some: { accountId: maintaining.id } } }),
    };
    const page = await (sort === 'match'
      ? this.#pageByMatch(request, where, caller)
      : sort === 'updated'
        ? this.#pageByUpdate(request, where, caller)
        : this.#pageBySlug(request, where, caller));
    return words.length > 0 ? page : counted(page, (take) => project.count({ where, take, orderBy: { slug: 'asc' } }));
  }

  update(slug: string, details: Details, caller: Caller): Promise<Views[Kind]> {
    return this.#change(slug, caller, async (tx, announce, guard) => {
      // First, since a pack's fixes turn public with it.
      await changeDetails(tx, announce, guard, details);
      if (guard.private && details.private === false) {
        const parts = await this.#partsOfLatest(tx, slug);
        refusePrivateDependencies(
          this.#kind,
          slug,
          parts.filter((part) => maySee(part, caller)),
        );
      }
    });
  }

  addMaintainer(slug: string, name: string, caller: Caller): Promise<Views[Kind]> {
    return this.#change(slug, caller, async (tx, announce, guard) => {
      this.#requireOwner(guard, caller);
      await enlist(tx, guard, (await findAccount(tx, name)).id);
      await accessChanged(tx, announce, guard);
    });
  }

  /** A maintainer may also leave. */
  removeMaintainer(slug: string, name: string, caller: Caller): Promise<Views[Kind]> {
    return this.#change(slug, caller, async (tx, announce, guard) => {
      if (name !== caller.name) this.#requireOwner(guard, caller);
      const account = await findAccount(tx, name);
      if (account.id === guard.ownerId) {
        throw new LoadstoneError(
          'owner-required',
          `${quote(name)} owns ${quote(slug)}. Hand it to another owner first.`,
        );
      }
      await tx.maintainer.deleteMany({ where: { projectId: guard.projectId, accountId: account.id } });
      await accessChanged(tx, announce, guard);
    });
  }

  /** The former owner stays a maintainer. */
  transfer(slug: string, name: string, caller: Caller): Promise<Views[Kind]> {
    return this.#change(slug, caller, async (tx, announce, guard) => {
      this.#requireOwner(guard, caller);
      const account = await findAccount(tx, name);
      if ((namespaceOf(slug) ?? name) !== name) {
        throw new LoadstoneError(
          'slug-reserved',
          `${quote(slug)} has its owner's name in it, and cannot change hands.`,
        );
      }
      await enlist(tx, guard, account.id);
      await tx.project.updateMany({ where: { id: guard.projectId }, data: { ownerId: account.id } });
      await reindex(tx, guard);
      await accessChanged(tx, announce, guard);
    });
  }

  takeDown(slug: string, reason: string, caller: Caller): Promise<Tombstone> {
    return takeDown(this.#store, this.#kind, slug, reason, caller);
  }

  async #change(
    slug: string,
    caller: Caller,
    change: (tx: Db, announce: Announce, guard: Guard) => Promise<void>,
  ): Promise<Views[Kind]> {
    const id = await write(this.#store, async (tx, announce) => {
      await lockSlug(tx, this.#kind, slug);
      const guard = writable(this.#kind, slug, await findGuard(tx, this.#kind, slug), caller);
      await change(tx, announce, guard);
      return guard.projectId;
    });
    // Prisma reads a row's relations all at once, which the one connection of a transaction cannot do.
    return this.#viewOf(await this.#store.prisma.project.findUniqueOrThrow({ where: { id }, ...SHOWN }), caller);
  }

  #requireOwner(guard: Guard, caller: Caller): void {
    if (caller.admin || caller.id === guard.ownerId) return;
    throw new LoadstoneError('forbidden', `Only the owner of ${quote(guard.slug)} may change who maintains it.`);
  }

  async #partsOfLatest(tx: Db, slug: string): Promise<Release[]> {
    if (this.#kind === 'mod') {
      const [release] = await sightPins(tx, [{ mod: slug }]);
      return release?.versionId ? (await findBeneath(tx, [release.versionId]))[0]! : [];
    }
    const [revision] = await sightRevisions(tx, [{ pack: slug }]);
    return revision?.revisionId ? (await findPinned(tx, [revision.revisionId]))[0]! : [];
  }

  async #pageBySlug(
    request: PageRequest,
    where: Prisma.ProjectWhereInput,
    caller: Caller | null,
  ): Promise<Page<Views[Kind]>> {
    const { after, take } = bySlug.window(request);
    const rows = await this.#store.prisma.project.findMany({
      where: { ...where, slug: { gt: after } },
      orderBy: { slug: 'asc' },
      take,
      ...SHOWN,
    });
    return bySlug.page(
      request,
      rows,
      (row) => row.slug,
      (row) => this.#viewOf(row, caller),
    );
  }

  async #pageByUpdate(
    request: PageRequest,
    where: Prisma.ProjectWhereInput,
    caller: Caller | null,
  ): Promise<Page<Views[Kind]>> {
    const { after, take } = byUpdate.window(request);
    const rows = await this.#latestUpdated(where, after, take);
    return byUpdate.page(request, rows, updateKeyOf, (row) => this.#viewOf(row, caller));
  }

  async #pageByMatch(
    request: ProjectFilter & PageRequest,
    where: Prisma.ProjectWhereInput,
    caller: Caller | null,
  ): Promise<Page<Views[Kind]>> {
    const { after: [lastRank, after] = [0, undefined], take } = byMatch.window(request);
    const found: { rank: number; row: Row }[] = [];
    for (const [rank, slug] of matchRanksOf(request.q ?? '').entries()) {
      if (rank < lastRank || found.length === take) continue;
      const rows = await this.#latestUpdated(
        { ...where, slug },
        rank === lastRank ? after : undefined,
        take - found.length,
      );
      found.push(...rows.map((row) => ({ rank, row })));
    }
    return byMatch.page(
      request,
      found,
      ({ rank, row }) => [rank, updateKeyOf(row)],
      ({ row }) => this.#viewOf(row, caller),
    );
  }

  #latestUpdated(where: Prisma.ProjectWhereInput, after: UpdateKey | undefined, take: number): Promise<Row[]> {
    const updatedAt = after && new Date(after[0]);
    const rest = after && { updatedAt: { lte: updatedAt }, NOT: { updatedAt, slug: { gte: after[1] } } };
    return this.#store.prisma.project.findMany({
      where: { ...where, ...rest },
      orderBy: [{ updatedAt: 'desc' }, { slug: 'desc' }],
      take,
      ...SHOWN,
    });
  }

  #viewOf(row: Row, caller: Caller | null): Views[Kind] {
    const { slug, game, description, author, latestVersion, latestRevision } = row;
    const accounts = row.maintainers.map((maintainer) => maintainer.account);
    return {
      slug,
      game,
      description,
      author,
      private: row.private,
      owner: row.owner.name,
      maintainers: accounts.map((account) => account.name).sort(),
      editable:
        row.pack === null && caller !== null && (caller.admin || accounts.some((account) => account.id === caller.id)),
      ...(this.#kind === 'mod' ? { latestVersion, pack: row.pack?.slug ?? null } : { latestRevision }),
      createdAt: row.createdAt.toISOString(),
      updatedAt: row.updatedAt.toISOString(),
    } as Views[Kind];
  }
}

function updateKeyOf(row: Row): UpdateKey {
  return [row.updatedAt.getTime(), row.slug];
}

async function enlist(tx: Db, { projectId, maintainerIds, kind }: Guard, accountId: number): Promise<void> {
  if (maintainerIds.includes(accountId)) return;
  if (maintainerIds.length >= MAX_MAINTAINERS) {
    throw new LoadstoneError('limit-exceeded', `A ${kind} may have ${MAX_MAINTAINERS} maintainers.`);
  }
  await tx.maintainer.create({ data: { projectId, accountId } });
}
