import { competitionKinds } from '../../../analysis/competitions/kinds.ts';
import { listed } from '../../../analysis/table.ts';
import type { ConflictKind } from '../../../core/conflicts/kind.ts';
import { brokenSubmods } from './broken.ts';
import { refereeOf } from './referee.ts';

const { dead, tie, override } = competitionKinds(refereeOf);

export const OAR_CONFLICTS: readonly ConflictKind[] = [
  {
    name: 'oar-broken',
    severity: 'error',
    order: 15,
    label: 'Broken submod',
    title: 'Broken submods',
    meaning: 'An OAR or DAR submod does not load in this pack.',
    advice: 'Repair or add the file that the message names, or remove the mod that replaced it.',
    table: listed(brokenSubmods),
  },
  {
    name: 'oar-dead',
    ...dead,
    order: 82,
    label: 'Submod that never plays',
    title: 'Dead submods',
    meaning: 'A submod can never play: on each of its animations, wherever it passes, a higher one does too.',
    advice: 'Give it a higher priority than the submods that cover it, or narrow their conditions.',
  },
  {
    name: 'oar-tie',
    ...tie,
    order: 84,
    label: 'Tied submods',
    title: 'Tied submods',
    meaning: 'Two submods of equal priority both pass for an animation, where no higher one does.',
    advice: 'Give the one that should play a higher priority.',
  },
  {
    name: 'oar-override',
    ...override,
    order: 135,
    label: 'Overridden submod',
    title: 'Overridden submods',
    meaning: 'A submod outranks a submod of another mod where both pass.',
    advice: 'Nothing, if this is the order that you want: it is how priorities are meant to work.',
  },
];
