import { EVENTS, type GameEvent } from '../events.ts';
import { FILTER_NAMES } from '../presets/filters.ts';
import {
  BAD_VARIABLES_NAME,
  INT32,
  KEYS,
  LAST_PRIORITY,
  MAX_FORM_ID,
  PRESET_KEYS,
  REQUIRED_KEYS,
  type PresetKey,
  type ScalarType,
} from '../presets/keys.ts';
import { FILTERABLE_TYPES } from '../presets/read-filter.ts';
import { choiceOf, DRAFT_7, type JsonSchema } from './json-schema.ts';

const FORMS: Record<GameEvent['form'], string> = {
  'reference-base': "Its form is the reference's base record",
  item: 'Its form is the item',
  'magic-effect': 'Its form is the magic effect',
  optional: 'It may have a form',
  none: 'It has no form',
};

const TARGETS: Record<GameEvent['target'], string> = {
  always: 'the reference is the Target',
  sometimes: 'there is a Target only if that is a reference',
  never: 'there is no Target',
};

const SCALARS: Record<ScalarType, JsonSchema> = {
  string: { type: 'string' },
  integer: { type: 'integer', ...INT32 },
  boolean: { type: 'boolean' },
};

const anyCase = (text: string): string => text.replace(/[A-Z]/g, (letter) => `[${letter}${letter.toLowerCase()}]`);

/** Where a key takes less than all the values of a type. */
const NARROWED: Partial<Record<PresetKey, Partial<Record<ScalarType, JsonSchema>>>> = {
  ...Object.fromEntries(FILTER_NAMES.map((name) => [name, { string: { type: 'string', pattern: '^(?!!?$)' } }])),
  priority: { integer: { type: 'integer', ...INT32, maximum: LAST_PRIORITY } },
  events: {
    integer: choiceOf(
      EVENTS.map(({ id, name, form, target }) => [id, `${name}. ${FORMS[form]}, and ${TARGETS[target]}.`]),
    ),
    string: { type: 'string', minLength: 1 },
  },
  variables: {
    string: {
      type: 'string',
      pattern: `^(?![\\s\\S]*?(?:${BAD_VARIABLES_NAME.source}))`,
      patternErrorMessage: "Write only the file's name, without folder or extension.",
    },
  },
  form_types: {
    integer: choiceOf(FILTERABLE_TYPES.map(({ number, signature, name }) => [number, `${signature}: ${name}`])),
    string: {
      anyOf: [
        choiceOf(FILTERABLE_TYPES.map(({ signature, name }) => [signature, name])),
        {
          type: 'string',
          pattern: `^!?(?:${FILTERABLE_TYPES.map(({ signature }) => anyCase(signature)).join('|')})$`,
          patternErrorMessage: 'Use a signature, such as WEAP or !WEAP.',
        },
      ],
    },
  },
  actors: {
    integer: { type: 'integer', minimum: 1, maximum: MAX_FORM_ID },
    string: { type: 'string', pattern: '^(?!!?$)' },
  },
};

function schemaOf(key: PresetKey): JsonSchema {
  const { scalars, lists, description } = KEYS[key];
  const scalar = (type: ScalarType): JsonSchema => NARROWED[key]?.[type] ?? SCALARS[type];
  const oneOf = (schemas: JsonSchema[]): JsonSchema => (schemas.length === 1 ? schemas[0]! : { anyOf: schemas });
  const list = (types: readonly ScalarType[]): JsonSchema => ({
    type: 'array',
    items: oneOf(types.map(scalar)),
    ...(REQUIRED_KEYS.includes(key) && { minItems: 1 }),
  });
  return { description, ...oneOf([...lists.map(list), ...scalars.map(scalar)]) };
}

export const PRESET_JSON_SCHEMA: JsonSchema = {
  $schema: DRAFT_7,
  title: 'DAF preset',
  description: 'Says which animations play on which game events. It lives in SKSE/Plugins/DAF/animData/<Folder>.',
  type: 'object',
  required: REQUIRED_KEYS,
  properties: {
    $schema: { type: 'string', description: 'For editors. DAF ignores it.' },
    ...Object.fromEntries(PRESET_KEYS.map((key) => [key, schemaOf(key)])),
  },
  additionalProperties: false,
};
