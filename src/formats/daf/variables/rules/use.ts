import { judgeName } from '../../../../core/behavior/judge.ts';
import type { BehaviorNames } from '../../../../core/behavior/names.ts';
import { Reporter } from '../../../../core/diagnostics/reporter.ts';
import type { Diagnostic } from '../../../../core/diagnostics/schemas.ts';
import { quote } from '../../../../core/diagnostics/wording.ts';
import { Suggestions } from '../../suggestions.ts';
import { graphUsesOf, reachable, type Definition } from '../definition.ts';
import { checkDuration } from '../faults.ts';
import type { VariableFile } from '../load.ts';
import { VARIABLE_RULES } from './table.ts';

export interface VariableFileUse {
  /** The definitions that presets name as durations. Undefined if no preset names the file. */
  readonly durations: Iterable<string> | undefined;
  readonly names: BehaviorNames;
  readonly suggestions: Suggestions;
}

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
  knownGraphVariables(used, use, reporter);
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
function knownGraphVariables(
  used: readonly Definition[],
  { names, suggestions }: VariableFileUse,
  reporter: Reporter,
): void {
  for (const { name, type, on, span } of graphUsesOf(used)) {
    const fault = on === 'actor' ? judgeName(names, 'variable', name, type) : undefined;
    if (!fault) continue;
    const { kind, clause, known, related } = fault;
    const skipped = `${clause}, so the animation is skipped.`;
    if (kind === 'other-type') {
      const hint = known!.type === null ? 'DAF cannot use this variable.' : `Use type ${known!.type}.`;
      reporter.add(VARIABLE_RULES['daf-variables-wrong-graph-type'], span, skipped, hint, related);
    } else if (kind === 'missing') {
      const hint = (): string | undefined => suggestions.forName(fault, names.list('variable')!);
      reporter.add(VARIABLE_RULES['daf-variables-unknown-graph-variable'], span, skipped, hint, related);
    } else if (kind === 'near-miss') {
      const message = `${clause}. Unless another mod adds it, the animation is skipped.`;
      reporter.add(VARIABLE_RULES['daf-variables-misspelt-graph-variable'], span, message, fault.hint, related);
    } else if (names.hasFiles) {
      reporter.add(VARIABLE_RULES['daf-variables-foreign-graph-variable'], span, `${clause}. Another mod must add it.`);
    }
  }
}
