import { problemsFrom, type Resumption } from './parse.ts';
import type { JsonProblem } from './scanner.ts';
import { JsonTokens } from './tokens.ts';

/** How far past the first problem to look for more. */
const MAX_SEARCHED_LENGTH = 256 * 1024;

/** The problems that `parseJson` finds, for a large text: the valid start is passed over quickly, with no tree. */
export function findProblems(text: string): readonly JsonProblem[] {
  const tokens = new JsonTokens(text);
  const openers: number[] = [];
  let [offset, last]: [number, 'scalar' | 'opener' | 'close'] = [0, 'scalar'];
  for (let token = tokens.next(); token !== 'invalid'; token = tokens.next()) {
    if (token === 'end') return [];
    if (token === 'key') continue;
    offset = tokens.start;
    last = token === 'close' ? token : token === '{' || token === '[' ? 'opener' : 'scalar';
    if (last === 'opener') openers.push(offset);
    else if (last === 'close') openers.pop();
  }
  // The last value or opener is read again, since what follows can change it: `truer`, `1,5`.
  if (last === 'opener') openers.pop();
  const resumption: Resumption = { openers, offset, atCloser: last === 'close' };
  return problemsFrom(text, resumption, offset + MAX_SEARCHED_LENGTH);
}
