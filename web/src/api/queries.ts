import {
  keepPreviousData,
  QueryClient,
  skipToken,
  useInfiniteQuery,
  useMutation,
  useQuery,
  type UseInfiniteQueryResult,
  type UseMutationResult,
  type UseQueryResult,
} from '@tanstack/react-query';
import type { Endpoint } from './endpoint.ts';
import { hasCode } from './http.ts';
import { tokenStore } from './session.ts';

export const queryClient = new QueryClient({
  defaultOptions: {
    // The server is often on this same computer, so being offline is no reason to wait.
    queries: { networkMode: 'always', retry: false, refetchOnWindowFocus: false, staleTime: 15_000, gcTime: 60_000 },
    mutations: { networkMode: 'always' },
  },
});

// What may be read depends on who asks. The wait lets views that need the old token close first.
tokenStore.subscribe(() => setTimeout(() => void queryClient.resetQueries()));

const identities = new WeakMap<object, number>();
let identityCount = 0;

/** Stands in for a large value in a query's key, which is serialised at every render. */
export function identityOf(value: object): number {
  if (!identities.has(value)) identities.set(value, ++identityCount);
  return identities.get(value)!;
}

function keyOf(route: string, input: unknown): string[] {
  const shorten = (name: string, value: unknown): unknown =>
    name === 'files' && Array.isArray(value) ? identityOf(value) : value;
  return [route, JSON.stringify(input ?? null, shorten)];
}

/** Waits while `input` is undefined. With `live`, the last answer stays until the next one arrives. */
export function useApi<Input, Output>(
  call: Endpoint<Input, Output>,
  input: NoInfer<Input> | undefined,
  { live = false } = {},
): UseQueryResult<Output> {
  return useQuery<Output>({
    queryKey: keyOf(call.route, input),
    queryFn: input === undefined ? skipToken : ({ signal }) => call(input, { signal }),
    placeholderData: live && input !== undefined ? keepPreviousData : undefined,
  });
}

interface Page {
  readonly items: readonly unknown[];
  readonly nextCursor: string | null;
}

/** The last page that was fetched, with the items of all of them. */
export function usePages<Input extends { cursor?: string }, Output extends Page>(
  call: Endpoint<Input, Output>,
  input: NoInfer<Input> | undefined,
  { live = false } = {},
): UseInfiniteQueryResult<Output> {
  return useInfiniteQuery({
    queryKey: [...keyOf(call.route, input), 'pages'],
    queryFn: input ? ({ signal, pageParam }) => call({ ...input, cursor: pageParam }, { signal }) : skipToken,
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page: Output) => page.nextCursor,
    select: joinPages,
    placeholderData: live && input !== undefined ? keepPreviousData : undefined,
  });
}

/** Every item of a list, however many pages that takes. */
export function useWholeList<Input extends { cursor?: string; limit?: number }, Output extends Page>(
  call: Endpoint<Input, Output>,
  input: NoInfer<Input> | undefined,
): UseQueryResult<Output['items']> {
  return useQuery({
    queryKey: [...keyOf(call.route, input), 'whole'],
    queryFn: input ? ({ signal }) => wholeList(call, input, signal) : skipToken,
  });
}

export async function wholeList<Input extends { cursor?: string; limit?: number }, Output extends Page>(
  call: Endpoint<Input, Output>,
  input: NoInfer<Input>,
  signal?: AbortSignal,
): Promise<Output['items']> {
  const pages: Output[] = [];
  do {
    pages.push(await call({ ...input, limit: 1000, cursor: pages.at(-1)?.nextCursor ?? undefined }, { signal }));
  } while (pages.at(-1)!.nextCursor);
  return joinPages({ pages }).items;
}

/** Something that alters the registry: everything on the page is read again afterwards. */
export function useChange<Input, Output>(
  call: (input: Input) => Promise<Output>,
  onDone?: (output: Output) => void,
): UseMutationResult<Output, Error, Input> {
  return useMutation({
    mutationFn: (input: Input) => call(input),
    onSuccess: async (output) => {
      queryClient.removeQueries({ type: 'inactive' });
      await queryClient.invalidateQueries();
      onDone?.(output);
    },
    // Someone else was first, and the page must show what they did before this is tried again.
    onError: (error) => hasCode(error, 'revision-outdated') && queryClient.invalidateQueries(),
  });
}

function joinPages<Output extends Page>({ pages }: { pages: Output[] }): Output {
  return { ...pages.at(-1)!, items: pages.flatMap((page) => page.items) };
}
