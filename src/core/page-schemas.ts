import { z } from 'zod';

export const DEFAULT_PAGE_SIZE = 50;
export const MAX_PAGE_SIZE = 1000;

/** Spread these into the input of an operation that lists. */
export const pageInput = {
  limit: z.int().min(1).max(MAX_PAGE_SIZE).default(DEFAULT_PAGE_SIZE).describe('The most items to give.'),
  cursor: z.string().max(4000).optional().describe('The `nextCursor` of the page before.'),
};

export type PageShape<Item extends z.ZodType> = {
  items: z.ZodArray<Item>;
  total: z.ZodNullable<z.ZodInt>;
  nextCursor: z.ZodNullable<z.ZodString>;
};

/** The fields of a list, for an answer that has more beside them. */
export function pageShape<Item extends z.ZodType>(item: Item): PageShape<Item> {
  return {
    items: z.array(item),
    total: z.int().nullable().describe('Null where counting would cost more than the page.'),
    nextCursor: z.string().nullable().describe('Null on the last page.'),
  };
}

/** Call it once for each item schema: the page is named after the item. */
export function pageOf<Item extends z.ZodType>(item: Item): z.ZodObject<PageShape<Item>> {
  return z.object(pageShape(item)).meta({ id: `${item.meta()?.id}Page`, description: 'One page of a list.' });
}
