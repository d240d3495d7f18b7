import { randomBytes } from 'node:crypto';
import { LoadstoneError } from '../../core/diagnostics/errors.ts';
import { quote } from '../../core/diagnostics/wording.ts';
import { sha256Of } from '../../core/files/mod-file.ts';
import type { Page, PageRequest } from '../../core/paging.ts';
import type * as rows from '../../generated/client.ts';
import type { Caller } from '../caller.ts';
import { MAX_TOKENS } from '../limits.ts';
import { lockAccount } from '../locks.ts';
import { LookupCache, type Lookup } from '../lookup-cache.ts';
import { storableOrEmpty } from '../names.ts';
import { counted, intKey, Keyset, textKey } from '../pages.ts';
import { requireAdmin } from '../projects/access.ts';
import { write, type Db, type Store } from '../store.ts';
import type { Account, NewAccount, NewToken, Token } from './schemas.ts';

export const ADMIN_NAME = 'admin';

const CACHED_CALLER_BYTES = 400;
const CALLER = { id: true, name: true, admin: true } as const;
const accountKeys = new Keyset('accounts', textKey);
const tokenKeys = new Keyset('tokens', intKey);

export interface AccountSettings {
  /** Never stored, so it stops working when the setting changes. */
  readonly adminToken?: string;
  readonly openSignUp: boolean;
}

export class Accounts {
  readonly #store: Store;
  readonly #openSignUp: boolean;
  readonly #adminTokenHash: string | undefined;
  readonly #callers: LookupCache<Caller>;

  constructor(store: Store, { adminToken, openSignUp }: AccountSettings, cacheBytes: number) {
    this.#store = store;
    this.#openSignUp = openSignUp;
    this.#adminTokenHash = adminToken === undefined ? undefined : sha256Of(adminToken);
    this.#callers = new LookupCache(store.changes, cacheBytes);
  }

  /** Makes the administrator, and returns a new token for it if it would otherwise have none. */
  ensureAdministrator(): Promise<string | undefined> {
    return write(this.#store, async (tx) => {
      await lockAccount(tx, ADMIN_NAME);
      const admin =
        (await tx.account.findUnique({ where: { name: ADMIN_NAME } })) ??
        (await tx.account.create({ data: { name: ADMIN_NAME, admin: true } }));
      if (this.#adminTokenHash !== undefined || (await tx.token.count({ where: { accountId: admin.id } })) > 0) return;
      return (await issueToken(tx, admin, 'first start')).token;
    });
  }

  administrator(): Promise<Caller> {
    return this.#store.prisma.account.findUniqueOrThrow({ where: { name: ADMIN_NAME }, select: CALLER });
  }

  async authenticate(token: string): Promise<Caller | null> {
    const hash = sha256Of(token);
    return this.#callers.peek(hash) ?? (await this.#callers.load(hash, () => this.#findCaller(hash))) ?? null;
  }

  async create(name: string, caller: Caller | null): Promise<NewAccount> {
    if (!this.#openSignUp && !caller?.admin) {
      throw caller
        ? new LoadstoneError('sign-up-closed', 'Ask the administrator of this registry to make the account.')
        : new LoadstoneError('token-required', 'Sign-up is closed here: ask the administrator for an account.');
    }
    return write(this.#store, async (tx) => {
      await lockAccount(tx, name);
      if (await tx.account.findUnique({ where: { name } })) {
        throw new LoadstoneError('account-exists', `There is already an account ${quote(name)}.`);
      }
      const account = await tx.account.create({ data: { name } });
      return { ...accountOf(account), token: (await issueToken(tx, account, 'first token')).token };
    });
  }

  async get(name: string): Promise<Account> {
    return accountOf(await findAccount(this.#store.prisma, name));
  }

  async list(request: PageRequest, caller: Caller): Promise<Page<Account>> {
    requireAdmin(caller, 'list the accounts');
    const { account } = this.#store.prisma;
    const { after, take } = accountKeys.window(request);
    const found = await account.findMany({ where: { name: { gt: after } }, orderBy: { name: 'asc' }, take });
    const page = accountKeys.page(request, found, (row) => row.name, accountOf);
    return counted(page, (most) => account.count({ take: most }));
  }

  async listTokens(name: string, request: PageRequest, caller: Caller): Promise<Page<Token>> {
    const { prisma } = this.#store;
    const account = await findOwnAccount(prisma, name, caller);
    const { after = 0, take } = tokenKeys.window(request);
    const all = await prisma.token.findMany({ where: { accountId: account.id }, orderBy: { id: 'asc' } });
    const found = all.filter((row) => row.id > after).slice(0, take);
    return tokenKeys.page(
      request,
      found,
      (row) => row.id,
      (row) => tokenOf(row, account),
      all.length,
    );
  }

  createToken(name: string, label: string, caller: Caller): Promise<NewToken> {
    return write(this.#store, async (tx) => {
      const account = await findOwnAccount(tx, name, caller);
      await lockAccount(tx, name);
      if ((await tx.token.count({ where: { accountId: account.id } })) >= MAX_TOKENS) {
        throw new LoadstoneError('limit-exceeded', `An account may have ${MAX_TOKENS} tokens. Revoke one first.`);
      }
      return issueToken(tx, account, label);
    });
  }

  revokeToken(name: string, id: number, caller: Caller): Promise<Token> {
    return write(this.#store, async (tx, announce) => {
      const account = await findOwnAccount(tx, name, caller);
      await lockAccount(tx, name);
      const token = await tx.token.findFirst({ where: { id, accountId: account.id } });
      if (!token) throw new LoadstoneError('token-not-found', `The account ${quote(name)} has no token ${id}.`);
      await tx.token.delete({ where: { id } });
      announce(`token:${id}`);
      return tokenOf(token, account);
    });
  }

  async #findCaller(sha256: string): Promise<Lookup<Caller> | undefined> {
    const kept = { size: CACHED_CALLER_BYTES, outlastsOutage: true };
    if (sha256 === this.#adminTokenHash) return { value: await this.administrator(), topics: [], ...kept };
    const select = { id: true, account: { select: CALLER } };
    const token = await this.#store.prisma.token.findUnique({ where: { sha256 }, select });
    return token ? { value: token.account, topics: [`token:${token.id}`], ...kept } : undefined;
  }
}

export async function findAccount(db: Db, name: string): Promise<rows.Account> {
  const account = await db.account.findUnique({ where: { name: storableOrEmpty(name) } });
  if (!account) throw new LoadstoneError('account-not-found', `There is no account ${quote(name)}.`);
  return account;
}

function findOwnAccount(db: Db, name: string, caller: Caller): Promise<rows.Account> {
  if (name !== caller.name) requireAdmin(caller, "handle another account's tokens");
  return findAccount(db, name);
}

/** A token is 256 random bits, so a fast hash keeps it as safe as a slow one would. */
async function issueToken(tx: Db, account: rows.Account, label: string): Promise<NewToken> {
  const token = `lst_${randomBytes(32).toString('base64url')}`;
  const row = await tx.token.create({ data: { accountId: account.id, sha256: sha256Of(token), label } });
  return { ...tokenOf(row, account), token };
}

function accountOf({ name, admin, createdAt }: rows.Account): Account {
  return { name, admin, createdAt: createdAt.toISOString() };
}

function tokenOf({ id, label, createdAt }: rows.Token, account: rows.Account): Token {
  return { id, account: account.name, label, createdAt: createdAt.toISOString() };
}
