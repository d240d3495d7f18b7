import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { z } from 'zod';
import type { Diagnostic } from '../../../src/core/diagnostics/schemas.ts';
import type { Choices, FolderListing, Health, ListedMod, Status } from '../../../src/local/protocol.ts';
import { endpoint } from '../api/endpoint.ts';
import { queryClient } from '../api/queries.ts';
import { tokenStore } from '../api/session.ts';
import { useStore } from '../ui/store.ts';
import { IS_LOCAL } from './is-local.ts';

const BUSY_POLL_MS = 250;
const IDLE_POLL_MS = 1000;
const STATUS_KEY = ['status'];

interface Call<Input, Output> {
  input: z.ZodType<Input, Input>;
  output: z.ZodType<Output>;
}

/** The routes that only `loadstone open` has. */
export const localApi = {
  status: endpoint<Call<object, Status>>('GET /local/status'),
  health: endpoint<Call<object, { health: Health | null }>>('GET /local/health'),
  choices: endpoint<Call<object, Choices>>('GET /local/choices'),
  forgetChoice: endpoint<Call<{ path: string }, Choices>>('DELETE /local/choices'),
  folders: endpoint<Call<{ path?: string }, FolderListing>>('GET /local/folders'),
  openList: endpoint<Call<{ path: string; profile?: string }, Status>>('POST /local/list'),
  mods: endpoint<Call<object, { mods: ListedMod[] }>>('GET /local/mods'),
  problems: endpoint<Call<{ mod: string }, { diagnostics: Diagnostic[] }>>('GET /local/problems'),
  installFix: endpoint<Call<{ id: string; winner?: string; revision: number }, object>>('POST /local/fixes'),
  removeFix: endpoint<Call<{ name: string }, object>>('DELETE /local/fixes/:name'),
};

/** One caller `polls`, which also tells the server that someone is looking. A hidden tab does not. */
export function useStatus({ polls = false } = {}): UseQueryResult<Status> {
  const hasSecret = useStore(tokenStore) !== null;
  return useQuery({
    queryKey: STATUS_KEY,
    queryFn: ({ signal }) => localApi.status({}, { signal }),
    enabled: IS_LOCAL && hasSecret,
    refetchInterval: polls && (({ state }) => (state.data?.progress ? BUSY_POLL_MS : IDLE_POLL_MS)),
  });
}

export function refreshStatus(): Promise<void> {
  return queryClient.invalidateQueries({ queryKey: STATUS_KEY });
}

export function useHealth({ healthStamp }: Status): UseQueryResult<Health | null> {
  return useQuery({
    queryKey: ['health', healthStamp],
    queryFn: async ({ signal }) => (await localApi.health({}, { signal })).health,
    placeholderData: keepPreviousData,
  });
}

/** For a route that takes no revision, and must be asked again when the files change. */
export function useAtRevision<Output>(key: readonly string[], ask: () => Promise<Output>): UseQueryResult<Output> {
  const revision = useStatus().data?.revision;
  return useQuery({ queryKey: [...key, revision], queryFn: ask, enabled: IS_LOCAL });
}

export function useListedMods(): UseQueryResult<{ mods: ListedMod[] }> {
  return useAtRevision(['mods'], () => localApi.mods({}));
}
