import { readFileSync } from 'node:fs';
import type { z } from 'zod';
import { LoadstoneError } from '../core/diagnostics/errors.ts';
import { LineIndex } from '../core/diagnostics/positions.ts';
import { reading } from '../core/files/folder.ts';
import { decodeText } from '../core/files/text.ts';
import { parseInput } from '../core/input.ts';
import { parseJson } from '../core/json/parse.ts';

/** A JSON file that stands for part of a request, held to that part's schema. `-` is standard input. */
export function readJsonInput<Schema extends z.ZodType>(file: string, schema: Schema): z.output<Schema> {
  const name = file === '-' ? 'standard input' : file;
  const { text } = decodeText(reading(name, () => readFileSync(file === '-' ? 0 : file)));
  try {
    return parseInput(schema, JSON.parse(text));
  } catch (error) {
    if (error instanceof LoadstoneError)
      throw new LoadstoneError(error.code, `${name}: ${error.message}`, error.details);
    const [problem] = parseJson(text).problems;
    const place = problem && new LineIndex(text).rangeOf(problem);
    const cause = place
      ? `:${place.line}:${place.column}: ${problem.message}`
      : ` is not JSON. ${(error as Error).message}`;
    throw new LoadstoneError('input-unreadable', name + cause);
  }
}
