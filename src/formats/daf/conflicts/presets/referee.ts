import type { Referee, Verdict, Words } from '../../../../analysis/competitions/referee.ts';
import { perSet } from '../../../../core/config-set.ts';
import { nameOfFile } from '../../../../core/conflicts/file-name.ts';
import { eventKey } from '../../events.ts';
import { assume } from './assumptions.ts';
import { safeExampleSet, safeNeighbourhoods } from './certainty.ts';
import { aliasAssumptions, deadWords } from './dead.ts';
import { modelOf, type EventArena, type PresetEntrant } from './model.ts';
import { withPriority } from './with-priority.ts';
import { witnessOf } from './witness.ts';
import { groupFilesOf, nameOfEvent, placesOf } from './wording.ts';

export const refereeOf = perSet((set): Referee<PresetEntrant, EventArena> => {
  const model = modelOf(set);
  return {
    competition: model.competition,
    kinds: { dead: 'preset-dead', tie: 'preset-tie', override: 'preset-override' },
    // The search for the best priority starts at the largest number, so a preset that has it never plays.
    priorities: [-(2 ** 31), 2 ** 31 - 2],

    isCertain: ({ arena, parties }) => safeExampleSet({ model, arena, parties }) !== undefined,
    certainNeighbourhoods: (arena, entrant) => safeNeighbourhoods(model, arena, entrant),
    deadAssumptions: (entrant) => aliasAssumptions(model, entrant),

    proofOf({ certainty, arena, parties, solution }) {
      const overlap = { model, arena, parties };
      if (certainty === 'certain')
        return witnessOf(set, overlap, safeExampleSet(overlap, true) ?? safeExampleSet(overlap)!);
      if (solution.status !== 'found') return {};
      const { chosen, assumptions } = assume(overlap, solution.assignment);
      return { ...witnessOf(set, overlap, chosen), assumptions };
    },
    describePair,
    describeDead: (entrant, cover, certainty) => deadWords(model, entrant, cover, certainty),
    nameOf: ({ file }) => nameOfFile(file),
    placesOf: ({ preset }) => placesOf(preset),
    includesOf: ({ preset }) => groupFilesOf(preset),

    stakesOf: ({ preset }) => preset.events.map(eventKey),
    reachOf: ({ preset }) => [
      preset.filters.map(({ name, include, exclude }) => [
        name,
        ...[include, exclude].map((list) => list.map(({ text }) => text)),
      ]),
      groupFilesOf(preset).map(({ sha256 }) => sha256),
    ],

    withPriority: ({ preset }, priority) => ({ path: preset.file.path, bytes: withPriority(preset, priority) }),
  };
});

function describePair({ certainty, arena, parties }: Verdict<PresetEntrant, EventArena>): Words {
  const [first, second] = parties as [PresetEntrant, PresetEntrant];
  const both = `${nameOfFile(first.file)} and ${nameOfFile(second.file)}`;
  const match = `${certainty === 'certain' ? '' : 'may '}both match on ${nameOfEvent(arena.event)}`;
  return {
    message:
      first.priority === second.priority
        ? `${both} have priority ${first.priority}, and ${match}. ` +
          'The first is likely to play, since it loads first, but DAF does not promise it.'
        : `${both} ${match}. The first outranks the second, with priority ${first.priority} against ${second.priority}.`,
  };
}
