import type { Account } from '../../../src/registry/accounts/schemas.ts';
import { api } from '../api/api.ts';
import { useApi } from '../api/queries.ts';
import { tokenStore } from '../api/session.ts';
import { IS_LOCAL } from '../local/is-local.ts';
import { useStore } from '../ui/store.ts';

/** Undefined while signed out. */
export function useAccount(): Account | undefined {
  return useApi(api.me, useStore(tokenStore) === null || IS_LOCAL ? undefined : {}).data;
}
