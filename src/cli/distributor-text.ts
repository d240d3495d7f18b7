import type { LineExplanation, Receiver, VerdictWord } from '../formats/distributors/schemas.ts';
import { styled, type Line, type Piece } from './terminal.ts';

const COLOURS = { yes: 'green', no: 'red', undecided: 'yellow' } as const;
/** Real lines run to thousands of characters. */
const SHOWN_LENGTH = 160;

export function verdictOf(verdict: VerdictWord, width = 0): Piece {
  return styled(verdict.padEnd(width), COLOURS[verdict], 'bold');
}

export function nameOfRecord({ id, editorId, name }: Receiver): string {
  return [editorId, name && `"${name}"`, editorId ? `(${id})` : id].filter(Boolean).join(' ');
}

export function explanationLines({ path, line, text, tests }: LineExplanation): Line[] {
  return [
    [styled(`${path}:${line}`, 'bold'), ` ${text.length > SHOWN_LENGTH ? `${text.slice(0, SHOWN_LENGTH)}…` : text}`],
    ...tests.map(({ field, verdict, reason }): Line => ['  ', verdictOf(verdict, 9), ` ${field}: ${reason}`]),
  ];
}
