import type { ReactNode } from 'react';
import type { LineExplanation, VerdictWord } from '../../../src/formats/distributors/schemas.ts';
import { Badge, type Tone } from '../ui/tone.tsx';

export const TONES: Record<VerdictWord, Tone> = { yes: 'good', no: 'plain', undecided: 'warning' };
const RESULTS: Record<VerdictWord, [Tone, string]> = {
  yes: ['good', 'passes'],
  no: ['error', 'fails'],
  undecided: ['warning', 'undecided'],
};

/** Each test of one line on one record. */
export function Tests({ explanation }: { explanation: LineExplanation }): ReactNode {
  return (
    <ul className="stack tight">
      {explanation.tests.map(({ field, verdict, reason }, index) => (
        <li key={index} className="row nowrap">
          <Badge tone={RESULTS[verdict][0]}>{RESULTS[verdict][1]}</Badge>
          <span className="grow">
            <span className="muted">{field}:</span> {reason}
          </span>
        </li>
      ))}
    </ul>
  );
}
