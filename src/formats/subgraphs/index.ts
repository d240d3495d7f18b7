import { START_OF_FILE } from '../../core/diagnostics/positions.ts';
import type { Format } from '../../core/format.ts';
import { parseIdentifier } from '../../core/forms/identifier.ts';
import type { RaceVersion } from '../../core/forms/races.ts';
import type { Use } from '../../core/forms/use.ts';
import { pluginCatalogOf } from '../plugins/provides.ts';
import { checkRaces } from './check.ts';
import { SUBGRAPH_CONFLICTS } from './conflicts/kinds.ts';
import { hasAnimationData } from './game-files.ts';
import { SUBGRAPH_RULES } from './rules/table.ts';
import { raceBookOf } from './source.ts';

export const subgraphs = {
  name: 'subgraphs',
  // They lie in plugins.
  claims: (path) => (/\.hkx$/i.test(path) ? 'path' : undefined),
  rules: { 'Fallout 4 subgraphs': Object.values(SUBGRAPH_RULES) },
  check(set) {
    const found = checkRaces({
      book: raceBookOf(set),
      catalog: pluginCatalogOf(set),
      hasAnimationData: (plugin) => hasAnimationData(set, plugin),
    });
    return {
      diagnostics: [...found].flatMap(([plugin, reporter]) => reporter.of(set.tree.get(plugin!)!)),
      checked: [],
    };
  },
  *uses(set): Iterable<Use> {
    const seen = new Set<string>();
    for (const record of raceBookOf(set).records) {
      for (const [role, text] of formsNamedBy(record)) {
        const use = `${record.plugin}/${role}/${text}`;
        if (seen.has(use)) continue;
        seen.add(use);
        const { key } = parseIdentifier(text);
        yield { kind: 'form', key, text, role, mod: record.mod, path: record.plugin!, ...START_OF_FILE };
      }
    }
  },
  conflicts: SUBGRAPH_CONFLICTS,
  questions: () => import('./questions.ts'),
} satisfies Format;

function* formsNamedBy(record: RaceVersion): Iterable<[role: string, form: string]> {
  if (record.overrides) yield ['race override', record.id];
  if (record.deleted) return;
  if (record.template) yield ['template race', record.template];
  if (record.addsTo) yield ['race added to', record.addsTo];
  for (const { actorKeywords, targetKeywords } of record.entries) {
    for (const keyword of actorKeywords) yield ['subgraph actor keyword', keyword];
    for (const keyword of targetKeywords) yield ['subgraph target keyword', keyword];
  }
}
