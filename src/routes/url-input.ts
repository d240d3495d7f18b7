import { z } from 'zod';
import { partsOf } from '../api/schema-parts.ts';
import { LoadstoneError } from '../core/diagnostics/errors.ts';
import { quote } from '../core/diagnostics/wording.ts';

/** The names that a route's URL captures. A final `*name` takes the rest of the path, slashes included. */
export function parametersOf(url: string): string[] {
  return [...url.matchAll(/[:*](\w+)/g)].map(([, name]) => name!);
}

/** Gives a URL's parameters and query the types of the fields that they fill. */
export function urlInputReader(
  url: string,
  shape: z.ZodRawShape,
  queryKeys: readonly string[],
): (params: unknown, query: unknown) => Record<string, unknown> {
  const parameters = parametersOf(url);
  return (params, query) => {
    const captured = params as Record<string, string>;
    const input: Record<string, unknown> = {};
    for (const name of parameters) input[name] = coerce(shape[name]!, captured[name] ?? captured['*']);
    for (const [name, value] of Object.entries(query as object)) {
      if (!queryKeys.includes(name)) {
        const known = queryKeys.length > 0 ? `It takes ${queryKeys.join(', ')}.` : 'It takes none.';
        throw new LoadstoneError('invalid-request', `This route has no query parameter ${quote(name)}. ${known}`);
      }
      input[name] = coerce(shape[name]!, value);
    }
    return input;
  };
}

/** What does not convert is passed on as it is, for the schema to refuse by name. */
function coerce(schema: z.core.$ZodType, value: unknown): unknown {
  const { core } = partsOf(schema);
  if (core instanceof z.ZodArray) return [value].flat().map((item) => coerce(core.element, item));
  if (typeof value !== 'string') return value;
  if (core instanceof z.ZodNumber) return /^-?\d+(\.\d+)?$/.test(value) ? Number(value) : value;
  if (core instanceof z.ZodBoolean)
    return /^(true|1|)$/i.test(value) ? true : /^(false|0)$/i.test(value) ? false : value;
  return value;
}
