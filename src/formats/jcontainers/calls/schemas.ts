import { z } from 'zod';
import { placeSchema, severitySchema } from '../../../core/diagnostics/schemas.ts';
import { MAX_CALLS, MAX_SAVE_LENGTH, MAX_WAIT_SECONDS } from './limits.ts';
import { NOTE_CODES } from './note-codes.ts';

const callSchema = z
  .strictObject({
    call: z.string().max(200).optional().describe('Such as `JMap.setInt`, in any letter case.'),
    args: z
      .array(z.unknown())
      .max(16)
      .optional()
      .describe('A form is its string, None is null, and `{"ref": "m"}` is the result that was named `m`.'),
    as: z.string().min(1).max(200).optional().describe('A name for the result, for later calls.'),
    wait: z.number().min(0).max(MAX_WAIT_SECONDS).optional().describe('Instead of a call: let this many seconds pass.'),
  })
  .meta({ id: 'JcCall', description: 'A call of a JContainers function, or a wait.' });

export const runRequestSchema = z.strictObject({
  save: z.string().max(MAX_SAVE_LENGTH).optional().describe('The `save` of an earlier answer, to load first.'),
  calls: z.array(callSchema).max(MAX_CALLS),
});

const noteSchema = z
  .object({
    severity: severitySchema,
    code: z.string().describe(`One of ${NOTE_CODES.join(', ')}.`),
    message: z.string(),
    call: z.int().nullable().describe('The position in `calls`, from 0. Null if it is about the loaded save.'),
    object: z.int().optional().describe('The identifier of the object that it is about.'),
    madeBy: z.int().optional().describe('The position of the call that made that object, if this run did.'),
    ...placeSchema.partial().shape,
  })
  .meta({ id: 'JcRunDiagnostic', description: 'Something that the game would pass over in silence.' });

export const ranSchema = z.object({
  results: z.array(z.unknown()).describe('One for each call. Null for a wait, and for a function with no result.'),
  diagnostics: z.array(noteSchema),
  files: z
    .array(
      z
        .object({ path: z.string().describe('From the game’s folder, as the call gave it.'), content: z.string() })
        .meta({ id: 'JcWrittenFile', description: 'A file that writeToFile wrote. It is stored nowhere.' }),
    )
    .describe('What writeToFile wrote.'),
  save: z.string().describe('Every living object, for a later run.'),
});

export const functionSchema = z
  .object({
    name: z.string().describe('Such as `JMap.getInt`.'),
    parameters: z.array(
      z
        .object({
          name: z.string(),
          type: z.string().describe('`int`, `float`, `string`, `form`, `object` or `bool`, or a list such as `int[]`.'),
          optional: z.boolean(),
          default: z.unknown().optional(),
        })
        .meta({ id: 'JcParameter', description: 'One parameter of a JContainers function.' }),
    ),
    returns: z.string().nullable().describe('A type as for parameters, or null.'),
    signature: z.string().describe('Such as `int JMap.getInt(object object, string key, int default = 0)`.'),
    summary: z.string(),
  })
  .meta({ id: 'JcFunction', description: 'A JContainers function that a run can call.' });

export type Call = z.infer<typeof callSchema>;
export type RunRequest = z.infer<typeof runRequestSchema>;
export type Note = z.infer<typeof noteSchema>;
export type Ran = z.infer<typeof ranSchema>;
export type FunctionDescription = z.infer<typeof functionSchema>;
