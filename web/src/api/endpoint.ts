import type { z } from 'zod';
import type { Route } from '../../../src/core/question.ts';
import { fillRoute, sendForJson, withQuery, type SendOptions } from './http.ts';

export interface Endpoint<Input, Output> {
  readonly route: Route;
  (input: Input, options?: SendOptions): Promise<Output>;
}

export type InputOf<Of> = Of extends Endpoint<infer Input, unknown> ? Input : never;

/** A REST route, typed by the server's own operation. `query` names fields that go in the URL despite a body. */
export function endpoint<Operation extends { input: z.ZodType; output: z.ZodType }>(
  route: Route,
  query: readonly (keyof z.input<Operation['input']>)[] = [],
): Endpoint<z.input<Operation['input']>, z.output<Operation['output']>> {
  const [method, pattern] = route.split(' ') as [string, string];
  const call = (input: z.input<Operation['input']>, options?: SendOptions): Promise<z.output<Operation['output']>> => {
    const [path, rest] = fillRoute(pattern, input as object);
    if (method === 'GET' || method === 'DELETE') return sendForJson(method, withQuery(path, rest), undefined, options);
    const part = (inUrl: boolean): object =>
      Object.fromEntries(Object.entries(rest).filter(([name]) => query.some((key) => key === name) === inUrl));
    return sendForJson(method, withQuery(path, part(true)), part(false), options);
  };
  return Object.assign(call, { route });
}
