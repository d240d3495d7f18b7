import { z } from 'zod';
import * as fields from './fields.ts';
import { MAX_SNAPSHOT_LIST, MAX_SNAPSHOT_TEXT } from './limits.ts';

export const float = z.number().min(-fields.LARGEST_FLOAT).max(fields.LARGEST_FLOAT);
export const text = z.string().min(1).max(MAX_SNAPSHOT_TEXT);

interface SchemaOfKind {
  flag: z.ZodBoolean;
  form: z.ZodNullable<z.ZodString>;
  forms: z.ZodArray<z.ZodString>;
  texts: z.ZodArray<z.ZodString>;
  number: z.ZodNumber;
  numbers: z.ZodArray<z.ZodNumber>;
}

type ShapeOf<Fields extends Record<string, fields.Field>> = {
  [Name in keyof Fields]: z.ZodOptional<SchemaOfKind[Fields[Name]['kind']]>;
};

function schemaOf(field: fields.Field): z.ZodType {
  if (field.kind === 'flag') return z.boolean();
  if (field.kind === 'form') return text.nullable();
  if (field.kind === 'forms' || field.kind === 'texts') return z.array(text).max(MAX_SNAPSHOT_LIST);
  // A float's bounds are left to the reader, since its shortest decimal can lie just outside them.
  const number = field.whole ? z.int().min(field.min).max(field.max) : float;
  return field.kind === 'number' ? number : z.array(number).max(MAX_SNAPSHOT_LIST);
}

function describe(field: fields.Field): string {
  const names = 'names' in field ? Object.entries(field.names ?? {}).sort(([a], [b]) => Number(a) - Number(b)) : [];
  const values = names.length > 0 ? ` ${names.map((entry) => entry.join(' ')).join(', ')}.` : '';
  return `${field.meaning}${field.kind === 'form' ? ' Null: none.' : values}`;
}

function shapeOf<Fields extends Record<string, fields.Field>>(table: Fields): ShapeOf<Fields> {
  const entries = Object.entries(table).map(([name, field]) => [
    name,
    schemaOf(field).optional().describe(describe(field)),
  ]);
  return Object.fromEntries(entries) as ShapeOf<Fields>;
}

function listOf<Keys extends z.ZodRawShape, Fields extends Record<string, fields.Field>>(
  id: string,
  description: string,
  keys: Keys,
  table: Fields,
): z.ZodOptional<z.ZodArray<z.ZodObject<Keys & ShapeOf<Fields>, z.core.$strict>>> {
  const shape: Keys & ShapeOf<Fields> = { ...keys, ...shapeOf(table) };
  return z.array(z.strictObject(shape).meta({ id, description })).max(MAX_SNAPSHOT_LIST).optional();
}

const handSchema = z
  .strictObject(shapeOf(fields.HAND_FIELDS))
  .meta({ id: 'HandFacts', description: 'What is known about one hand.' });

const countsSchema = listOf('CountFact', 'An amount that belongs to a form.', { form: text }, fields.COUNT_FIELDS);

const statementsSchema = listOf(
  'StatementFact',
  'Something that no file can tell.',
  { key: text.describe('As a missing fact gives it.') },
  fields.STATEMENT_FIELDS,
);

/** Spread into what is known about a reference. */
export const actorShape = {
  ...shapeOf(fields.ACTOR_FIELDS),
  rightHand: handSchema.optional(),
  leftHand: handSchema.optional(),
  factions: listOf('FactionFact', 'A faction, and the rank in it.', { form: text }, fields.FACTION_FIELDS).describe(
    'All of its factions.',
  ),
  actorValues: listOf(
    'ActorValueFact',
    'The readings of one actor value.',
    { id: z.int32().describe('Health is 24, Magicka 25 and Stamina 26.') },
    fields.ACTOR_VALUE_FIELDS,
  ),
  targets: listOf(
    'TargetFact',
    "How it stands to one of its targets. The target's own facts are in others.",
    {
      type: z
        .int()
        .min(0)
        .max(6)
        .describe('0 general, 1 combat, 2 dialogue, 3 follow, 4 head-tracking, 5 package, 6 any.'),
    },
    fields.TARGET_FIELDS,
  ),
  inventory: countsSchema.describe('All the items that it carries.'),
  keywordCounts: countsSchema.describe('How many of the items that it carries have a keyword.'),
  crimeGold: countsSchema.describe('All of its bounties, by faction.'),
  speeds: listOf(
    'SpeedFact',
    'A rated speed.',
    { type: z.int().min(0).max(3).describe('0 run, 1 jog, 2 fast walk, 3 walk.') },
    fields.SPEED_FIELDS,
  ),
  slotKeywords: listOf('SlotFact', 'The armour in one slot.', { slot: z.int().min(0).max(31) }, fields.SLOT_FIELDS),
  casting: listOf(
    'CastingFact',
    'The spell of one source.',
    { source: z.int().min(0).max(3).describe('0 left hand, 1 right hand, 2 other, 3 instant.') },
    fields.CASTING_FIELDS,
  ),
  effectAges: listOf('EffectAgeFact', 'How long a magic effect has run.', { form: text }, fields.EFFECT_AGE_FIELDS),
  aboveWater: listOf(
    'AboveWaterFact',
    'Whether it is more than this distance above water of at least this depth.',
    { distance: float, depth: float },
    fields.STATEMENT_FIELDS,
  ),
  draws: listOf(
    'DrawFact',
    'The draw of a Random condition.',
    { key: text.describe('As a missing fact gives it.') },
    fields.DRAW_FIELDS,
  ),
  conditions: statementsSchema.describe("The results of conditions that cannot be worked out, such as an add-on's."),
};

export const worldFactsSchema = z
  .strictObject({
    ...shapeOf(fields.WORLD_FIELDS),
    quests: listOf('QuestFact', "A quest's progress.", { form: text }, fields.QUEST_FIELDS),
  })
  .meta({ id: 'WorldFacts', description: 'What is known that belongs to no reference.' });

export const installedSchema = statementsSchema.describe('Whether a DLL that a condition asks for is installed.');
