import { countOf } from '../diagnostics/wording.ts';
import type { Coverage } from './schemas.ts';

export function checkedCountOf({ checked }: Coverage): number {
  return checked.reduce((sum, { files }) => sum + files, 0);
}

/** `Checked 4 files; 9 more are in formats that Loadstone does not know`, with no full stop. */
export function describeCoverage(coverage: Coverage): string {
  const [checked, left] = [checkedCountOf(coverage), coverage.unchecked.length];
  if (checked === 0 && left === 0) return 'Checked no files: there is no config or plugin that Loadstone can read';
  const start = checked === 0 ? 'Checked no files' : `Checked ${countOf(checked, 'file')}`;
  if (left === 0) return start;
  const rest = left === 1 ? 'is in a format' : 'are in formats';
  return `${start}; ${left}${checked === 0 ? '' : ' more'} ${rest} that Loadstone does not know`;
}

export function describeIgnored(ignored: number): string {
  return `loadstone.json silences ${countOf(ignored, 'warning or note', 'warnings and notes')}`;
}
