import type { Conflict, Party } from '../analysis/schemas.ts';
import { SEVERITY_COLOURS } from './frames.ts';
import { styled, type Line } from './terminal.ts';

export function conflictLines(conflict: Conflict): Line[] {
  const { id, kind, severity, certainty, message, parties, shadowedBy = [], example, assumptions, fix } = conflict;
  const note = (label: string, text: string): Line => [
    styled('  = ', 'blue', 'bold'),
    styled(label, 'bold'),
    `: ${text}`,
  ];
  const winners = fix?.winners ?? [];
  return [
    [
      styled(`${severity}[${kind}]`, SEVERITY_COLOURS[severity], 'bold'),
      certainty === 'certain' ? '' : ` (${certainty})`,
      styled(`: ${message}`, 'bold'),
    ],
    ...parties.map((party, index): Line => [styled(`  ${index + 1} `, 'blue', 'bold'), nameOf(party)]),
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
