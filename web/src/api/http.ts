import type { Problem } from '../../../src/core/diagnostics/errors.ts';
import type { Diagnostic } from '../../../src/core/diagnostics/schemas.ts';
import { forgetToken, tokenStore } from './session.ts';

export interface ApiProblem extends Problem {
  readonly diagnostics?: Diagnostic[];
  readonly roots?: string[];
  readonly issues?: { readonly pointer: string; readonly message: string }[];
}

/** A request that failed. `problem` is absent if Loadstone itself did not answer. */
export class ApiError extends Error {
  readonly problem: ApiProblem | undefined;

  constructor(message: string, problem?: ApiProblem) {
    super(message);
    this.problem = problem;
  }
}

export function hasCode(error: unknown, ...codes: Problem['code'][]): boolean {
  return error instanceof ApiError && codes.some((code) => code === error.problem?.code);
}

export interface SendOptions {
  readonly signal?: AbortSignal;
  /** Instead of the session's. */
  readonly token?: string;
  /** The share of the body that has been sent, from 0 to 1. */
  readonly onProgress?: (share: number) => void;
}

/** Through XMLHttpRequest, since fetch cannot report an upload's progress. */
export async function send(method: string, url: string, body?: object, options: SendOptions = {}): Promise<Blob> {
  const { signal, onProgress, token = tokenStore.get() } = options;
  signal?.throwIfAborted();
  const request = new XMLHttpRequest();
  request.open(method, url);
  request.responseType = 'blob';
  if (token) request.setRequestHeader('authorization', `Bearer ${token}`);
  if (onProgress) request.upload.onprogress = ({ loaded, total }) => onProgress(total ? loaded / total : 0);
  signal?.addEventListener('abort', () => request.abort());
  await new Promise((resolve) => {
    request.onloadend = resolve;
    request.send(body && encode(body));
  });
  signal?.throwIfAborted();
  if (request.status >= 200 && request.status < 300) return request.response as Blob;
  const error = await errorOf(request);
  if (error.problem?.code === 'token-invalid' && token) forgetToken(token);
  throw error;
}

export async function sendForJson<Answer>(...request: Parameters<typeof send>): Promise<Answer> {
  return JSON.parse(await (await send(...request)).text()) as Answer;
}

/** Fills a route's `:name` and `*name` from the input, and gives back the fields that are left. */
export function fillRoute(route: string, input: object): [path: string, rest: Record<string, unknown>] {
  const rest: Record<string, unknown> = { ...input };
  const path = route.replace(/([:*])(\w+)/g, (_whole, sign: string, name: string) => {
    const value = String(rest[name]);
    delete rest[name];
    return (sign === '*' ? value.split('/') : [value]).map((part) => encodeURIComponent(part.toWellFormed())).join('/');
  });
  return [path, rest];
}

export type QueryValue = string | number | boolean | null | undefined | readonly string[];

/** Leaves out what is empty. A list repeats its name. */
export function withQuery(path: string, query: object): string {
  const pairs = Object.entries(query as Record<string, QueryValue>).flatMap(([name, value]) =>
    [value].flat().flatMap((item) => (item == null || item === '' ? [] : [[name, String(item)]])),
  );
  return pairs.length > 0 ? `${path}?${new URLSearchParams(pairs).toString()}` : path;
}

function encode(body: object): FormData | Blob {
  if (body instanceof FormData || body instanceof Blob) return body;
  return new Blob([JSON.stringify(body)], { type: 'application/json' });
}

async function errorOf(request: XMLHttpRequest): Promise<ApiError> {
  if (request.status === 0) return new ApiError('Loadstone did not answer. Check that it is still running.');
  if (!request.getResponseHeader('content-type')?.includes('problem+json')) {
    return new ApiError(`The server answered with status ${request.status}.`);
  }
  const problem = JSON.parse(await (request.response as Blob).text()) as ApiProblem;
  return new ApiError(problem.detail, problem);
}
