import { FILTER_NAMES } from './filters.ts';

/** The weakest priority that can play. */
export const LAST_PRIORITY = 2 ** 31 - 2;

export const PRESET_KEYS = [
  'events',
  'animations',
  'priority',
  'variables',
  'durations',
  'delay',
  'attach_node',
  'hide_nodes',
  ...FILTER_NAMES,
] as const;

export type PresetKey = (typeof PRESET_KEYS)[number];

export const REQUIRED_KEYS: readonly PresetKey[] = ['events', 'animations'];

export type ScalarType = 'string' | 'integer' | 'boolean';

export interface KeyFacts {
  /** The types that it may have on its own. */
  readonly scalars: readonly ScalarType[];
  /** The lists that it may be, each given by the types that it may mix. */
  readonly lists: readonly (readonly ScalarType[])[];
  /** The same, in a message. */
  readonly wants: string;
  /** What follows when DAF ignores it. */
  readonly without: string;
  /** For editors. */
  readonly description: string;
}

const STRINGS = { scalars: [], lists: [['string']], wants: 'a list of strings' } as const;
const EITHER = {
  scalars: [],
  lists: [['integer'], ['string']],
  wants: 'a list of only whole numbers or only strings',
} as const;
const UNFILTERED = 'the preset plays without this filter';
const IDENTIFIERS =
  'Each is an EditorID, a FormID such as 0x800~MyMod.esp, or a form group. Put ! before one to exclude it.';

export const KEYS: Readonly<Record<PresetKey, KeyFacts>> = {
  events: {
    scalars: ['string'],
    lists: [['integer']],
    wants: "a list of event numbers, or one custom event's name",
    without: 'the preset never plays',
    description: "When the preset plays: a list of event numbers, or one custom event's name.",
  },
  animations: {
    ...STRINGS,
    without: 'the preset has nothing to play',
    description: "What plays, in order. Each is an animation event's name, or an IDLE record such as 0x800~MyMod.esp.",
  },
  priority: {
    scalars: ['integer'],
    lists: [],
    wants: 'a whole number',
    without: 'the priority is 0',
    description: 'Of the presets that match, the one with the lowest number plays. The default is 0.',
  },
  variables: {
    ...STRINGS,
    without: 'no variable file is used',
    description:
      'The variable file of each animation, by position: its name without .json, in the varData folder that is ' +
      'named like this preset\'s folder. Use "" for none.',
  },
  durations: {
    scalars: [],
    lists: [['integer', 'string']],
    wants: 'a list of whole numbers and names',
    without: 'every duration is 0',
    description:
      'How long each animation lasts, by position: milliseconds, or the name of a definition in its variable file.',
  },
  delay: {
    scalars: ['boolean', 'integer'],
    lists: [],
    wants: 'true, false or a whole number',
    without: 'there is no delay',
    description:
      "How long the game's action waits: milliseconds, or true for the sum of the fixed durations. Calculated " +
      'durations are not in that sum.',
  },
  attach_node: {
    scalars: ['string'],
    lists: [],
    wants: 'a string',
    without: 'no model is attached',
    description: "The skeleton node that the item's model is attached to while the animations play.",
  },
  hide_nodes: { ...STRINGS, without: 'nothing changes', description: 'DAF reads this list, and does nothing with it.' },
  forms: {
    ...STRINGS,
    without: UNFILTERED,
    description: `The event's form must be one of these. For a reference, its base record counts. ${IDENTIFIERS}`,
  },
  form_types: {
    ...EITHER,
    without: UNFILTERED,
    description:
      "The event's form must have one of these types: all signatures, such as WEAP, or all numbers. Put ! before " +
      'a signature to exclude it.',
  },
  keywords: {
    ...STRINGS,
    without: UNFILTERED,
    description: `The event's form must have one of these keywords. ${IDENTIFIERS}`,
  },
  actors: {
    ...EITHER,
    without: UNFILTERED,
    description: `The actor must be one of these references (ACHR), not base NPCs. [20] is the player. ${IDENTIFIERS}`,
  },
  actor_keywords: {
    ...STRINGS,
    without: UNFILTERED,
    description: `The actor's base NPC must have one of these keywords. ${IDENTIFIERS}`,
  },
  locations: {
    ...STRINGS,
    without: UNFILTERED,
    description: `The actor's current location must be one of these. Its parent locations do not count. ${IDENTIFIERS}`,
  },
  conditions: {
    ...STRINGS,
    without: UNFILTERED,
    description: `The conditions of one of these perks must pass for the actor, who need not have the perk. ${IDENTIFIERS}`,
  },
};

/** What a name in `variables` may not be: a path, `.`, `..`, or a name with its extension. */
export const BAD_VARIABLES_NAME = /[/\\:]|^\.\.?$|\.[jJ][sS][oO][nN]$/;

export const INT32 = { minimum: -(2 ** 31), maximum: 2 ** 31 - 1 } as const;

export const MAX_FORM_ID = 2 ** 32 - 1;
