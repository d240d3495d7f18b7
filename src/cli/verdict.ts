import type { Validation } from '../core/check/schemas.ts';
import { checkedCountOf, describeCoverage, describeIgnored } from '../core/check/wording.ts';
import { hasErrors } from '../core/diagnostics/reporter.ts';
import { listOf } from '../core/diagnostics/wording.ts';
import { tallyOf } from './frames.ts';
import { styled, type Line } from './terminal.ts';

const MAX_NAMED_FILES = 5;

/** What was checked and found. It says "no problems" only if nothing was left out. */
export function verdictOf({ diagnostics, coverage, ignored }: Omit<Validation, 'valid'>): Line[] {
  const unchecked = coverage.unchecked.map(({ path, origin }) => origin ?? path);
  const anyChecked = checkedCountOf(coverage) > 0;
  const whole = anyChecked && unchecked.length === 0;
  const tally = tallyOf(diagnostics);
  const colour = hasErrors(diagnostics) ? 'red' : whole ? 'green' : 'yellow';
  const found = tally || (anyChecked ? 'nothing wrong in what was checked' : '');
  return [
    ...(unchecked.length > 0 ? [`Not checked: ${listOf(unchecked, 'and', MAX_NAMED_FILES)}.`] : []),
    ...(ignored > 0 ? [`${describeIgnored(ignored)}.`] : []),
    whole
      ? [`${describeCoverage(coverage)}: `, styled(`${tally || 'no problems'}.`, colour, 'bold')]
      : [`${describeCoverage(coverage)}.`, styled(found && ` Found ${found}.`, colour, 'bold')],
  ];
}
