import { narrowest } from '../../../../analysis/solver/contest.ts';
import { findWorld } from '../../../../analysis/solver/search.ts';
import { decodeText } from '../../../../core/files/text.ts';
import { shadowsOf } from './dead.ts';
import type { PresetModel, PresetRule } from './model.ts';

/** How many presets one fix may move. */
export const MAX_FIX_FILES = 20;

const [LOWEST_PRIORITY, HIGHEST_PRIORITY] = [-(2 ** 31), 2 ** 31 - 1];

/** New priorities. */
export type Plan = ReadonlyMap<PresetRule, number>;

/** Ways to let `winner` beat the preset that it ties with or, with none given, those that cover it. Smallest first. */
export function plansFor(model: PresetModel, winner: PresetRule, loser: PresetRule | undefined): Plan[] {
  const moves: [PresetRule, number][] = loser
    ? [
        [winner, winner.priority - 1],
        [loser, loser.priority + 1],
      ]
    : [[winner, revivingPriority(winner)]];
  const alone = moves.map((move): Plan => new Map([move]));
  const withRoom = moves.map(([rule, priority]) => makingRoom(model, rule, priority));
  return [...alone, ...withRoom.filter(({ size }) => size > 1 && size <= MAX_FIX_FILES)].filter((plan) =>
    [...plan.values()].every((priority) => priority >= LOWEST_PRIORITY && priority <= HIGHEST_PRIORITY),
  );
}

/** Just ahead of the presets that cover it, and of any that would then cover it in their place. */
function revivingPriority(rule: PresetRule): number {
  let priority = rule.priority;
  for (let rivals = shadowsOf(rule); rivals.length > 0;) {
    priority = rivals.reduce((best, rival) => Math.min(best, rival.priority), priority) - 1;
    const answers = [...rule.scenes.keys()].map(({ contest }) => findWorld(contest, { tests: rule.tests, priority }));
    if (answers.some(({ status }) => status !== 'none')) break;
    rivals = answers.flatMap((answer) => (answer.status === 'none' ? [...answer.rivals] : []));
  }
  return priority;
}

/** Also moves on, by one, each preset that the move would tie with, so that it keeps its place in the order. */
function makingRoom({ rules }: PresetModel, moved: PresetRule, priority: number): Plan {
  const step = Math.sign(priority - moved.priority);
  const plan = new Map([[moved, priority]]);
  for (const [rule, target] of plan) {
    const holder = rules.find((other) => other.priority === target);
    if (!holder) continue;
    for (const { contest } of rule.scenes.keys()) {
      for (const other of narrowest(contest.neighbourhoods(rule), holder.rank, holder.weakerFrom)) {
        const together = { tests: [...rule.tests, ...other.tests], priority: -Infinity };
        if (!plan.has(other) && findWorld(contest, together).status !== 'none') plan.set(other, target + step);
        if (plan.size > MAX_FIX_FILES) return plan;
      }
    }
  }
  return plan;
}

/** The preset's own bytes, with nothing changed but its priority. */
export function withPriority({ preset: { file, span, prioritySpan } }: PresetRule, priority: number): Uint8Array {
  const bytes = file.bytes!;
  const { text, encoding, byteOrderMark } = decodeText(bytes);
  const byteAt = (offset: number): number =>
    (byteOrderMark ? 3 : 0) + (encoding === 'utf-8' ? Buffer.byteLength(text.slice(0, offset)) : offset);
  const { start, end } = prioritySpan ?? { start: span.start + 1, end: span.start + 1 };
  const indent = /^[ \t\r\n]*/.exec(text.slice(start))![0];
  const written = prioritySpan ? String(priority) : `${indent}"priority": ${priority},`;
  return Buffer.concat([bytes.subarray(0, byteAt(start)), Buffer.from(written), bytes.subarray(byteAt(end))]);
}
