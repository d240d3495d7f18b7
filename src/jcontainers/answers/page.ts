import { LoadstoneError } from '../../diagnostics/errors.ts';

const DEFAULT_LIMIT = 50;

export interface PageRequest {
  readonly limit?: number;
  readonly cursor?: string;
}

export interface PageBounds {
  readonly from: number;
  readonly to: number;
  readonly nextCursor: string | null;
}

/** What is paged here never changes, so a cursor is simply a position. */
export function boundsOf({ limit = DEFAULT_LIMIT, cursor = '0' }: PageRequest, total: number): PageBounds {
  if (!/^\d{1,10}$/.test(cursor)) throw new LoadstoneError('invalid-cursor', 'Give the nextCursor of the page before.');
  const from = Number(cursor);
  const to = from + limit;
  return { from, to, nextCursor: to < total ? String(to) : null };
}
