import { z } from 'zod';
import { placeSchema, severitySchema } from '../../../core/diagnostics/schemas.ts';
import { MAX_CALLS, MAX_JDB_ROWS, MAX_SAVE_LENGTH, MAX_WAIT_SECONDS, NOTE_CODES } from '../../jcontainers/provides.ts';
import { MAX_LOG_LINES, MAX_SCRIPT_BYTES, MAX_TRACE_STEPS } from '../limits.ts';
import { SCRIPT_NOTES } from './note-codes.ts';

const callSchema = z
  .strictObject({
    call: z
      .string()
      .max(200)
      .optional()
      .describe('Such as `JMap.setInt`, or `MyScript.MyFunction` for a script of the source, in any letter case.'),
    args: z
      .array(z.unknown())
      .max(128)
      .optional()
      .describe('A form is its string, None is null, and `{"ref": "m"}` is the result that was named `m`.'),
    as: z.string().min(1).max(200).optional().describe('A name for the result, for later calls.'),
    papyrus: z
      .string()
      .max(MAX_SCRIPT_BYTES)
      .optional()
      .describe('Instead of a call: statements, run as the body of a function.'),
    wait: z.number().min(0).max(MAX_WAIT_SECONDS).optional().describe('Instead of a call: let this many seconds pass.'),
    reload: z.boolean().optional().describe('Instead of a call: true makes a save, and loads it at once.'),
  })
  .meta({ id: 'JcCall', description: 'A call of a function, some Papyrus statements, a wait or a reload.' });

const nativeSchema = z
  .strictObject({
    call: z.string().max(200).describe('The declared type of its receiver and its name, such as `Actor.GetLevel`.'),
    values: z.array(z.unknown()).max(MAX_CALLS).describe('One for each call whose result is used, in order.'),
  })
  .meta({ id: 'PapyrusNative', description: 'The results of a function that only the game can answer.' });

export const runRequestSchema = z.strictObject({
  save: z.string().max(MAX_SAVE_LENGTH).optional().describe('The `save` of an earlier answer, to load first.'),
  calls: z.array(callSchema).max(MAX_CALLS),
  natives: z.array(nativeSchema).max(MAX_CALLS).optional(),
  trace: z.boolean().optional().describe('Also answer `trace`.'),
  jdb: z.boolean().optional().describe('Also answer `jdb`.'),
});

const siteSchema = placeSchema
  .partial({ path: true })
  .meta({ id: 'PapyrusSite', description: 'A stretch of a script. Statements of the request have no path.' });

const noteSchema = z
  .object({
    severity: severitySchema,
    code: z.string().describe(`One of ${[...NOTE_CODES, ...Object.keys(SCRIPT_NOTES)].join(', ')}.`),
    message: z.string(),
    call: z.int().nullable().describe('The position in `calls`, from 0. Null if it is about the loaded save.'),
    object: z.int().optional().describe('The identifier of the object that it is about.'),
    madeBy: z.int().optional().describe('The position of the call that made that object, if this run did.'),
    madeAt: siteSchema.optional().describe('Where a script made that object.'),
    ...placeSchema.partial().shape,
  })
  .meta({ id: 'JcRunDiagnostic', description: 'Something that the game would pass over in silence.' });

const lineShape = {
  path: z.string().optional().describe('The script. Statements of the request have none.'),
  line: z.int().optional(),
};

const stepSchema = z
  .object({ call: z.int().describe('The position in `calls`.'), ...lineShape, text: z.string() })
  .meta({ id: 'PapyrusStep', description: 'Something that a line of a script did or printed.' });

const jdbRowSchema = z
  .object({
    parent: z.int().nullable().describe('The position of its container’s row. Null for JDB, and for a domain’s.'),
    key: z.string(),
    type: z.string().describe('`JMap`, `JArray`, `JFormMap`, `JIntMap`, `int`, `float`, `string`, `form` or `none`.'),
    value: z.unknown().optional(),
    count: z.int().optional().describe('How many values a container holds. The rows may show fewer.'),
    object: z.int().optional().describe('Its identifier, if a script has been given it.'),
    sameAs: z.int().optional().describe('The earlier row of the same container, which has its values.'),
  })
  .meta({ id: 'JdbRow', description: 'One value in JDB.' });

export const ranSchema = z.object({
  status: z
    .enum(['ok', 'incomplete'])
    .meta({ id: 'JcRunStatus', description: 'incomplete: the run stopped for want of a native’s result.' }),
  results: z
    .array(z.unknown())
    .describe('One for each call that ended. Null for a wait, a reload, and a function with no result.'),
  missing: z
    .array(
      z
        .object({ call: z.string().describe('Its name for `natives`.'), message: z.string(), ...lineShape })
        .meta({ id: 'PapyrusMissingNative', description: 'A call that only the game can answer.' }),
    )
    .optional()
    .describe('Only if the run is incomplete.'),
  diagnostics: z.array(noteSchema),
  log: z.array(stepSchema).describe(`The first ${MAX_LOG_LINES} texts of Debug.Trace, Notification and MessageBox.`),
  logOmitted: z.int().optional().describe('How many more there were.'),
  trace: z
    .array(stepSchema)
    .optional()
    .describe(`The first ${MAX_TRACE_STEPS} assignments, conditions, calls and returns.`),
  traceOmitted: z.int().optional().describe('How many more there were.'),
  jdb: z.array(jdbRowSchema).optional().describe(`JDB at the end, level by level, in at most ${MAX_JDB_ROWS} rows.`),
  files: z
    .array(
      z
        .object({ path: z.string().describe('From the game’s folder, as the call gave it.'), content: z.string() })
        .meta({ id: 'JcWrittenFile', description: 'A file that writeToFile wrote. It is stored nowhere.' }),
    )
    .describe('What writeToFile wrote.'),
  removed: z
    .array(z.string())
    .describe('The source’s files and folders that removeFileAtPath deleted, in this run only.'),
  save: z
    .string()
    .describe('Every living object and every script’s variables, where the run ended or stopped, for a later run.'),
});

export type Call = z.infer<typeof callSchema>;
export type RunRequest = z.infer<typeof runRequestSchema>;
export type Ran = z.infer<typeof ranSchema>;
