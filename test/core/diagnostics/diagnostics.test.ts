import { describe, expect, it } from 'vitest';
import { LineIndex } from '../../../src/core/diagnostics/positions.ts';
import { MAX_DIAGNOSTICS_PER_RULE, Reporter } from '../../../src/core/diagnostics/reporter.ts';
import { defineRules } from '../../../src/core/diagnostics/rule.ts';
import { closest } from '../../../src/core/diagnostics/suggest.ts';
import { listOf, quote } from '../../../src/core/diagnostics/wording.ts';

const rules = defineRules({ bad: { severity: 'error', effect: 'refused', summary: 'Bad.', fix: 'Mend it.' } });

describe('positions', () => {
  it.each(['\n', '\r\n', '\r'])('counts %j as one line break', (lineBreak) => {
    const text = `a${lineBreak}${lineBreak}  bc`;
    const range = new LineIndex(text).rangeOf({ start: text.indexOf('b'), end: text.length });
    expect(range).toEqual({ line: 3, column: 3, endLine: 3, endColumn: 5 });
  });

  it('counts columns in UTF-16 units, as editors do', () => {
    expect(new LineIndex('🐉x').rangeOf({ start: 2, end: 3 }).column).toBe(3);
  });
});

describe('findings', () => {
  it("fall back on the rule's fix", () => {
    const reporter = new Reporter('ab');
    reporter.add(rules.bad, { start: 1, end: 2 }, 'No.');
    expect(reporter.refused).toBe(true);
    expect(reporter.of({ path: 'a.json', mod: 'm' })).toEqual([
      {
        severity: 'error',
        code: 'bad',
        message: 'No.',
        path: 'a.json',
        line: 1,
        column: 2,
        endLine: 1,
        endColumn: 3,
        effect: 'refused',
        hint: 'Mend it.',
        mod: 'm',
      },
    ]);
  });

  it('are only counted past the cap', () => {
    const reporter = new Reporter('');
    for (let count = 0; count < MAX_DIAGNOSTICS_PER_RULE + 7; count++)
      reporter.add(rules.bad, { start: 0, end: 0 }, 'No.');
    const diagnostics = reporter.of({ path: 'a.json' });
    expect(diagnostics).toHaveLength(MAX_DIAGNOSTICS_PER_RULE);
    expect(diagnostics.at(-1).message).toBe('No. The file has 7 more like this.');
  });
});

describe('wording', () => {
  it.each([
    ['keyword', 'keywords'],
    ['tpye', 'type'],
    ['TYPE', 'type'],
    ['type', undefined],
    ['banana', undefined],
  ])('suggests for %s: %s', (written, expected) => {
    expect(closest(written, ['type', 'keywords', 'value'])).toBe(expected);
  });

  it("escapes and shortens users' text", () => {
    expect(quote('a\u001b"')).toBe('"a\\u001b\\""');
    expect(quote('x'.repeat(500))).toHaveLength(83);
  });

  it('shortens long lists', () => {
    expect(listOf(['a', 'b', 'c', 'd'], 'and', 2)).toBe('a, b and 2 more');
  });
});
