// JSON Schemas with which an editor completes OAR's configs.
import {
  ACTOR_VALUE_TYPES,
  COMPARISONS,
  GRAPH_VARIABLE_TYPES,
  STATE_SCOPES,
  type Component,
} from './conditions/arguments.ts';
import { ALL_NAMES, NAMED_CONDITIONS } from './conditions/names.ts';
import { FILE_SWITCHES, VARIANT_MODES, VARIANT_SCOPES } from './documents/file-settings.ts';
import { FUNCTION_LISTS, FUNCTION_NAMES, PLAYBACK_KEYS } from './documents/submod.ts';

type Schema = Record<string, unknown>;

const ref = (name: string): Schema => ({ $ref: `#/definitions/${name}` });
const string = (description: string): Schema => ({ type: 'string', description });
const boolean = (description: string): Schema => ({ type: 'boolean', description });
const list = (items: Schema, description?: string): Schema => ({ type: 'array', items, description });
const object = (properties: Schema, required: string[] = []): Schema => ({ type: 'object', properties, required });

/** Any text fits, since names ignore case and add-ons have their own. The list is for completion. */
const nameAmong = (names: readonly string[]): Schema => ({ anyOf: [{ enum: names }, { type: 'string' }] });

function schemaOf({ type, names, records }: Component): Schema {
  if (type === 'bool' || type === 'text') return { type: type === 'bool' ? 'boolean' : 'string' };
  if (type === 'multi') return list(ref('condition'));
  const values = Object.entries(names ?? {}).map((entry) => entry.join(' '));
  const description = records ? `A record of type ${records.join(' or ')}.` : values.join(', ');
  return description ? { allOf: [ref(type)], description } : ref(type);
}

const AVAILABILITY = {
  requiredVersion: {
    ...string("The oldest version that has it: OAR's, or its requiredPlugin's."),
    pattern: '^(\\d+(\\.\\d+){0,3})?$',
  },
  requiredPlugin: string('The registered name of the DLL that adds it.'),
  essential: {
    enum: [0, 1, 2],
    description: 'If it is unavailable: 0 fails whatever else it says, 1 is true, 2 is false.',
  },
};

const DEFINITIONS = {
  form: object(
    {
      pluginName: string('Such as Skyrim.esm.'),
      formID: { ...string('In hex, without a load-order prefix.'), pattern: '^( *[0-9a-fA-F]|$)' },
    },
    ['pluginName', 'formID'],
  ),
  keyword: {
    ...object({ editorID: string('It wins over form.'), form: ref('form') }),
    anyOf: [{ required: ['editorID'] }, { required: ['form'] }],
  },
  numeric: {
    ...object({
      value: { type: 'number' },
      form: { allOf: [ref('form')], description: 'A Global.' },
      actorValue: { type: 'integer', description: 'Health is 24, Magicka 25 and Stamina 26.' },
      actorValueType: { enum: ACTOR_VALUE_TYPES },
      graphVariable: { type: 'string' },
      graphVariableType: { enum: Object.keys(GRAPH_VARIABLE_TYPES) },
    }),
    anyOf: [['value'], ['form'], ['actorValue', 'actorValueType'], ['graphVariable', 'graphVariableType']].map(
      (required) => ({ required }),
    ),
  },
  comparison: { enum: COMPARISONS },
  state: object({ scope: { enum: STATE_SCOPES }, shouldResetOnLoopOrEcho: { type: 'boolean' } }),
  condition: {
    ...object(
      {
        condition: nameAmong(ALL_NAMES),
        negated: boolean('Inverts the result.'),
        disabled: boolean('Passes in an AND list. OR and XOR leave it out.'),
        ...AVAILABILITY,
      },
      ['condition'],
    ),
    allOf: NAMED_CONDITIONS.map(({ name, type }) => ({
      if: { properties: { condition: { const: name } }, required: ['condition'] },
      then: {
        properties: {
          condition: { description: type.meaning },
          ...Object.fromEntries(type.components.map((component) => [component.key, schemaOf(component)])),
        },
      },
    })),
  },
};

function document(title: string, properties: Schema): Schema {
  const name = string('Required in config.json.');
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title,
    type: 'object',
    properties: { name, description: { type: 'string' }, ...properties },
    definitions: DEFINITIONS,
  };
}

export const MOD_JSON_SCHEMA = document('An Open Animation Replacer mod', {
  author: { type: 'string' },
  conditionPresets: list(
    object({ name: { type: 'string' }, description: { type: 'string' }, conditions: list(ref('condition')) }, [
      'name',
      'conditions',
    ]),
    "Lists of conditions that the mod's submods use through PRESET.",
  ),
});

const FILE = {
  projectName: string('Exactly, such as DefaultMale, DefaultFemale or FirstPerson.'),
  path: string('Of the file or variants folder, as data\\meshes\\…, spelled as on disk.'),
};

const VARIANT = object(
  {
    filename: { type: 'string' },
    disabled: { type: 'boolean' },
    weight: { type: 'number' },
    playOnce: { type: 'boolean' },
  },
  ['filename'],
);

export const SUBMOD_JSON_SCHEMA = {
  ...document('An Open Animation Replacer submod', {
    priority: {
      type: 'integer',
      minimum: -(2 ** 31),
      maximum: 2 ** 31 - 1,
      description: 'The highest that passes plays.',
    },
    disabled: { type: 'boolean' },
    conditions: list(ref('condition'), 'All must pass.'),
    pairedConditions: list(ref('condition'), 'In a paired animation, the other actor must pass these.'),
    overrideAnimationsFolder: string("Use the files of this folder, relative to the mod's."),
    requiredProjectName: { type: 'string', deprecationMessage: 'It has had no effect since OAR 2.0.0.' },
    ...Object.fromEntries(
      Object.entries(PLAYBACK_KEYS).map(([key, [fallback, description]]) => [
        key,
        { type: typeof fallback, default: fallback, description },
      ]),
    ),
    ...Object.fromEntries(
      FUNCTION_LISTS.map((key) => [
        key,
        list(object({ function: nameAmong(FUNCTION_NAMES), ...AVAILABILITY }, ['function'])),
      ]),
    ),
    disabledAnimations: list(object(FILE, ['projectName', 'path']), 'Old: files to switch off.'),
    replacementAnimDatas: list(
      object(
        {
          ...FILE,
          disabled: { type: 'boolean' },
          variantMode: { enum: VARIANT_MODES, description: '0 random, 1 in order.' },
          variantStateScope: { enum: VARIANT_SCOPES, description: '1 local, 2 submod, 4 mod, 8 reference.' },
          ...Object.fromEntries(FILE_SWITCHES.map((key) => [key, { type: 'boolean' }])),
          variants: list(VARIANT),
        },
        ['projectName', 'path'],
      ),
      'Settings for single files.',
    ),
  }),
  required: ['priority'],
};
