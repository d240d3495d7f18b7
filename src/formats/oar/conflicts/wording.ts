import type { Verdict, Words } from '../../../analysis/competitions/referee.ts';
import { all } from '../../../analysis/solver/formula.ts';
import type { Certainty, LabelledPlace } from '../../../core/conflicts/finding.ts';
import { LineIndex } from '../../../core/diagnostics/positions.ts';
import { countOf, listOf, quote } from '../../../core/diagnostics/wording.ts';
import { decodeText } from '../../../core/files/text.ts';
import type { LinkedCondition } from '../conditions/link.ts';
import { wordsOf } from '../conditions/wording.ts';
import { nameOf } from '../layout.ts';
import type { Submod, SubmodPlace } from '../model.ts';
import { Formulas, neverHolds } from './formulas.ts';
import type { AnimationArena, SubmodEntrant, SubmodModel } from './model.ts';

const LEFT_TO_CHANCE = 'Which one plays can change each time the game starts.';

/** For a message: `"Swords/Idle" (my-mod)`, by its two last folders. */
export function nameOfSubmod({ folder, mod }: SubmodPlace): string {
  const name = quote(folder.split('/').slice(-2).join('/'));
  // DAR mods repeat each folder's number for first person.
  const notes = [...(mod === null ? [] : [mod]), ...(/\/_1stperson\//i.test(folder) ? ['first person'] : [])];
  return notes.length > 0 ? `${name} (${notes.join(', ')})` : name;
}

export function pairWords(
  { competition }: SubmodModel,
  { parties, certainty, arena }: Verdict<SubmodEntrant, AnimationArena>,
): Words {
  const [first, second] = parties as [SubmodEntrant, SubmodEntrant];
  const found = [...competition.overlapsOf(parties)].filter(({ solution }) => solution.status === 'found');
  const animations = [...new Set(found.flatMap(({ arena }) => arena.animations))].sort();
  const both = `${nameOfSubmod(first.submod)} and ${nameOfSubmod(second.submod)}`;
  const pass = `${certainty === 'certain' ? 'can' : 'may'} both pass on ${andMore(arena.animations[0]!, animations)}`;
  const message =
    first.priority === second.priority
      ? `${both} have priority ${first.priority}, and ${pass}. ${LEFT_TO_CHANCE}`
      : `${both} ${pass}. The first outranks the second, with priority ${first.priority} against ${second.priority}.`;
  return { message, animations };
}

export function tieWords([first, second]: readonly [SubmodEntrant, SubmodEntrant], certainty: Certainty): string {
  const shared = [...first.submod.replacements.keys()].filter((path) => second.submod.replacements.has(path)).sort();
  const both = `${nameOfSubmod(first.submod)} and ${nameOfSubmod(second.submod)}`;
  const pass = `${certainty === 'certain' ? 'can' : 'may'} pass together`;
  return `${both} have priority ${first.priority}, share ${andMore(shared[0]!, shared)}, and ${pass}. ${LEFT_TO_CHANCE}`;
}

function andMore(animation: string, { length }: readonly string[]): string {
  return `${nameOf(animation)}${length > 1 ? ` and ${countOf(length - 1, 'more animation')}` : ''}`;
}

export function deadWords(
  model: SubmodModel,
  entrant: SubmodEntrant,
  cover: readonly SubmodEntrant[],
  certainty: Certainty,
): Words {
  const { submod, priority } = entrant;
  const name = nameOfSubmod(submod);
  const animations = [...submod.replacements.keys()].sort();
  if (certainty === 'undecided') {
    const message = `${name} may never play. The solver reached its budget before it found a case where it does.`;
    return { message, animations, advice: 'Resolve one of its animations with facts for which it should play.' };
  }
  if (cover.length === 0) {
    const switchedOff = model.competition.arenasOf(entrant).length === 0;
    return {
      message: `${name} can never play: ${switchedOff ? 'its settings disable every one of its files' : whyNever(submod)}.`,
      animations,
      advice: switchedOff
        ? 'Enable one of its files, or disable the submod.'
        : 'Correct its conditions. If it is for a mod that you do not use, you can leave it.',
    };
  }
  const stronger = listOf(
    cover.map((rival) => `${nameOfSubmod(rival.submod)} with priority ${rival.priority}`),
    'or',
    4,
  );
  const files = animations.length === 1 ? nameOf(animations[0]!) : `each of its ${animations.length} animations`;
  return {
    message: `${name} can never play. It has priority ${priority}, and on ${files}, wherever it passes, so does ${stronger}.`,
    animations,
  };
}

/** Names conditions that cannot pass together, and none that could be left out. */
function whyNever({ conditions }: Submod): string {
  // The pack's own formulas lack the tests that a constant has folded away.
  const formulas = new Formulas(
    [],
    conditions.map(({ test }) => test),
  );
  const budget = { steps: 200_000 };
  const clash = (some: readonly LinkedCondition[]): boolean =>
    neverHolds(all(some.map(({ test }) => formulas.of(test))), budget);
  if (!clash(conditions)) return 'its conditions cannot pass in the behaviour project for which its files are enabled';
  let needed = conditions;
  for (const condition of conditions.toReversed()) {
    if ((budget.steps -= needed.length) < 0) break;
    const rest = needed.filter((other) => other !== condition);
    if (clash(rest)) needed = rest;
  }
  const names = listOf(
    needed.map(({ condition }) => `${wordsOf(condition)} (line ${condition.line})`),
    'and',
    4,
  );
  return needed.length === 1 ? `${names} never passes in this pack` : `${names} cannot pass together`;
}

/** What decides where a submod passes and whom it beats. */
export function placesOf({ file, mod, path, priority, prioritySpan, conditions }: Submod): LabelledPlace[] {
  if (!file) return [];
  const lines = new LineIndex(decodeText(file.bytes).text);
  const spans = [
    ...(prioritySpan ? [{ span: prioritySpan, label: `priority ${priority}` }] : []),
    ...conditions.flatMap(({ condition }) =>
      condition.disabled ? [] : { span: condition.span, label: wordsOf(condition) },
    ),
  ];
  return spans.map(({ span, label }) => ({ mod, path, ...lines.rangeOf(span), label }));
}
