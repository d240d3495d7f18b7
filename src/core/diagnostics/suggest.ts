import { distance } from 'fastest-levenshtein';
import { quote } from './wording.ts';

const MAX_COMPARED_LENGTH = 200;

/** The candidate that `written` is most likely a misspelling of. Letter case costs nothing. */
export function closest(written: string, candidates: Iterable<string>): string | undefined {
  if (written.length > MAX_COMPARED_LENGTH) return undefined;
  const wanted = written.toLowerCase();
  const tolerance = wanted.length <= 2 ? 0 : wanted.length <= 4 ? 1 : wanted.length <= 10 ? 2 : 3;
  let best: string | undefined;
  let bestDistance = tolerance + 1;
  for (const candidate of candidates) {
    if (candidate === written || Math.abs(candidate.length - wanted.length) >= bestDistance) continue;
    const folded = candidate.toLowerCase();
    const edits = swapsNeighbours(wanted, folded) ? 1 : distance(wanted, folded);
    if (edits < bestDistance) [best, bestDistance] = [candidate, edits];
  }
  return best;
}

export function didYouMean(written: string, candidates: Iterable<string>): string | undefined {
  const match = closest(written, candidates);
  return match === undefined ? undefined : `Did you mean ${quote(match)}?`;
}

/** A character added, dropped or changed, or two neighbours swapped. */
export function isOneEditFrom(a: string, b: string): boolean {
  return a.length <= MAX_COMPARED_LENGTH && (swapsNeighbours(a, b) || distance(a, b) === 1);
}

/** Levenshtein counts `tpye` as two slips; a typist made one. */
function swapsNeighbours(a: string, b: string): boolean {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  return at < a.length - 1 && a[at] === b[at + 1] && a[at + 1] === b[at] && a.slice(at + 2) === b.slice(at + 2);
}
