import { z } from 'zod';
import { LoadstoneError } from '../core/diagnostics/errors.ts';
import type { Page, PageRequest } from '../core/paging.ts';
import { MAX_COUNTED_ITEMS } from './limits.ts';
import { isStorable } from './names.ts';

export const textKey = z.string().refine(isStorable);
export const intKey = z.int32().min(0);

/** A list's cursors. Each holds the sort key of the last item given, so that a page costs the same at any depth. */
export class Keyset<Key> {
  readonly #list: string;
  readonly #schema: z.ZodType<[string, Key]>;

  constructor(list: string, key: z.ZodType<Key>) {
    this.#list = list;
    this.#schema = z.tuple([z.literal(list), key]);
  }

  /** Where to start, and how many rows to fetch: one more than is shown, which tells whether the list goes on. */
  window({ limit, cursor }: PageRequest): { after: Key | undefined; take: number } {
    return { after: cursor === undefined ? undefined : this.#decode(cursor), take: limit + 1 };
  }

  page<Row, Item>(
    request: PageRequest,
    rows: readonly Row[],
    keyOf: (row: Row) => Key,
    itemOf: (row: Row) => Item,
    total: number | null = null,
  ): Page<Item> {
    const shown = rows.slice(0, request.limit);
    const more = shown.length < rows.length;
    return {
      items: shown.map(itemOf),
      total: !more && request.cursor === undefined ? shown.length : total,
      nextCursor: more ? Buffer.from(JSON.stringify([this.#list, keyOf(shown.at(-1)!)])).toString('base64url') : null,
    };
  }

  #decode(cursor: string): Key {
    try {
      return this.#schema.parse(JSON.parse(Buffer.from(cursor, 'base64url').toString()))[1];
    } catch {
      throw new LoadstoneError('invalid-cursor', 'Pass the nextCursor of the page before, with the same filters.');
    }
  }
}

/** Fills in a missing total, if counting it is cheap. */
export async function counted<Item>(page: Page<Item>, count: (take: number) => Promise<number>): Promise<Page<Item>> {
  if (page.total !== null) return page;
  const total = await count(MAX_COUNTED_ITEMS + 1);
  return { ...page, total: total > MAX_COUNTED_ITEMS ? null : total };
}

/** Sorts the rows of one query back to the parents they were asked for, whose `slot` counts from 1. */
export function bySlot<Row extends { readonly slot: number }>(parents: number, rows: readonly Row[]): Row[][] {
  const groups = Array.from({ length: parents }, (): Row[] => []);
  for (const row of rows) groups[row.slot - 1]!.push(row);
  return groups;
}
