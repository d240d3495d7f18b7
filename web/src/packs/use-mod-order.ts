import type { UseQueryResult } from '@tanstack/react-query';
import { api } from '../api/api.ts';
import { useApi } from '../api/queries.ts';
import { IS_LOCAL } from '../local/is-local.ts';
import { useListedMods } from '../local/local-api.ts';
import type { OpenPack } from './open-pack.ts';

/** The mods of a stored pack, or of the list on this computer, first to last. */
export function useModOrder({ ref }: OpenPack): UseQueryResult<{ mods: readonly { mod: string }[] }> {
  const [listed, stored] = [useListedMods(), useApi(api.revision, IS_LOCAL ? undefined : ref)];
  return IS_LOCAL ? listed : stored;
}
