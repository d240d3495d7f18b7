import type { Reporter } from '../../../../core/diagnostics/reporter.ts';
import { quote } from '../../../../core/diagnostics/wording.ts';
import { GRAPH_TYPE_NAMES } from '../../snapshot/graph.ts';
import type { GraphUse } from '../definition.ts';
import { VARIABLE_RULES } from './table.ts';

/** Graph variable names ignore case, and each variable has one type. The Target's graph is another graph. */
export function consistentGraphVariables(uses: readonly GraphUse[], reporter: Reporter): void {
  const firstUses = new Map<string, GraphUse>();
  const firstWrites = new Map<string, GraphUse>();
  const lineOf = (use: GraphUse): number => reporter.lines.rangeOf(use.span).line;
  for (const use of uses) {
    const key = `${use.on} ${use.name.toLowerCase()}`;
    const first = firstUses.get(key) ?? use;
    const written = firstWrites.get(key);
    firstUses.set(key, first);
    if (use.access === 'write' && !written) firstWrites.set(key, use);
    if (first.type !== use.type) {
      const message =
        `${quote(use.name)} is ${GRAPH_TYPE_NAMES[use.type]} here, but ${GRAPH_TYPE_NAMES[first.type]} on line ` +
        `${lineOf(first)}. One of the two fails, and the animation is skipped.`;
      reporter.add(VARIABLE_RULES['daf-variables-mixed-graph-types'], use.span, message);
    } else if (use.access === 'write' && written && written.name !== use.name) {
      const message = `${quote(use.name)} overwrites ${quote(written.name)} of line ${lineOf(written)}, since graph variable names ignore case.`;
      reporter.add(VARIABLE_RULES['daf-variables-written-twice'], use.span, message);
    }
  }
}
