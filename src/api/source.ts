import { z } from 'zod';
import { fileInputsSchema, uploadOptionsSchema } from '../core/files/schemas.ts';
import { lookupSchema } from '../registry/schemas.ts';

/** The fields of a source, for a request that has more beside them. Check them with `checkSource`. */
export const sourceShape = {
  mod: lookupSchema.optional(),
  version: lookupSchema.optional().describe('Of the mod. If left out, the one published last that is not yanked.'),
  pack: lookupSchema.optional(),
  revision: z.int().min(1).optional().describe('Of the pack. If left out, the newest.'),
  files: fileInputsSchema.optional().describe('Unsaved files: alone, or laid over the mod or pack.'),
  ...uploadOptionsSchema.shape,
};

type SourceFields = z.infer<z.ZodObject<typeof sourceShape>>;

export function checkSource({ value, issues }: z.core.ParsePayload<SourceFields>): void {
  const message = faultOf(value);
  if (message) issues.push({ code: 'custom', message, input: value });
}

export const sourceSchema = z
  .strictObject(sourceShape)
  .check(checkSource)
  .meta({ id: 'Source', description: 'The files to work on: a mod, a pack, unsaved files, or those over either.' });

function faultOf({ mod, version, pack, revision, files }: SourceFields): string | undefined {
  if (mod !== undefined && pack !== undefined) return 'A source has a mod or a pack, not both';
  if (version !== undefined && mod === undefined) return 'A version needs its mod';
  if (revision !== undefined && pack === undefined) return 'A revision needs its pack';
  return (mod ?? pack ?? files) === undefined ? 'A source has a mod, a pack or files' : undefined;
}
