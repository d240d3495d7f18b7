import { headlineOf } from '../analysis/group-words.ts';
import type { Conflict, Party } from '../analysis/schemas.ts';
import { SEVERITY_COLOURS } from './frames.ts';
import { styled, type Line } from './terminal.ts';

const SHOWN_MEMBERS = 10;

export function conflictLines(conflict: Conflict): Line[] {
  const { id, kind, severity, certainty, message, parties, shadowedBy = [], example, assumptions, fix } = conflict;
  const note = (label: string, text: string): Line => [
    styled('  = ', 'blue', 'bold'),
    styled(label, 'bold'),
    `: ${text}`,
  ];
  const winners = fix?.winners ?? [];
  const members = conflict.group?.members;
  // The first finding's parties lead those of its group, so the numbers hold for --winner.
  const shown = members ? members.parties.slice(0, SHOWN_MEMBERS) : parties;
  const unlisted = members ? members.partyCount - shown.length : 0;
  return [
    [
      styled(`${severity}[${kind}]`, SEVERITY_COLOURS[severity], 'bold'),
      certainty === 'certain' ? '' : ` (${certainty})`,
      styled(`: ${headlineOf(conflict) ?? message}`, 'bold'),
    ],
    ...shown.map((party, index): Line => [styled(`  ${index + 1} `, 'blue', 'bold'), nameOf(party)]),
    ...(unlisted > 0 ? [`  and ${unlisted} more, which --json lists`] : []),
    ...(members ? [note('the first', message)] : []),
    ...shadowedBy.map((party) => note('covered by', nameOf(party))),
    ...(example ? [note('example', example)] : []),
    ...assumptions.map((assumption) => note('assumes', assumption)),
    ...(fix ? [note('help', fix.advice)] : []),
    ...winners.map(({ path }) => {
      if (winners.length === 1) return note('to fix it, add', `--fix ${id}`);
      const number = parties.findIndex((party) => party.path === path) + 1;
      return note(`to let ${number} play, add`, `--fix ${id} --winner ${number}`);
    }),
    '',
  ];
}

export function nameOf({ mod, path }: Party): string {
  return `${mod}: ${path}`;
}
