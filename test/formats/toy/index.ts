// A whole format in one folder. A *.banner file holds the name of a colour.
import { listed } from '../../../src/analysis/table.ts';
import { perSet, type ConfigSet } from '../../../src/core/config-set.ts';
import type { Finding } from '../../../src/core/conflicts/finding.ts';
import { Reporter } from '../../../src/core/diagnostics/reporter.ts';
import { defineRules } from '../../../src/core/diagnostics/rule.ts';
import { decodeText } from '../../../src/core/files/text.ts';
import { hasBytes } from '../../../src/core/files/tree.ts';
import type { Format } from '../../../src/core/format.ts';

const RULES = defineRules({
  'toy-digit': { severity: 'error', effect: 'refused', summary: 'A colour has a digit in it.', fix: 'Spell it out.' },
});

const isBanner = (path: string) => path.endsWith('.banner');

export const bannersOf = perSet(({ tree }) =>
  [...tree.files()]
    .filter(hasBytes)
    .filter(({ path }) => isBanner(path))
    .map((file) => ({ file, colour: decodeText(file.bytes).text })),
);

function* sameColours(set: ConfigSet): Iterable<Finding> {
  for (const { file, colour } of bannersOf(set)) {
    const first = bannersOf(set).find((banner) => banner.colour === colour)!.file;
    if (first === file) continue;
    const describe = () => ({ message: `Both are ${colour}.` });
    yield { kind: 'toy-clash', certainty: 'certain', parties: [first, file], describe };
  }
}

export const toy = {
  name: 'toy',
  claims: (path) => (isBanner(path) ? 'bytes' : undefined),
  rules: { Banners: Object.values(RULES) },
  check: (set) => ({
    diagnostics: bannersOf(set).flatMap(({ file, colour }) => {
      const [reporter, start] = [new Reporter(colour), colour.search(/\d/)];
      if (start >= 0) reporter.add(RULES['toy-digit'], { start, end: start + 1 }, 'This is a digit.');
      return reporter.of(file);
    }),
    checked: bannersOf(set).map(({ file }) => file),
  }),
  conflicts: [
    {
      name: 'toy-clash',
      severity: 'warning',
      order: 1000,
      title: 'Banners of one colour',
      label: 'Banners of one colour',
      meaning: 'Two banners cannot be told apart.',
      advice: 'Dye one of them.',
      table: listed(sameColours),
    },
  ],
  questions: () => import('./questions.ts'),
} satisfies Format;
