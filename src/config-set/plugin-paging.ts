import { LoadstoneError } from '../diagnostics/errors.ts';

export interface PageRequest {
  readonly limit: number;
  readonly cursor?: string | undefined;
}

export interface Page<Item> {
  items: Item[];
  total: number | null;
  nextCursor: string | null;
}

/** The numbers of a cursor, which are joined by dots. A set never changes, so positions in it make a cursor. */
export function readCursor(cursor: string, count: number): number[] {
  const parts = cursor.split('.');
  if (parts.length === count && parts.every((part) => /^\d{1,9}$/.test(part))) return parts.map(Number);
  throw new LoadstoneError('invalid-cursor', 'The cursor is not one that this list gave. Leave it out to start again.');
}

export function pageFrom<Item>(all: readonly Item[], { limit, cursor }: PageRequest): Page<Item> {
  const start = cursor === undefined ? 0 : readCursor(cursor, 1)[0]!;
  const end = start + limit;
  return { items: all.slice(start, end), total: all.length, nextCursor: end < all.length ? String(end) : null };
}
