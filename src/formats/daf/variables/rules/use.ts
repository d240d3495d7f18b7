import { Reporter } from '../../../../core/diagnostics/reporter.ts';
import type { Diagnostic } from '../../../../core/diagnostics/schemas.ts';
import { didYouMean } from '../../../../core/diagnostics/suggest.ts';
import { quote } from '../../../../core/diagnostics/wording.ts';
import type { GraphType } from '../../../../core/snapshot/schemas.ts';
import { GRAPH_TYPE_NAMES } from '../../snapshot/graph.ts';
import { graphUsesOf, reachable, type Definition } from '../definition.ts';
import { checkDuration } from '../faults.ts';
import type { VariableFile } from '../load.ts';
import { VARIABLE_RULES } from './table.ts';

type DeclaredVariables = readonly { readonly name: string; readonly type: GraphType }[];

export interface VariableFileUse {
  /** The definitions that presets name as durations. Undefined if no preset names the file. */
  readonly durations: Iterable<string> | undefined;
  /** All of the actor's graph variables, where a behaviour is declared. */
  readonly graphVariables?: DeclaredVariables | undefined;
}

const declaredByName = new WeakMap<DeclaredVariables, Map<string, GraphType>>();

/** The rules that depend on how a file is used. */
export function checkUse(file: VariableFile, use: VariableFileUse): Diagnostic[] {
  const reporter = new Reporter(file.lines);
  const durations = new Set(use.durations);
  const used = use.durations ? reachable(file.definitions, durations) : file.definitions;
  // In a refused file, a broken part may be what uses a helper.
  if (!file.refused) {
    noUnusedHelpers(file, new Set(used), reporter);
    possibleDurations(file, durations, reporter);
  }
  if (use.graphVariables) declaredGraphVariables(used, use.graphVariables, reporter);
  return reporter.of(file);
}

function noUnusedHelpers(file: VariableFile, used: ReadonlySet<Definition>, reporter: Reporter): void {
  for (const definition of file.definitions) {
    if (used.has(definition)) continue;
    const message = `No typed definition or duration uses ${quote(definition.name)}, so it has no effect.`;
    reporter.add(VARIABLE_RULES['daf-variables-unused-helper'], definition.span, message);
  }
}

function possibleDurations({ byName, folded }: VariableFile, names: Iterable<string>, reporter: Reporter): void {
  for (const name of names) {
    const definition = byName.get(name);
    const result = definition && folded?.withTarget[definition.index];
    const fault = definition && typeof result === 'number' ? checkDuration(definition, result) : undefined;
    if (!fault) continue;
    const message = `${quote(name)} always fails as a duration, so its animation is skipped. ${fault.message}`;
    reporter.add(VARIABLE_RULES['daf-variables-always-fails'], fault.span, message);
  }
}

/** The Target may be anything, with a behaviour of its own, so only the actor's variables are checked. */
function declaredGraphVariables(used: readonly Definition[], declared: DeclaredVariables, reporter: Reporter): void {
  let types = declaredByName.get(declared);
  if (!types)
    declaredByName.set(declared, (types = new Map(declared.map(({ name, type }) => [name.toLowerCase(), type]))));
  for (const { name, type, on, span } of graphUsesOf(used)) {
    const actual = types.get(name.toLowerCase());
    if (on === 'target' || actual === type) continue;
    if (actual === undefined) {
      const message = `The behaviour has no graph variable ${quote(name)}, so the animation is skipped.`;
      const hint = (): string | undefined =>
        didYouMean(
          name,
          declared.map((variable) => variable.name),
        );
      reporter.add(VARIABLE_RULES['daf-variables-unknown-graph-variable'], span, message, hint);
    } else {
      const message = `${quote(name)} is ${GRAPH_TYPE_NAMES[actual]} in the behaviour, not ${GRAPH_TYPE_NAMES[type]}, so the animation is skipped.`;
      reporter.add(VARIABLE_RULES['daf-variables-wrong-graph-type'], span, message, `Use type ${actual}.`);
    }
  }
}
