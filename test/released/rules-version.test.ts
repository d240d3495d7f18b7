import { describe, expect, it } from 'vitest';
import { changedExamples, findInExamples, refusalOf } from './support/example-findings.ts';
import { readRecord } from './support/record.ts';

it('finds in the examples what was recorded under this RULES_VERSION', async () => {
  const [recorded, today] = [readRecord('example-findings.json'), await findInExamples()];
  expect(today.rulesVersion, 'RULES_VERSION changed. Run: npm run generate').toBe(recorded.rulesVersion);
  const changed = changedExamples(recorded, today);
  const findingsIn = ({ examples }) => Object.fromEntries(changed.map((name) => [name, examples[name].findings]));
  const advice = refusalOf(today) ?? 'If this is meant, run: npm run generate';
  expect(findingsIn(today), advice).toEqual(findingsIn(recorded));
});

describe('rewriting the record', () => {
  const recorded = { rulesVersion: 2, examples: { a: { digest: 'one', findings: ['old'] } } };
  const refusal = (rulesVersion, name, digest) =>
    refusalOf({ rulesVersion, examples: { [name]: { digest, findings: ['new'] } } }, recorded, 2);

  it('is refused for other findings in the same files, under the released version', () => {
    expect(refusal(2, 'a', 'one')).toContain('Raise RULES_VERSION above 2');
  });

  it('is allowed for a raised version, a changed example and a new one', () => {
    expect([refusal(3, 'a', 'one'), refusal(2, 'a', 'two'), refusal(2, 'b', 'one')]).toEqual([
      undefined,
      undefined,
      undefined,
    ]);
  });
});
