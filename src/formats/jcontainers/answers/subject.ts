import { LoadstoneError } from '../../../core/diagnostics/errors.ts';
import { listOf, quote } from '../../../core/diagnostics/wording.ts';
import { MAX_JSON_DEPTH } from '../../../core/json/parse.ts';
import type { Container } from '../model/containers.ts';
import type { LoadOrder } from '../model/load-order.ts';
import type { Warning } from '../schemas.ts';

/** A document that JContainers accepts, as the game would have it under one load order. */
export interface Subject {
  readonly file: { readonly path: string; readonly mod: string | null };
  readonly text: string;
  readonly root: Container;
  readonly order: LoadOrder;
  /** Those that it names and the load order lacks. */
  readonly missingPlugins: readonly string[];
}

export function missingPluginWarnings({ missingPlugins }: Subject): Warning[] {
  if (missingPlugins.length === 0) return [];
  const names = listOf(missingPlugins.slice(0, 9).map(quote));
  const message = `The load order lacks ${names}. Such forms are None, and are dropped as JFormMap keys.`;
  return [{ code: 'plugin-missing', message }];
}

/** Refuses JSON from a request that nests too deeply to be written again. */
export function checkDepth(given: unknown, name: string): void {
  const isNested = (value: unknown): value is object => typeof value === 'object' && value !== null;
  let level = [given].filter(isNested);
  for (let depth = 1; level.length > 0; depth++) {
    if (depth > MAX_JSON_DEPTH)
      throw new LoadstoneError('invalid-request', `${name} nests deeper than ${MAX_JSON_DEPTH}.`);
    level = level.flatMap((value) => Object.values(value).filter(isNested));
  }
}
