import { z } from 'zod';
import { pageInput, pageOf } from '../core/page-schemas.ts';
import { accountSchema, newAccountSchema, newTokenSchema, tokenSchema } from '../registry/accounts/schemas.ts';
import { accountNameSchema, lookupSchema, textSchema } from '../registry/schemas.ts';
import { defineOperation } from './operation.ts';

const account = lookupSchema.describe('Your own, unless you are the administrator.');

export const me = defineOperation({
  name: 'me',
  kind: 'query',
  access: 'account',
  summary: 'The account that the token belongs to',
  input: z.strictObject({}),
  output: accountSchema,
  run: (_input, { registry, caller }) => registry.accounts.get(caller.name),
});

export const accounts = defineOperation({
  name: 'accounts',
  kind: 'query',
  access: 'admin',
  summary: 'List the accounts, by name',
  input: z.strictObject(pageInput),
  output: pageOf(accountSchema),
  run: (input, { registry, caller }) => registry.accounts.list(input, caller),
});

export const createAccount = defineOperation({
  name: 'createAccount',
  kind: 'mutation',
  access: 'public',
  summary: 'Make an account and its first token. Only the administrator may, unless sign-up is open',
  // Few fit in one GraphQL document, so that open sign-up stays under the rate limit.
  cost: 20_000,
  input: z.strictObject({ name: accountNameSchema }),
  output: newAccountSchema,
  run: ({ name }, { registry, caller }) => registry.accounts.create(name, caller),
});

export const tokens = defineOperation({
  name: 'tokens',
  kind: 'query',
  access: 'account',
  summary: "List an account's tokens, oldest first",
  input: z.strictObject({ account, ...pageInput }),
  output: pageOf(tokenSchema),
  run: ({ account, ...page }, { registry, caller }) => registry.accounts.listTokens(account, page, caller),
});

export const createToken = defineOperation({
  name: 'createToken',
  kind: 'mutation',
  access: 'account',
  summary: 'Make another token for an account',
  input: z.strictObject({ account, label: textSchema(100).default('').describe('What it is for.') }),
  output: newTokenSchema,
  run: ({ account, label }, { registry, caller }) => registry.accounts.createToken(account, label, caller),
});

export const revokeToken = defineOperation({
  name: 'revokeToken',
  kind: 'mutation',
  access: 'account',
  summary: 'Revoke a token',
  input: z.strictObject({ account, id: z.int32() }),
  output: tokenSchema,
  run: ({ account, id }, { registry, caller }) => registry.accounts.revokeToken(account, id, caller),
});
