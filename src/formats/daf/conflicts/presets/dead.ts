import type { Words } from '../../../../analysis/competitions/referee.ts';
import { Arena } from '../../../../analysis/solver/arena.ts';
import type { Assignment } from '../../../../analysis/solver/assignment.ts';
import type { Atom } from '../../../../analysis/solver/formula.ts';
import { solve } from '../../../../analysis/solver/search.ts';
import { nameOfFile } from '../../../../core/conflicts/file-name.ts';
import type { Certainty } from '../../../../core/conflicts/finding.ts';
import { listOf, quote } from '../../../../core/diagnostics/wording.ts';
import { PLAYER } from '../../../../core/forms/identifier.ts';
import { FAMILIES, formOf, formulaOf, isPlayer, isPlayerRef, mayBeSame } from './atoms.ts';
import { FORM } from './event-parts.ts';
import type { EventArena, PresetEntrant, PresetModel } from './model.ts';
import { nameOfAtom, nameOfEvent, PLAYER_REF_ASSUMPTION } from './wording.ts';

const NAMED_FAMILIES = [FAMILIES.forms, FAMILIES.actors, FAMILIES.locations];

/** It could play after all if an EditorID and a FormID, which no plugin links, were one form. */
export function aliasAssumptions({ atoms, competition }: PresetModel, entrant: PresetEntrant): string[] {
  if (!NAMED_FAMILIES.some((family) => atoms.uses(family, 'editor-id') && atoms.uses(family, 'form-id'))) return [];
  for (const arena of competition.arenasOf(entrant)) {
    const solution = solve(arena, { condition: entrant.condition, tier: entrant.tier, together: mayBeSame });
    if (solution.status === 'found') return aliasesIn(solution.assignment);
    if (solution.status === 'undecided')
      return ['No EditorID in these presets names the same form as a FormID in them.'];
  }
  return [];
}

function aliasesIn(assignment: Assignment): string[] {
  return NAMED_FAMILIES.map((family) =>
    assignment.of(family).toSorted((a, b) => formOf(a).naming.localeCompare(formOf(b).naming)),
  )
    .filter((names): names is [Atom, Atom] => names.length === 2)
    .map(([one, other]) =>
      isPlayerRef(one) ? PLAYER_REF_ASSUMPTION : `${nameOfAtom(one)} is not the same form as ${nameOfAtom(other)}.`,
    );
}

export function deadWords(
  { competition }: PresetModel,
  entrant: PresetEntrant,
  shadows: readonly PresetEntrant[],
  certainty: Certainty,
): Words {
  const name = nameOfFile(entrant.preset.file);
  if (certainty === 'undecided') {
    return {
      message: `${name} may never play. The solver reached its budget before it found a case where it does.`,
      advice: 'Simulate an event on which it should play, and see which preset wins.',
    };
  }
  const verdict = `${name} ${certainty === 'certain' ? 'can' : 'may'} never play`;
  if (shadows.length === 0) {
    return (
      playerRefWords(entrant, verdict, certainty) ?? {
        message: `${verdict}: ${whyNever(entrant, competition.arenasOf(entrant))}.`,
        advice: 'Correct its filters or its events.',
      }
    );
  }
  const stronger = listOf(
    shadows.map(({ preset }) => `${nameOfFile(preset.file)} with priority ${preset.priority}`),
    'or',
    4,
  );
  return {
    message: `${verdict}. It has priority ${entrant.priority}, and wherever it matches, so does ${stronger}.`,
  };
}

function playerRefWords({ tests, preset }: PresetEntrant, verdict: string, certainty: Certainty): Words | undefined {
  const actors = tests.find(({ family }) => family === FAMILIES.actors)?.anyOf ?? [];
  const playerRef = [...actors].some(isPlayer) ? undefined : [...actors].find(isPlayerRef);
  if (!playerRef || !preset.events.every(({ playerOnly }) => playerOnly)) return undefined;
  const events = listOf(preset.events.map(nameOfEvent), 'or', 3);
  return {
    message:
      `${verdict}: the actor on ${events} is always the player, whom its actors filter names only as ${quote(playerRef.text)}. ` +
      'No plugin links that EditorID to the player, so it counts as another actor. ' +
      (certainty === 'certain'
        ? 'It would not play if it counted as the player, either.'
        : 'If the game finds the player by that name, the preset works.'),
    advice: `Write ${quote(PLAYER.text)} in its place${certainty === 'certain' ? ', and check again' : ', which always names the player'}.`,
  };
}

function whyNever({ tests, preset }: PresetEntrant, arenas: readonly EventArena[]): string {
  const events = listOf(preset.events.map(nameOfEvent), 'or', 3);
  const empty = tests.find(({ anyOf, noneOf }) => anyOf.size > 0 && [...anyOf].every((atom) => noneOf.has(atom)));
  if (empty) return `its ${empty.family.name} filter excludes all that it includes`;
  if (arenas.length === 0) {
    const { family } = tests.find(({ family, anyOf }) => anyOf.size > 0 && FORM.families.includes(family))!;
    return `its ${family.name} filter needs a form, and there is none on ${events}`;
  }
  const hopeless = tests.find((test) =>
    arenas.every(
      ({ setting }) => solve(new Arena(setting, []), { condition: formulaOf([test]), tier: 0 }).status === 'none',
    ),
  );
  if (hopeless?.family === FAMILIES.actors && preset.events.every(({ playerOnly }) => playerOnly)) {
    return `its actors filter leaves out the player, who is always the actor on ${events}`;
  }
  if (hopeless?.family === FAMILIES.forms) return 'its forms filter names only references, and DAF tests base records';
  return hopeless?.family === FAMILIES.form_types
    ? `no form on ${events} has a type that its form_types filter allows`
    : `its filters cannot all pass on ${events}`;
}
