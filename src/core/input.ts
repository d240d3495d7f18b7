import { z } from 'zod';
import { LoadstoneError } from './diagnostics/errors.ts';
import { quote } from './diagnostics/wording.ts';

const MAX_LISTED_ISSUES = 20;
const MAX_MESSAGE_LENGTH = 400;

const compiledSchemas = new WeakMap<z.ZodType, z.ZodType>();

/** The same schema, compiled on first use. What the compiled code refuses goes to Zod's own parser, for its errors. */
export function compiled<Schema extends z.ZodType>(schema: Schema): Schema {
  let result = compiledSchemas.get(schema);
  if (!result) compiledSchemas.set(schema, (result = z.compile(schema)));
  return result as Schema;
}

/** Checks an input for any door. */
export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = compiled(schema).safeParse(input);
  if (result.success) return result.data;
  throw invalidInput(result.error);
}

export function invalidInput({ issues }: z.ZodError): LoadstoneError {
  const listed = issues.slice(0, MAX_LISTED_ISSUES).map((issue) => ({
    pointer: issue.path.map((step) => `/${String(step).replaceAll('~', '~0').replaceAll('/', '~1')}`).join(''),
    message: messageOf(issue).slice(0, MAX_MESSAGE_LENGTH),
  }));
  const { pointer, message } = listed[0]!;
  const more = issues.length > 1 ? ` (and ${issues.length - 1} more)` : '';
  return new LoadstoneError('invalid-request', `${pointer ? `At ${pointer}: ` : ''}${message}${more}`, {
    issues: listed,
  });
}

function messageOf(issue: z.core.$ZodIssue): string {
  if (issue.code === 'unrecognized_keys') return `Unknown field ${issue.keys.slice(0, 5).map(quote).join(', ')}`;
  if (issue.code === 'too_big' && issue.message.startsWith('Too big') && ['string', 'array'].includes(issue.origin)) {
    return `May have at most ${issue.maximum.toLocaleString('en')} ${issue.origin === 'string' ? 'characters' : 'items'}`;
  }
  return issue.message.replace(/^Invalid input: expected (.*), received undefined$/, 'Missing: expected $1');
}
