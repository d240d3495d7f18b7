import { z } from 'zod';
import { MAX_DESCRIPTION_LENGTH, MAX_NOTE_LENGTH, MAX_PACK_MODS, MAX_PACK_PLUGINS } from './limits.ts';
import {
  ACCOUNT_NAME,
  isStorable,
  isVersionName,
  MAX_ACCOUNT_NAME_LENGTH,
  MAX_SLUG_LENGTH,
  MAX_VERSION_LENGTH,
  SLUG,
} from './names.ts';

/** Text that is stored as it is given. */
export function textSchema(maxLength: number): z.ZodString {
  return z.string().max(maxLength).refine(isStorable, 'Text cannot hold a NUL character or half of a surrogate pair');
}

/** A name to look for. One that could never have been stored is simply not found. */
export const lookupSchema = z.string().max(1000);

export const slugSchema = z
  .string()
  .max(MAX_SLUG_LENGTH)
  .regex(SLUG, 'A slug has lower-case letters, digits, "-" and "_", such as "my-mod" or "my-account.my-mod"');

export const accountNameSchema = z
  .string()
  .max(MAX_ACCOUNT_NAME_LENGTH)
  .regex(
    ACCOUNT_NAME,
    'An account name has lower-case letters, digits, "-" and "_", and starts with a letter or digit',
  );

export const versionNameSchema = z
  .string()
  .max(MAX_VERSION_LENGTH)
  .refine(isVersionName, 'A version is not empty, "." or "..", and has no control character or space at either end');

export const sha256Schema = z.string().regex(/^[0-9a-fA-F]{64}$/, 'A SHA-256 is 64 hexadecimal digits');

export const noteSchema = textSchema(MAX_NOTE_LENGTH);

export const timeSchema = z.string().describe('ISO 8601, in UTC.');

export const gameSchema = z.enum(['skyrim', 'fallout4']).meta({ id: 'Game', description: 'The game that it is for.' });

export const pinSchema = z
  .strictObject({
    mod: lookupSchema,
    version: lookupSchema.optional().describe('If left out, the latest at this moment is pinned.'),
  })
  .meta({ id: 'Pin', description: 'One version of a mod.' });

export const pinsSchema = z.array(pinSchema).max(MAX_PACK_MODS);

export const loadOrderSchema = z
  .array(
    textSchema(260)
      .min(1)
      .refine(
        (name) => !name.startsWith('*'),
        'Give only the file name, without the * that plugins.txt puts before it',
      ),
  )
  .max(MAX_PACK_PLUGINS)
  .describe("The load order. The game's own masters and Creation Club files are implied.");

/** Spread its `shape` into a request. What is left out stays as it is. */
export const detailsSchema = z.strictObject({
  game: gameSchema.optional(),
  description: textSchema(MAX_DESCRIPTION_LENGTH).optional(),
  author: textSchema(200).optional().describe('Who made it, which need not be who uploads it.'),
  private: z.boolean().optional().describe('Whether only its maintainers see it. At first it is public.'),
});

export type Pin = z.infer<typeof pinSchema>;
export type Details = z.infer<typeof detailsSchema>;
