import type { Place } from './schemas.ts';

/** Offsets into a file's decoded text, without its byte-order mark. `end` is exclusive. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** For a finding about a file as a whole. */
export const WHOLE_FILE: Span = { start: 0, end: 0 };

export type Range = Omit<Place, 'path'>;

const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;

/** Turns offsets into the lines and columns that an editor shows. */
export class LineIndex {
  readonly #text: string;
  #lineStarts: number[] | undefined;

  constructor(text: string) {
    this.#text = text;
  }

  rangeOf({ start, end }: Span): Range {
    const [line, column] = this.#locate(start);
    const [endLine, endColumn] = this.#locate(end);
    return { line, column, endLine, endColumn };
  }

  #locate(offset: number): [line: number, column: number] {
    if (offset === 0) return [1, 1];
    const starts = (this.#lineStarts ??= findLineStarts(this.#text));
    let low = 0;
    let high = starts.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if (starts[middle]! <= offset) low = middle;
      else high = middle - 1;
    }
    return [low + 1, offset - starts[low]! + 1];
  }
}

function findLineStarts(text: string): number[] {
  const starts = [0];
  for (let offset = 0; offset < text.length; offset++) {
    const code = text.charCodeAt(offset);
    if (code === LINE_FEED || (code === CARRIAGE_RETURN && text.charCodeAt(offset + 1) !== LINE_FEED)) {
      starts.push(offset + 1);
    }
  }
  return starts;
}

/** Where whatever is in a file without lines is placed. */
export const START_OF_FILE = { line: 1, column: 1, endLine: 1, endColumn: 1 } as const;
