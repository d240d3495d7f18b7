import { z } from 'zod';
import { placeSchema } from '../../../core/diagnostics/schemas.ts';
import { graphTypeSchema, missingFactSchema, pluginFactSchema, sideSchema } from '../../../core/snapshot/schemas.ts';

export const evaluationStatusSchema = z.enum(['ok', 'skipped', 'incomplete']).meta({
  id: 'EvaluationStatus',
  description: 'ok: the animation plays. skipped: the game skips it. incomplete: the snapshot lacks a needed fact.',
});

export const writeSchema = z
  .object({
    on: sideSchema,
    name: z.string(),
    type: graphTypeSchema,
    value: z.number().describe('A Boolean is 0 or 1. A Float is the shortest decimal for its 32 bits.'),
  })
  .meta({ id: 'GraphWrite', description: 'A graph variable that was set.' });

export const failureSchema = z
  .object({
    definition: z.string().describe('The innermost definition that failed.'),
    code: z.string().describe('Stable, such as no-target or not-finite.'),
    message: z.string(),
    place: placeSchema,
  })
  .meta({ id: 'EvaluationFailure', description: 'Why the game skips the animation.' });

const traceStepSchema = z
  .object({
    definition: z.string(),
    depth: z.int().describe('0 for a duration or typed definition, and one more for each helper on the way.'),
    kind: z
      .enum(['target', 'condition', 'value', 'operation', 'else', 'duration', 'write'])
      .meta({ id: 'TraceStepKind', description: 'Which part of a definition a step is.' }),
    text: z.string().describe('That part as the file has it, cut short.'),
    value: z.number().nullable().describe('The value after it; 1 or 0 for a condition. Null: unknown, or failed.'),
    failed: z.boolean(),
    place: placeSchema,
  })
  .meta({ id: 'TraceStep', description: 'One step of a calculation. A helper comes before the step that uses it.' });

export const evaluationSchema = z
  .object({
    status: evaluationStatusSchema,
    durationMs: z.number().nullable().describe('Null unless a duration was named and the status is ok.'),
    writes: z.array(writeSchema).describe('Those that took effect, in order.'),
    failure: failureSchema.nullable(),
    missing: z.array(missingFactSchema),
    assumptions: z.array(z.string()),
    fromPlugins: z.array(pluginFactSchema),
    trace: z.array(traceStepSchema).optional().describe('Only on request.'),
    traceOmitted: z.int().optional().describe('How many later steps the trace leaves out.'),
  })
  .meta({ id: 'EvaluationOutcome', description: 'What a variable file does in one world.' });

export const neededFactSchema = z
  .object({
    id: z.int().describe('Its position in the list of facts.'),
    kind: z
      .enum(['target', 'global', 'graph', 'perk', 'function', 'scale', 'position'])
      .meta({ id: 'NeededFactKind', description: 'Which part of a snapshot holds a fact.' }),
    on: sideSchema.nullable().describe('Whose fact it is. Null for a Global, and for whether there is a Target.'),
    label: z.string().describe('A short name, such as GetStageDone(MyQuest, 20).'),
    ...missingFactSchema.shape,
    valuePointer: z.string().describe('Where its value is in the snapshot to fill in, as a JSON Pointer.'),
    usedBy: z.array(z.string()).describe('The definitions that ask for it themselves.'),
  })
  .meta({ id: 'NeededFact', description: 'A fact that a variable file can need.' });

export const definitionOutlineSchema = z
  .object({
    name: z.string(),
    type: graphTypeSchema.nullable().describe('0 Boolean, 1 Integer, 2 Float. Null for a helper.'),
    on: sideSchema.describe('Its Subject.'),
    place: placeSchema,
    uses: z.array(z.string()).describe('The definitions that feed it.'),
    facts: z.array(z.int()).describe('The ids of the facts that feed it.'),
    used: z.boolean().describe('A typed definition or the named duration leads to it.'),
  })
  .meta({ id: 'DefinitionOutline', description: 'A definition, and what feeds it.' });

export const variableFileEntrySchema = z
  .object({
    name: z.string().describe('What a request calls it, such as MyMod/take.'),
    path: z.string(),
    mod: z.string().nullable().describe('The mod that supplies it. Null for an unsaved file.'),
  })
  .meta({ id: 'VariableFileEntry', description: 'A variable file that a preset can name.' });

export type VariableFileEntry = z.infer<typeof variableFileEntrySchema>;
export type Write = z.infer<typeof writeSchema>;
export type Failure = z.infer<typeof failureSchema>;
export type TraceStep = z.infer<typeof traceStepSchema>;
export type Evaluation = z.infer<typeof evaluationSchema>;
export type NeededFact = z.infer<typeof neededFactSchema>;
export type DefinitionOutline = z.infer<typeof definitionOutlineSchema>;
