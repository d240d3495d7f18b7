import { WHOLE_FILE } from '../../core/diagnostics/positions.ts';
import { Reporter } from '../../core/diagnostics/reporter.ts';
import { isImpliedPlugin } from '../../core/forms/load-order.ts';
import { addsToMasters } from './rules/adds-to-masters.ts';
import type { RuleContext } from './rules/context.ts';
import { firstPersonIsPlayable } from './rules/first-person-is-playable.ts';
import { fitsTemplate } from './rules/fits-template.ts';
import { formsExist } from './rules/forms-exist.ts';
import { knownBehaviors } from './rules/known-behaviors.ts';
import { noCircles } from './rules/no-circles.ts';
import { shipsAnimationData } from './rules/ships-animation-data.ts';
import { SUBGRAPH_RULES } from './rules/table.ts';
import { uniqueEntries } from './rules/unique-entries.ts';

const CHECKS = [
  formsExist,
  noCircles,
  addsToMasters,
  uniqueEntries,
  firstPersonIsPlayable,
  fitsTemplate,
  knownBehaviors,
  shipsAnimationData,
];

/** What the rules find, by plugin. A draft's findings are under null. */
export function checkRaces(given: Omit<RuleContext, 'report'>): Map<string | null, Reporter> {
  const found = new Map<string | null, Reporter>();
  const report: RuleContext['report'] = ({ plugin }, code, message, hint) => {
    const rule = SUBGRAPH_RULES[code];
    // Advice to modders does not bind the game's own files.
    if (rule.severity !== 'error' && plugin !== null && isImpliedPlugin(plugin)) return;
    const reporter = found.get(plugin) ?? new Reporter();
    found.set(plugin, reporter);
    reporter.add(rule, WHOLE_FILE, message, hint);
  };
  for (const check of CHECKS) check({ ...given, report });
  return found;
}
