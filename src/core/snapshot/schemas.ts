import { z } from 'zod';
import { formTypeOf } from '../forms/form-types.ts';
import { actorShape, float, installedSchema, text, worldFactsSchema } from './field-schemas.ts';
import { MAX_SNAPSHOT_LIST } from './limits.ts';

const keywords = z.array(text).max(MAX_SNAPSHOT_LIST);

export const graphTypeSchema = z.literal([0, 1, 2]).describe('0 Boolean, 1 Integer, 2 Float.');

export const sideSchema = z
  .enum(['actor', 'target'])
  .meta({ id: 'Side', description: "The animation's actor, or the event's Target." });

const globalFactSchema = z
  .strictObject({ form: text, value: float.optional() })
  .meta({ id: 'GlobalFact', description: "A Global's value." });

const graphFactSchema = z
  .strictObject({
    name: text,
    type: graphTypeSchema,
    value: float.optional().describe('A Boolean is 0 or 1. Only a read needs it.'),
  })
  .meta({ id: 'GraphFact', description: 'An animation graph variable that the reference has.' });

const perkFactSchema = z
  .strictObject({ form: text, passes: z.boolean().optional() })
  .meta({ id: 'PerkFact', description: "Whether a perk's conditions pass with this reference as Subject." });

const functionFactSchema = z
  .strictObject({
    function: z.int().min(0).max(65_535).describe("The function's number, such as 24 for GetScale."),
    args: z
      .array(z.union([z.number(), text, z.null()]))
      .max(3)
      .optional()
      .describe('As written in the file: numbers and form identifiers, without the Target.'),
    value: float.optional().describe('The result of every call.'),
    values: z
      .array(float)
      .max(MAX_SNAPSHOT_LIST)
      .optional()
      .describe('The results of a function that varies, drawn in call order.'),
  })
  .refine(({ value, values }) => value === undefined || values === undefined, 'Give value or values, not both')
  .meta({ id: 'FunctionFact', description: "A condition function's result with this reference as Subject." });

const positionSchema = z
  .strictObject({ x: float.optional(), y: float.optional(), z: float.optional() })
  .meta({ id: 'Position', description: 'In game units.' });

const referenceFactsSchema = z
  .strictObject({
    id: text.optional().describe("The reference's FormID, such as 0x14~Skyrim.esm."),
    editorId: text.optional(),
    scale: float.optional(),
    position: positionSchema.optional(),
    keywords: keywords.optional().describe('All the keywords of its base record.'),
    location: text.nullable().optional().describe('Its current location. Null: in no location.'),
    graph: z.array(graphFactSchema).max(MAX_SNAPSHOT_LIST).optional(),
    graphComplete: z.boolean().optional().describe('A graph variable that is not listed does not exist.'),
    perks: z.array(perkFactSchema).max(MAX_SNAPSHOT_LIST).optional(),
    perksComplete: z.boolean().optional().describe('A perk that is not listed does not pass.'),
    functions: z.array(functionFactSchema).max(MAX_SNAPSHOT_LIST).optional(),
    ...actorShape,
  })
  .meta({ id: 'ReferenceFacts', description: 'What is known about the actor, or another reference.' });

const otherFactsSchema = z
  .strictObject({
    who: z
      .string()
      .max(4096)
      .regex(/^(actor|player)(\/(target[0-6]|mount|rider))+$/, 'Expected a chain such as actor/target1 or player/mount')
      .describe('How it is reached: actor or player, then /target0 to /target6, /mount or /rider, once or more.'),
    facts: referenceFactsSchema.optional(),
  })
  .meta({ id: 'OtherFacts', description: 'What is known about a target, mount or rider.' });

const formFactsSchema = z
  .strictObject({
    id: text.optional().describe('Its FormID, such as 0x12EB7~Skyrim.esm.'),
    editorId: text.optional(),
    type: text
      .refine((type) => formTypeOf(type) !== undefined, 'Expected a record signature, such as WEAP')
      .optional()
      .describe('Its record signature, such as WEAP.'),
    keywords: keywords.optional().describe('All of its keywords.'),
  })
  .meta({ id: 'FormFacts', description: "What is known about the event's form." });

export const snapshotSchema = z
  .strictObject({
    globals: z.array(globalFactSchema).max(MAX_SNAPSHOT_LIST).optional(),
    globalsFromPlugins: z.boolean().optional().describe("A Global that is not listed has its plugin's starting value."),
    actor: referenceFactsSchema.optional(),
    target: referenceFactsSchema.nullable().optional().describe('Null: there is no Target. Left out: not known.'),
    form: formFactsSchema.nullable().optional().describe('Null: the event has no form. Left out: not known.'),
    player: referenceFactsSchema.optional().describe('Not read when the actor is the player.'),
    others: z.array(otherFactsSchema).max(MAX_SNAPSHOT_LIST).optional(),
    world: worldFactsSchema.optional(),
    installed: installedSchema,
  })
  .meta({ id: 'Snapshot', description: 'The state of the game. What it leaves out is not known, and never guessed.' });

export const missingFactSchema = z
  .object({
    pointer: z.string().describe('Where in the snapshot, as a JSON Pointer. A final /- means "add to this list".'),
    example: z.unknown().describe('A value of the right shape for that place.'),
    message: z.string(),
  })
  .meta({ id: 'MissingFact', description: 'A fact that the answer depends on, and the snapshot lacks.' });

export const pluginFactSchema = z
  .object({
    kind: z
      .enum(['identity', 'type', 'keywords', 'global', 'perk'])
      .meta({ id: 'PluginFactKind', description: 'What was taken from a record.' }),
    form: z.string().describe("The record's FormID."),
    plugin: z.string().describe('The plugin whose version of the record wins.'),
    message: z.string(),
  })
  .meta({ id: 'PluginFact', description: 'A fact that came from a plugin, not from the snapshot.' });

export type GraphType = z.infer<typeof graphTypeSchema>;
export type Side = z.infer<typeof sideSchema>;
export type GlobalFact = z.infer<typeof globalFactSchema>;
export type GraphFact = z.infer<typeof graphFactSchema>;
export type PerkFact = z.infer<typeof perkFactSchema>;
export type FunctionFact = z.infer<typeof functionFactSchema>;
export type ReferenceFacts = z.infer<typeof referenceFactsSchema>;
export type FormFacts = z.infer<typeof formFactsSchema>;
export type Snapshot = z.infer<typeof snapshotSchema>;
export type MissingFact = z.infer<typeof missingFactSchema>;
export type PluginFact = z.infer<typeof pluginFactSchema>;
