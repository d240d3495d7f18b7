import type { ConfigSet } from '../core/config-set.ts';
import { listConflicts, type ConflictQuery } from './list.ts';
import { csvReport } from './reports/csv.ts';
import { markdownReport } from './reports/markdown.ts';
import { summarizeConflicts } from './summary.ts';

/** How many findings a report holds. One that is cut short says so. */
export const MAX_REPORTED = 10_000;

export interface ReportQuery extends Omit<ConflictQuery, 'limit' | 'cursor' | 'grouped'> {
  readonly format: 'markdown' | 'csv';
  /** What was analysed, such as `my-list, revision 3`. */
  readonly title: string;
}

export function conflictReport(set: ConfigSet, { format, title, ...query }: ReportQuery): string {
  const { items, nextCursor } = listConflicts(set, { ...query, limit: MAX_REPORTED, grouped: format === 'markdown' });
  const remark =
    nextCursor === null
      ? undefined
      : `This report stops after ${items.length} findings. Filter it by kind or by mod to see the rest.`;
  if (format === 'csv') return csvReport(items, remark);
  const { reviews, ...filter } = query;
  return markdownReport({ title, filter, summary: summarizeConflicts(set, { reviews }), items, remark });
}
