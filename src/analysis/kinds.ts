import type { Severity } from '../core/diagnostics/schemas.ts';

interface KindFacts {
  readonly severity: Severity;
  /** A heading, in the plural. */
  readonly title: string;
  readonly meaning: string;
  /** What a curator can do about it, unless the finding has better advice. */
  readonly advice: string;
}

/** Every kind of finding, in the order in which a report lists those of one severity and certainty. */
export const KINDS = {
  'broken-preset': {
    severity: 'error',
    title: 'Broken presets',
    meaning: 'A preset does not load in this pack.',
    advice: 'Repair or add the file that the message names, or remove the mod that replaced it.',
  },
  'missing-plugin': {
    severity: 'error',
    title: 'Missing plugins',
    meaning: 'A config or plugin needs a plugin that the load order lacks.',
    advice: 'Install the plugin and add it to the load order, or remove the mod that needs it.',
  },
  'broken-plugin': {
    severity: 'error',
    title: 'Broken plugins',
    meaning: 'A plugin that is meant to load is damaged, or is for another game.',
    advice: 'Download the mod again, or take the plugin out of the load order.',
  },
  'missing-requirement': {
    severity: 'error',
    title: 'Missing requirements',
    meaning: 'A mod requires another that the pack lacks.',
    advice: 'Add the required mod before the one that needs it, or remove that one.',
  },
  'graph-type-mismatch': {
    severity: 'error',
    title: 'Graph variables with two types',
    meaning: 'One graph variable is used with two types.',
    advice: 'Look up the type that the behaviour files give the variable, and use that type in every file.',
  },
  'race-override': {
    severity: 'error',
    title: 'Races overridden twice',
    meaning: 'Plugins of two mods override the subgraph data of one race, and only the last counts.',
    advice: 'Move the lost entries into a new race that adds to this one, or merge both overrides in a patch.',
  },
  'preset-dead': {
    severity: 'warning',
    title: 'Dead presets',
    meaning: 'A preset can never play: wherever it matches, a stronger one does too.',
    advice: 'Give it a lower priority number than the presets that cover it, or narrow their filters.',
  },
  'preset-tie': {
    severity: 'warning',
    title: 'Tied presets',
    meaning: 'Two presets of equal priority both match where no stronger preset does.',
    advice: 'Give the one that should play a lower priority number.',
  },
  'subgraph-tie': {
    severity: 'warning',
    title: 'Tied subgraph entries',
    meaning: 'Subgraph entries of two mods are equally good matches.',
    advice: 'Give the entry that should win one more keyword, or remove the other.',
  },
  'requirement-mismatch': {
    severity: 'warning',
    title: 'Requirements in another version or order',
    meaning: 'A required mod is in the pack, but in another version, or where it replaces files of its patch.',
    advice: 'Use the version that the patch requires, and put the patch after it.',
  },
  'file-overwrite': {
    severity: 'warning',
    title: 'Overwritten files',
    meaning: 'Two mods ship one config file or plugin with different content.',
    advice: 'Check that the later mod is the one that should win. If not, swap the two mods.',
  },
  'graph-leak': {
    severity: 'warning',
    title: 'Shared graph variables',
    meaning: 'One mod writes a graph variable that another reads.',
    advice: 'If the two mods are not meant to share the value, rename the variable in one of them.',
  },
  'preset-override': {
    severity: 'info',
    title: 'Overridden presets',
    meaning: 'A preset outranks a preset of another mod where both match.',
    advice: 'Nothing, if this is the order that you want: it is how priorities are meant to work.',
  },
  'subgraph-override': {
    severity: 'info',
    title: 'Overridden subgraph entries',
    meaning: 'A subgraph entry beats an entry of another mod by having more keywords.',
    advice: 'Nothing, if this is the order that you want.',
  },
} as const satisfies Record<string, KindFacts>;

export type ConflictKind = keyof typeof KINDS;

export const KIND_NAMES = Object.keys(KINDS) as [ConflictKind, ...ConflictKind[]];

export const CERTAINTIES = ['certain', 'possible', 'undecided'] as const;

export type Certainty = (typeof CERTAINTIES)[number];
