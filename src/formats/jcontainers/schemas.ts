import { z } from 'zod';
import { diagnosticSchema } from '../../core/diagnostics/schemas.ts';
import { VALUE_TYPES } from './model/values.ts';

const MAX_QUERIES = 1000;
const MAX_EDITS = 100;

const documentPath = z.string().min(1).max(4096).describe('The file, relative to Data. Any extension is read.');
const path = z.string().max(65_536).describe('Such as `.presets[0].name`. Empty: the whole document.');
const papyrus = z.string().describe('A line of Papyrus that reads this value.');

const valueTypeSchema = z.enum(VALUE_TYPES).meta({
  id: 'JcValueType',
  description: 'The type of a stored value, in the order of JContainers’ codes 0 to 6. `none` is a JSON null.',
});

const readAsSchema = z.enum(['int', 'float', 'string', 'form', 'object', 'any']).meta({
  id: 'JcReadAs',
  description: 'Which of solveInt, solveFlt, solveStr, solveForm and solveObj to answer for. `any`: as it is stored.',
});

const writeAsSchema = z
  .enum(['int', 'float', 'string', 'form', 'object'])
  .meta({ id: 'JcWriteAs', description: 'Which setter to use: solveIntSetter, solveFltSetter and so on.' });

const containerKindSchema = z
  .enum(['array', 'map', 'form-map', 'int-map'])
  .meta({ id: 'JcContainerKind', description: 'JArray, JMap, JFormMap or JIntMap.' });

const reasonSchema = z
  .object({
    code: z
      .enum([
        'malformed-path',
        'unknown-operator',
        'not-a-container',
        'wrong-container',
        'index-out-of-range',
        'no-such-key',
        'unreachable-key',
        'none',
        'wrong-type',
        'nothing-to-compare',
        'not-writable',
      ])
      .meta({ id: 'JcReasonCode', description: 'Why a path gave a default or a zero, or a setter failed.' }),
    message: z.string(),
    reached: z.string().optional().describe('The part of the path that worked.'),
    step: z.string().optional().describe('The step that failed.'),
    keys: z.array(z.string()).optional().describe('The first keys of the map in which it failed.'),
    suggestion: z.string().optional().describe('The path with a likely misspelling corrected.'),
  })
  .meta({ id: 'JcReason', description: 'Why a path gave a default or a zero, or a setter failed.' });

const warningSchema = z
  .object({
    code: z
      .enum(['operator-after-key', 'path-cut', 'plugin-missing', 'ambiguous-json', 'references-moved', 'rewritten'])
      .meta({ id: 'JcWarningCode', description: 'What a warning is about.' }),
    message: z.string(),
  })
  .meta({ id: 'JcWarning', description: 'Where the plugin would answer otherwise, or an answer may surprise.' });

const queryShape = {
  path,
  as: readAsSchema.optional().describe('`any` unless given.'),
  default: z.unknown().optional().describe('What a miss gives. It does not replace a value of another type.'),
};

export const solveRequestSchema = z.strictObject({ document: documentPath, ...queryShape });

export const solveManyRequestSchema = z.strictObject({
  document: documentPath,
  queries: z
    .array(z.strictObject(queryShape).meta({ id: 'JcQuery', description: 'One path to solve.' }))
    .max(MAX_QUERIES),
});

export const solvedSchema = z.object({
  found: z.boolean().describe('Whether the path reaches a value, even a none.'),
  type: valueTypeSchema,
  value: z.unknown().describe('What the script gets. A form is its string, and a container its written JSON.'),
  reason: reasonSchema.optional(),
  warnings: z.array(warningSchema),
  papyrus,
});

export const solvedManySchema = z.object({
  results: z.array(solvedSchema.meta({ id: 'JcSolved', description: 'The answer for one path.' })),
});

export const setRequestSchema = z.strictObject({
  document: documentPath,
  edits: z
    .array(
      z
        .strictObject({
          path,
          as: writeAsSchema,
          value: z.unknown().describe('For `object`: JSON, or its text, which can tell 2.0 from 2. Null stores none.'),
          createMissingKeys: z.boolean().optional(),
        })
        .meta({ id: 'JcEdit', description: 'One call of a setter.' }),
    )
    .max(MAX_EDITS)
    .describe('Carried out in order. One that fails changes nothing.'),
});

export const editedSchema = z.object({
  results: z.array(
    z
      .object({ success: z.boolean(), reason: reasonSchema.optional(), warnings: z.array(warningSchema) })
      .meta({ id: 'JcEditResult', description: 'What one setter returned.' }),
  ),
  changed: z.boolean(),
  file: z
    .object({ path: z.string(), content: z.string() })
    .meta({ id: 'JcEditedFile', description: 'The changed document, in the shape that publishing takes.' }),
  diagnostics: z.array(diagnosticSchema).describe('Of the changed document.'),
});

export const childrenRequestSchema = z.strictObject({
  document: documentPath,
  path: path.optional(),
  keys: z
    .array(z.string().max(65_536))
    .max(100)
    .optional()
    .describe('Children’s `key`s to follow after the path, for browsing below a key that no path can reach.'),
});

const summaryShape = {
  type: valueTypeSchema,
  container: containerKindSchema.optional(),
  count: z.int().optional().describe('How many values the container holds.'),
};

export const childrenSchema = z.object({
  found: z.boolean(),
  ...summaryShape,
  reason: reasonSchema.optional(),
  items: z.array(
    z
      .object({
        key: z.string().describe('The key, index or form.'),
        path: z.string().nullable().describe('Ready to solve. Null if no path can reach it.'),
        ...summaryShape,
        value: z.unknown().optional().describe('Unless it is a container.'),
        truncated: z.boolean().optional().describe('Set if `key` or `value` is only the start of a long text.'),
        papyrus,
      })
      .meta({ id: 'JcChild', description: 'One value in a container.' }),
  ),
  total: z.int(),
  nextCursor: z.string().nullable(),
  warnings: z.array(warningSchema),
});

export const documentListSchema = z.object({
  items: z.array(
    z
      .object({
        path: z.string(),
        mod: z.string().nullable(),
        size: z.number(),
        refused: z.boolean().describe('Whether JContainers refuses it.'),
      })
      .meta({ id: 'JcDocument', description: 'A JSON file that paths can be solved in.' }),
  ),
  total: z.int(),
  nextCursor: z.string().nullable(),
});

export type Reason = z.infer<typeof reasonSchema>;
export type Warning = z.infer<typeof warningSchema>;
export type SolveRequest = z.infer<typeof solveRequestSchema>;
export type Query = Omit<SolveRequest, 'document'>;
export type SolveManyRequest = z.infer<typeof solveManyRequestSchema>;
export type Solved = z.infer<typeof solvedSchema>;
export type SolvedMany = z.infer<typeof solvedManySchema>;
export type SetRequest = z.infer<typeof setRequestSchema>;
export type Edited = z.infer<typeof editedSchema>;
export type ChildrenRequest = z.infer<typeof childrenRequestSchema>;
export type Children = z.infer<typeof childrenSchema>;
export type DocumentList = z.infer<typeof documentListSchema>;
