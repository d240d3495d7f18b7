import '../formats/index.ts';
import type { PrismaClient } from '../generated/client.ts';
import type { Workers } from '../jobs/workers.ts';
import { Accounts, ADMIN_NAME, type AccountSettings } from './accounts/accounts.ts';
import { Changes } from './changes.ts';
import { Derived } from './mods/derived.ts';
import { Files } from './mods/files.ts';
import { Publishing } from './mods/publishing.ts';
import { Versions } from './mods/versions.ts';
import { Fixes } from './packs/fixes.ts';
import { Packs } from './packs/packs.ts';
import { Reviews } from './packs/reviews.ts';
import { Projects } from './projects/projects.ts';
import { Layers } from './sources/layers.ts';
import { Sources } from './sources/sources.ts';
import type { Db } from './store.ts';
import { Uses } from './uses.ts';

/** How `cacheBytes` is shared out. */
const CACHE_SHARES = { sets: 0.55, layers: 0.15, outlines: 0.2, plans: 0.09, callers: 0.01 };

export interface RegistryOptions {
  readonly prisma: PrismaClient;
  readonly workers: Workers;
  readonly settings: AccountSettings & { readonly cacheBytes: number };
}

export interface Registry {
  readonly changes: Changes;
  readonly accounts: Accounts;
  readonly sources: Sources;
  readonly modListings: Projects<'mod'>;
  readonly publishing: Publishing;
  readonly versions: Versions;
  readonly files: Files;
  readonly derived: Derived;
  readonly packListings: Projects<'pack'>;
  readonly packs: Packs;
  readonly fixes: Fixes;
  readonly reviews: Reviews;
  readonly uses: Uses;
  /**
   * Makes the administrator, and begins to rebuild what older rules derived.
   * @param onError Told when that background work fails. It is tried again later.
   */
  start(onError?: (error: unknown) => void): Promise<{ newAdminToken?: string }>;
  /** Call it before the database closes. */
  close(): Promise<void>;
  /** It has no mod, no pack, and no account but the administrator. */
  isEmpty(): Promise<boolean>;
}

export function createRegistry({ prisma, workers, settings }: RegistryOptions): Registry {
  const share = (cache: keyof typeof CACHE_SHARES): number => settings.cacheBytes * CACHE_SHARES[cache];
  const changes = new Changes();
  const store = { prisma, workers, changes };
  const accounts = new Accounts(store, settings, share('callers'));
  const layers = new Layers(prisma, share('layers'));
  const derived = new Derived(store, layers);
  const sources = new Sources(store, layers, {
    plans: share('plans'),
    sets: share('sets'),
    outlines: share('outlines'),
  });
  return {
    changes,
    accounts,
    sources,
    modListings: new Projects(store, 'mod'),
    publishing: new Publishing(store, layers, derived),
    versions: new Versions(store, derived),
    files: new Files(store, layers),
    derived,
    packListings: new Projects(store, 'pack'),
    packs: new Packs(store),
    fixes: new Fixes(store, layers),
    reviews: new Reviews(store),
    uses: new Uses(store, sources),
    async start(onError = () => {}) {
      const newAdminToken = await accounts.ensureAdministrator();
      derived.start(onError);
      return { newAdminToken };
    },
    close: () => derived.close(),
    isEmpty: () => isEmpty(prisma),
  };
}

export async function isEmpty(db: Db): Promise<boolean> {
  const select = { id: true };
  return (
    !(await db.project.findFirst({ select })) &&
    !(await db.account.findFirst({ where: { name: { not: ADMIN_NAME } }, select }))
  );
}
