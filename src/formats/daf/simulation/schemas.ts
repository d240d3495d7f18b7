import { z } from 'zod';
import { placeSchema } from '../../../core/diagnostics/schemas.ts';
import { MAX_SNAPSHOT_TEXT } from '../../../core/snapshot/limits.ts';
import { missingFactSchema, pluginFactSchema, snapshotSchema } from '../../../core/snapshot/schemas.ts';
import { EVENTS } from '../events.ts';
import { evaluationSchema, evaluationStatusSchema } from '../variables/schemas.ts';

export const eventChoiceShape = {
  event: z.int().min(1).max(EVENTS.length).optional().describe('A built-in event, such as 5 for ItemPickup.'),
  customEvent: z
    .string()
    .min(1)
    .max(MAX_SNAPSHOT_TEXT)
    .optional()
    .describe("A custom event's name, in place of `event`."),
};

export const simulateRequestSchema = z.strictObject({
  ...eventChoiceShape,
  snapshot: snapshotSchema.optional(),
  trace: z.boolean().optional().describe("Show each step of each animation's calculation."),
});

export const gameEventSchema = z
  .object({
    id: z.int().nullable().describe('Null for a custom event.'),
    name: z.string(),
    form: z
      .enum(['reference-base', 'item', 'magic-effect', 'optional', 'none'])
      .meta({ id: 'GameEventForm', description: 'What the filters on the form test.' }),
    target: z
      .enum(['always', 'sometimes', 'never'])
      .meta({ id: 'GameEventTarget', description: 'sometimes: only if the item is a reference in the world.' }),
    delay: z
      .enum(['holds-action', 'returned-to-sender', 'no-effect'])
      .meta({ id: 'GameEventDelay', description: "What a preset's delay does." }),
    playerOnly: z.boolean().describe('The actor is always the player.'),
  })
  .meta({ id: 'GameEvent', description: 'An event on which DAF plays a preset.' });

const presetShape = {
  mod: z.string().nullable().describe('Null for unsaved files.'),
  path: z.string(),
  priority: z.int().describe('The lowest wins.'),
};

const filterKey = z.string().describe("The preset's key, such as keywords.");

const filterCauseSchema = z
  .object({
    kind: z.enum(['not-included', 'excluded', 'no-form', 'contradiction', 'missing-fact']).meta({
      id: 'FilterCauseKind',
      description:
        'not-included: no include matches. excluded: an exclusion does. no-form: the event has no form to include. ' +
        'contradiction: every include that could match is also excluded. missing-fact: the snapshot does not say.',
    }),
    filter: filterKey,
    value: z.string().nullable().describe('The excluded value that matches, or the first that is not known.'),
    group: z.string().nullable().describe('The form group that the value is in.'),
    place: placeSchema,
  })
  .meta({ id: 'FilterCause', description: 'The filter that stops a preset, or leaves it open.' });

const candidateSchema = z
  .object({
    ...presetShape,
    outcome: z.enum(['won', 'tied', 'outranked', 'filtered', 'unknown']).meta({
      id: 'PresetOutcome',
      description:
        "tied: it matches, with the winner's priority. outranked: it matches, but is weaker. filtered: it does not " +
        'match. unknown: that depends on a missing fact.',
    }),
    reason: z.string(),
    cause: filterCauseSchema.nullable().describe('Null if all its filters pass.'),
  })
  .meta({ id: 'PresetCandidate', description: 'A loaded preset of the event, and how it fared.' });

const { writes, failure, trace, traceOmitted } = evaluationSchema.shape;

const chainStepSchema = z
  .object({
    animation: z.string(),
    variables: z.string().nullable().describe('Its variable file, such as MyMod/take.'),
    status: evaluationStatusSchema,
    startMs: z.number().nullable().describe('Without the delay. Null after an incomplete step.'),
    durationMs: z.number().nullable().describe('Null unless the status is ok.'),
    writes,
    failure,
    trace,
    traceOmitted,
  })
  .meta({ id: 'ChainStep', description: 'One animation of the winning preset.' });

const unloadedPresetSchema = z
  .object({ mod: presetShape.mod, path: z.string(), reason: z.string(), place: placeSchema })
  .meta({ id: 'UnloadedPreset', description: 'A preset that DAF does not load, and its first error.' });

export const simulationSchema = z.object({
  status: z.enum(['ok', 'none', 'incomplete']).meta({
    id: 'SimulationStatus',
    description: 'none: no preset matches. incomplete: the winner, or one of its steps, depends on a missing fact.',
  }),
  event: gameEventSchema,
  winner: z
    .object({ ...presetShape, attachNode: z.string().nullable() })
    .meta({ id: 'WinningPreset', description: 'The preset that plays.' })
    .nullable(),
  tie: z.boolean().describe('Another preset matches with the same priority, so the winner is only the likely one.'),
  candidates: z.array(candidateSchema).describe('By priority, then in load order.'),
  notLoaded: z.array(unloadedPresetSchema).describe('Presets that were, or may have been, meant for this event.'),
  delayMs: z.number().nullable().describe('Null while the winner is not known.'),
  steps: z.array(chainStepSchema),
  missing: z.array(missingFactSchema),
  assumptions: z.array(z.string()),
  fromPlugins: z.array(pluginFactSchema),
});

export const presetSummarySchema = z
  .object({
    ...presetShape,
    loaded: z.boolean(),
    reason: z.string().nullable().describe('Why it does not load.'),
    events: z.array(z.int()),
    customEvent: z.string().nullable(),
    delayMs: z.number(),
    steps: z.array(
      z
        .object({
          animation: z.string(),
          variables: z.string().nullable().describe('Its variable file, such as MyMod/take.'),
          durationMs: z.number().nullable().describe('Null if it is calculated.'),
          duration: z.string().nullable().describe('The definition that calculates it.'),
        })
        .meta({ id: 'PresetStep', description: 'One animation of a preset.' }),
    ),
    filters: z.array(
      z
        .object({ filter: filterKey, include: z.array(z.string()), exclude: z.array(z.string()) })
        .meta({ id: 'PresetFilter', description: 'A filter, with form groups under their names.' }),
    ),
  })
  .meta({ id: 'PresetSummary', description: 'A preset as DAF reads it.' });

export const eventInUseSchema = z
  .object({
    event: gameEventSchema,
    presets: z.int().describe('How many loaded presets it has.'),
    filters: z.array(
      z
        .object({
          filter: filterKey,
          values: z.array(z.string()).describe('Included and excluded alike, with groups expanded.'),
          complete: z.boolean().describe('False if there are more values than are listed.'),
        })
        .meta({ id: 'FilterValues', description: "What an event's presets name in one filter." }),
    ),
  })
  .meta({ id: 'EventInUse', description: 'An event that has presets, with values worth trying in a snapshot.' });

export type EventInUse = z.infer<typeof eventInUseSchema>;
export type SimulateRequest = z.infer<typeof simulateRequestSchema>;
export type EventChoice = Pick<SimulateRequest, 'event' | 'customEvent'>;
export type FilterCause = z.infer<typeof filterCauseSchema>;
export type Candidate = z.infer<typeof candidateSchema>;
export type ChainStep = z.infer<typeof chainStepSchema>;
export type Simulation = z.infer<typeof simulationSchema>;
export type PresetSummary = z.infer<typeof presetSummarySchema>;
