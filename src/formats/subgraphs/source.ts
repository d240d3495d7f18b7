import { parseIdentifier } from '../../core/forms/identifier.ts';
import type { RaceVersion } from '../../core/forms/races.ts';
import type { Use } from '../../core/forms/use.ts';
import { racesIn } from '../plugins/decode.ts';
import { checkRaces } from './check.ts';
import { RaceBook } from './race-book.ts';
import { SUBGRAPH_RULES } from './rules/table.ts';
import { perSet } from '../../core/config-set.ts';
import type { Format } from '../../core/format.ts';
import { hasAnimationData } from './game-files.ts';
import { catalogOf } from '../plugins/source.ts';
import { START_OF_FILE } from '../plugins/index.ts';

/** The Fallout 4 races of the plugins at hand. */
export const raceBookOf = perSet((set) => new RaceBook(catalogOf(set).plugins.flatMap(racesIn)));

export const subgraphFormat: Format = {
  title: 'Fallout 4 subgraphs',
  rules: Object.values(SUBGRAPH_RULES),
  check(set) {
    const found = checkRaces({
      book: raceBookOf(set),
      catalog: catalogOf(set),
      hasAnimationData: (plugin) => hasAnimationData(set, plugin),
    });
    return [...found].flatMap(([plugin, reporter]) => reporter.of(set.tree.get(plugin!)!));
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
};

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
