import { LoadstoneError } from './diagnostics/errors.ts';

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

/** Which of `total` items a page holds. */
export function boundsOf(
  { limit, cursor }: PageRequest,
  total: number,
): { from: number; to: number; nextCursor: string | null } {
  const from = cursor === undefined ? 0 : readCursor(cursor, 1)[0]!;
  const to = from + limit;
  return { from, to, nextCursor: to < total ? String(to) : null };
}

export function pageFrom<Item>(all: readonly Item[], request: PageRequest): Page<Item> & { total: number } {
  const { from, to, nextCursor } = boundsOf(request, all.length);
  return { items: all.slice(from, to), total: all.length, nextCursor };
}
