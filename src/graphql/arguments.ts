import { z } from 'zod';
import { partsOf } from '../api/schema-parts.ts';
import { compiled, parseInput } from '../core/input.ts';

/** GraphQL clients send null for what they leave out, so null counts as absent wherever it has no meaning of its own. */
export function parseArguments<Schema extends z.ZodObject>(schema: Schema, args: unknown): z.output<Schema> {
  const result = compiled(schema).safeParse(args);
  return result.success ? result.data : parseInput(schema, withoutEmptyNulls(schema, args));
}

function withoutEmptyNulls(schema: z.core.$ZodType, value: unknown): unknown {
  const { core } = partsOf(schema);
  if (core instanceof z.ZodArray && Array.isArray(value))
    return value.map((item) => withoutEmptyNulls(core.element, item));
  if (!(core instanceof z.ZodObject) || typeof value !== 'object' || value === null) return value;
  const shape = core.shape as z.ZodRawShape;
  const kept = Object.entries(value).filter(([key, field]) => field !== null || z.safeParse(shape[key]!, null).success);
  return Object.fromEntries(kept.map(([key, field]) => [key, withoutEmptyNulls(shape[key]!, field)]));
}
