import { stringify } from 'csv-stringify/sync';
import { nameOfParty } from '../../core/conflicts/finding.ts';
import type { Conflict } from '../schemas.ts';

/** Excel holds 32,767 characters in a cell, and spills the rest into a row of its own. */
const MAX_CELL_LENGTH = 32_000;

const COLUMNS: Record<string, (conflict: Conflict) => string | null | undefined> = {
  id: ({ id }) => id,
  severity: ({ severity }) => severity,
  certainty: ({ certainty }) => certainty,
  kind: ({ kind }) => kind,
  mod: ({ parties }) => parties[0]?.mod,
  path: ({ parties }) => parties[0]?.path,
  otherMods: ({ parties, shadowedBy = parties.slice(1) }) => [...new Set(shadowedBy.map(({ mod }) => mod))].join('\n'),
  otherFiles: ({ parties, shadowedBy = parties.slice(1) }) => shadowedBy.map(nameOfParty).join('\n'),
  message: ({ message }) => message,
  example: ({ example }) => example,
  assumptions: ({ assumptions }) => assumptions.join('\n'),
  advice: ({ fix }) => fix?.advice,
  reviewedBy: ({ review }) => review?.by,
  reviewedAt: ({ review }) => review?.at,
  reviewNote: ({ review }) => review?.note,
  witness: ({ witness }) => witness && JSON.stringify(witness),
};

/** UTF-8 with a byte-order mark and CRLF, which is what Excel opens without asking. */
export function csvReport(items: readonly Conflict[], remark: string | undefined): string {
  const names = Object.keys(COLUMNS);
  const rows = items.map((conflict) => Object.values(COLUMNS).map((column) => cellOf(column(conflict) ?? '')));
  if (remark) rows.push(names.map((name) => (name === 'message' ? remark : '')));
  return stringify([names, ...rows], {
    bom: true,
    record_delimiter: 'windows',
    quoted_match: /[\r\n;]/,
    escape_formulas: true,
  });
}

function cellOf(text: string): string {
  const short = text.length > MAX_CELL_LENGTH ? `${text.slice(0, MAX_CELL_LENGTH)}…` : text;
  return (
    short
      .toWellFormed()
      .replace(/(?![\t\r\n])\p{Cc}/gu, '\ufffd')
      // Where Excel splits on semicolons, as in much of Europe, a formula could also start after one, or on a new line.
      .replace(/(^[ "]|[;\t\r\n])(?=[ "]*[=+\-@])/g, (lead, _, at: number) => (at === 0 ? `'${lead}` : `${lead}'`))
  );
}
