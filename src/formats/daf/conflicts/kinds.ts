import { competitionKinds } from '../../../analysis/competitions/kinds.ts';
import { listed } from '../../../analysis/table.ts';
import type { ConflictKind } from '../../../core/conflicts/kind.ts';
import { LeakTable } from './graph/leaks.ts';
import { missingBehaviorNames } from './graph/missing-names.ts';
import { graphTypeMismatches } from './graph/type-mismatches.ts';
import { brokenPresets } from './presets/broken.ts';
import { refereeOf } from './presets/referee.ts';
import { suspectLeaks } from './suspects.ts';

const { dead, tie, override } = competitionKinds(refereeOf);

export const DAF_CONFLICTS: readonly ConflictKind[] = [
  {
    name: 'broken-preset',
    sharesGroups: 'follows',
    severity: 'error',
    order: 10,
    label: 'Broken preset',
    title: 'Broken presets',
    meaning: 'A preset does not load in this pack.',
    advice: 'Repair or add the file that the message names, or remove the mod that replaced it.',
    table: listed(brokenPresets),
  },
  {
    name: 'graph-type-mismatch',
    severity: 'error',
    order: 50,
    label: 'Graph variable with two types',
    title: 'Graph variables with two types',
    meaning: 'One graph variable is used or defined with two types.',
    advice: 'Look up the type that the behaviour files give the variable, and use that type in every file.',
    // A mismatch stays the same finding as more files come to use its variable.
    identity: 'subject',
    table: listed(graphTypeMismatches, { certainFirst: false }),
  },
  {
    name: 'missing-behavior-name',
    severity: 'error',
    order: 54,
    label: 'Missing event or graph variable',
    title: 'Missing events and graph variables',
    meaning: "A DAF config names an animation event or a graph variable that the pack's complete behaviour lacks.",
    advice: 'Install the mod that adds it, and run Pandora or Nemesis again. Otherwise remove the mod that needs it.',
    table: listed(missingBehaviorNames, { certainFirst: false }),
  },
  {
    name: 'preset-dead',
    ...dead,
    order: 70,
    label: 'Preset that never plays',
    title: 'Dead presets',
    meaning: 'A preset can never play: wherever it matches, a stronger one does too.',
    advice: 'Give it a lower priority number than the presets that cover it, or narrow their filters.',
  },
  {
    name: 'preset-tie',
    ...tie,
    order: 80,
    label: 'Tied presets',
    title: 'Tied presets',
    meaning: 'Two presets of equal priority both match where no stronger preset does.',
    advice: 'Give the one that should play a lower priority number.',
  },
  {
    name: 'graph-leak',
    severity: 'warning',
    order: 120,
    label: 'Shared graph variable',
    title: 'Shared graph variables',
    meaning: 'One mod writes a graph variable that another reads.',
    advice: 'If the two mods are not meant to share the value, rename the variable in one of them.',
    identity: 'pair',
    table: (set) => new LeakTable(set),
    suspects: suspectLeaks,
  },
  {
    name: 'preset-override',
    ...override,
    order: 130,
    label: 'Overridden preset',
    title: 'Overridden presets',
    meaning: 'A preset outranks a preset of another mod where both match.',
    advice: 'Nothing, if this is the order that you want: it is how priorities are meant to work.',
  },
];
