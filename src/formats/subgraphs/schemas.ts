import { z } from 'zod';
import { diagnosticSchema } from '../../core/diagnostics/schemas.ts';
import { PERSPECTIVES, SUBGRAPH_ROLES } from '../../core/forms/races.ts';
import { DRAFT_VERSION } from './draft-version.ts';

const MAX_DRAFT_RACES = 2000;
const MAX_DRAFT_ENTRIES = 20_000;
const MAX_REQUEST_KEYWORDS = 1000;
const MAX_DRAFT_PATHS = 1000;

const subgraphRoleSchema = z.enum(SUBGRAPH_ROLES).meta({
  id: 'SubgraphRole',
  description: 'What an actor is doing. mt is moving with no weapon readied. mt and pipboy have no target.',
});

const perspectiveSchema = z
  .enum(PERSPECTIVES)
  .meta({ id: 'Perspective', description: 'Whose view the animations are for.' });

const formTextSchema = z.string().min(1).max(500);
const keywordsSchema = z.array(formTextSchema).max(MAX_REQUEST_KEYWORDS).default([]);
const gamePathSchema = z.string().max(4096);

const NEVER_MATCHES = 'Null for one that never matches, such as Linking Only.';

const draftEntrySchema = z
  .strictObject({
    role: subgraphRoleSchema.nullable().describe(NEVER_MATCHES),
    perspective: perspectiveSchema.nullable(),
    behavior: gamePathSchema.describe('The behaviour graph, under Meshes.'),
    paths: z.array(gamePathSchema).max(MAX_DRAFT_PATHS).describe('Folders under Meshes, in search order.'),
    actorKeywords: keywordsSchema,
    targetKeywords: keywordsSchema,
  })
  .meta({ id: 'DraftEntry', description: 'One row of the Subgraph Data tab.' });

const draftRaceSchema = z
  .strictObject({
    race: formTextSchema.describe('A race to replace, or the EditorID of a new one.'),
    editorId: z.string().max(4096).optional().describe('A name for messages.'),
    template: formTextSchema.optional(),
    addsTo: formTextSchema.optional(),
    entries: z.array(draftEntrySchema).max(MAX_DRAFT_ENTRIES).default([]),
  })
  .meta({ id: 'DraftRace', description: "One race's subgraph data, whole." });

export const subgraphDraftSchema = z
  .strictObject({
    version: z.literal(DRAFT_VERSION).optional(),
    races: z.array(draftRaceSchema).max(MAX_DRAFT_RACES),
  })
  .meta({ id: 'SubgraphDraft', description: 'Subgraph data as JSON. It acts as a plugin that loads last.' });

export const raceRequestShape = {
  race: formTextSchema.describe('A FormID or an EditorID.'),
  draft: subgraphDraftSchema.optional(),
};

export const subgraphRequestShape = {
  ...raceRequestShape,
  role: subgraphRoleSchema,
  perspective: perspectiveSchema,
  actorKeywords: keywordsSchema.describe("All of the actor's, Female among them: none is added."),
  targetKeywords: keywordsSchema.describe("All of the weapon's or the furniture's."),
  animation: z.string().min(1).max(500).optional().describe('A file to search for, such as WPNReload.hkx.'),
};

export const entryFilterShape = { role: subgraphRoleSchema.optional(), perspective: perspectiveSchema.optional() };

export const subgraphEntrySchema = z
  .object({
    plugin: z.string().nullable().describe("The file with its record's winning version. Null for a draft."),
    mod: z.string().nullable(),
    race: z.string().describe('The record that holds it, which may be an additive or template race.'),
    number: z.int().describe('Its place in that record, from 1.'),
    role: subgraphRoleSchema.nullable().describe(NEVER_MATCHES),
    perspective: perspectiveSchema.nullable(),
    behavior: z.string(),
    paths: z.array(z.string()),
    actorKeywords: z.array(z.string()),
    targetKeywords: z.array(z.string()),
  })
  .meta({ id: 'SubgraphEntry', description: "One entry of a race's list, as stored." });

const outcomeSchema = z.enum(['chosen', 'alike', 'tied', 'outranked', 'unmatched']).meta({
  id: 'SubgraphOutcome',
  description:
    'alike: as good as the chosen entry, with the same animations. outranked: it matches with a lower score. ' +
    'unmatched: a keyword is lacking.',
});

const candidateSchema = z
  .object({
    ...subgraphEntrySchema.shape,
    outcome: outcomeSchema,
    reason: z.string(),
    lackingActorKeywords: z.array(z.string()),
    lackingTargetKeywords: z.array(z.string()),
  })
  .meta({ id: 'SubgraphCandidate', description: 'An entry of the asked role and perspective, and how it fared.' });

const animationPlaceSchema = z
  .object({
    path: z.string(),
    found: z
      .object({
        path: z.string().describe('As it is stored.'),
        mod: z.string().nullable(),
        archive: z.string().nullable().describe('Null for a loose file.'),
      })
      .meta({ id: 'FoundAnimation', description: 'An animation file that the source holds.' })
      .nullable(),
  })
  .meta({ id: 'AnimationPlace', description: 'One place where the game looks.' });

const animationSearchSchema = z
  .object({
    tried: z.array(animationPlaceSchema).describe('In order, up to the first that has the file.'),
    unseenArchives: z.array(z.string()).describe('Archives whose names are not known, if one could change the answer.'),
    message: z.string(),
  })
  .meta({ id: 'AnimationSearch', description: "The search through the chosen entry's paths." });

const graphSearchSchema = z
  .object({
    graph: z.string().describe('As it is stored.'),
    animations: z.array(
      z
        .object({ name: z.string(), found: animationPlaceSchema.shape.found })
        .meta({ id: 'GraphAnimation', description: "A clip's file, and the first path's that has it." }),
    ),
    unsupplied: z.array(z.string()).describe('The animations that no path has.'),
    unseenArchives: z.array(z.string()).describe('Archives whose names are not known, which might have them.'),
    lackingGraphs: z.array(z.string()).describe('Graphs that it references and that are not at hand.'),
    message: z.string(),
  })
  .meta({ id: 'GraphSearch', description: "The search for every animation that the chosen entry's graph asks for." });

/** What every answer about one race's list says. */
export const raceAnswerShape = {
  race: z.string(),
  absentRaces: z.array(z.string()).describe('Races of the list that are not at hand, so their entries are missing.'),
  names: z
    .array(
      z
        .object({ id: z.string(), editorId: z.string() })
        .meta({ id: 'FormName', description: 'The EditorID of a form.' }),
    )
    .describe("Of the answer's races and keywords, where a plugin at hand has them."),
  diagnostics: z.array(diagnosticSchema).describe('What the rules find in the draft.'),
};

const statusSchema = z.enum(['ok', 'undetermined', 'none']).meta({
  id: 'SubgraphStatus',
  description: 'undetermined: different entries tie, and the game may pick any. none: no entry matches.',
});

export const subgraphResolutionShape = {
  status: statusSchema,
  chosen: subgraphEntrySchema.nullable(),
  tied: z.array(subgraphEntrySchema).describe('Empty unless the status is undetermined.'),
  candidates: z.array(candidateSchema),
  animationFile: z.string().nullable(),
  animationSearch: animationSearchSchema.nullable().describe('Null without an animation or a chosen entry.'),
  graphSearch: graphSearchSchema
    .nullable()
    .describe("Null unless the chosen entry's graph is a loose file of the source."),
  assumptions: z.array(z.string()),
  ...raceAnswerShape,
};

export const raceInfoSchema = z
  .object({
    id: z.string(),
    editorId: z.string().nullable(),
    absent: z.boolean().describe('It is pointed to, but no plugin at hand has its record.'),
    plugin: z.string().nullable().describe('The plugin whose version wins.'),
    mod: z.string().nullable(),
    playable: z.boolean().nullable(),
    template: z.string().nullable(),
    addsTo: z.string().nullable(),
    additions: z.array(z.string()).describe('The races that add to it.'),
    ownEntries: z.int(),
  })
  .meta({ id: 'RaceInfo', description: 'A Fallout 4 race that a plugin at hand defines or points to.' });

type Of<Shape extends z.ZodRawShape> = z.infer<z.ZodObject<Shape>>;

export type SubgraphDraft = z.infer<typeof subgraphDraftSchema>;
export type RaceRequest = Of<typeof raceRequestShape>;
export type SubgraphRequest = Of<typeof subgraphRequestShape>;
export type EntryFilter = Of<typeof entryFilterShape>;
export type SubgraphEntry = z.infer<typeof subgraphEntrySchema>;
export type SubgraphOutcome = z.infer<typeof outcomeSchema>;
export type SubgraphStatus = z.infer<typeof statusSchema>;
export type AnimationPlace = z.infer<typeof animationPlaceSchema>;
export type GraphSearch = z.infer<typeof graphSearchSchema>;
export type AnimationSearch = z.infer<typeof animationSearchSchema>;
export type RaceAnswer = Of<typeof raceAnswerShape>;
export type SubgraphResolution = Of<typeof subgraphResolutionShape>;
export type RaceInfo = z.infer<typeof raceInfoSchema>;
