// What is wrong with conditions once the rest of the source is known.
import { judgeName } from '../../../core/behavior/judge.ts';
import type { BehaviorNames } from '../../../core/behavior/names.ts';
import type { Reporter } from '../../../core/diagnostics/reporter.ts';
import { didYouMean } from '../../../core/diagnostics/suggest.ts';
import { quote } from '../../../core/diagnostics/wording.ts';
import { GRAPH_VARIABLE_TYPES, type Numeric } from '../conditions/arguments.ts';
import { formsIn, type Condition } from '../conditions/condition.ts';
import { resolveForm, type FormContext } from '../conditions/forms.ts';
import type { LinkedCondition, Preset } from '../conditions/link.ts';
import { partsOf, type Test } from '../conditions/tests.ts';
import { wordsOf } from '../conditions/wording.ts';
import { RULES } from '../rules.ts';
import { fixedResultOf, whyFixed } from './fixed-result.ts';

export interface ConditionContext {
  readonly reporter: Reporter;
  readonly forms: FormContext;
  /** `nested`: the conditions are a preset's own. */
  readonly presets: ReadonlyMap<string, Preset> | 'nested' | 'unknown';
  /** Undefined where the conditions may run on something other than a third-person character. */
  readonly names: BehaviorNames | undefined;
}

/** Leaves out those that are disabled, which do nothing. */
export function checkConditions(list: readonly LinkedCondition[], context: ConditionContext): void {
  for (const linked of list) {
    const { condition, children } = linked;
    const name = condition.type?.name;
    if (name === undefined || condition.disabled) continue;
    if (name === 'PRESET') {
      checkPreset(linked, context);
      continue;
    }
    const resolves = checkForms(condition, context);
    checkGraphVariables(condition, context);
    if (resolves && !condition.faulty && name !== 'IsReplacerEnabled') checkVaries(linked, context.reporter);
    checkConditions(children, name === 'TARGET' || name === 'MOUNT' ? { ...context, names: undefined } : context);
  }
}

function checkPreset({ condition, children }: LinkedCondition, { reporter, presets }: ConditionContext): void {
  const { span, args, negated } = condition;
  const name = args.Preset as string;
  const rule = RULES['oar-preset-missing'];
  if (presets === 'unknown') return;
  if (presets === 'nested') {
    reporter.add(
      rule,
      span,
      `One preset cannot use another, so this is always ${negated}.`,
      "Copy that preset's conditions here.",
    );
  } else if (!presets.has(name)) {
    const hint = (): string | undefined => didYouMean(name, presets.keys());
    reporter.add(rule, span, `This mod has no preset ${quote(name)}, so this is always ${negated}.`, hint);
  } else if (children.length === 0) {
    reporter.add(
      RULES['oar-condition-constant'],
      span,
      `The preset ${quote(name)} is empty, so this is always ${!negated}.`,
    );
  }
}

function checkForms(condition: Condition, { reporter, forms }: ConditionContext): boolean {
  let resolves = true;
  for (const { written, records, isGlobal } of formsIn(condition)) {
    const { fault } = resolveForm(written, records, forms);
    if (!fault) continue;
    resolves = false;
    if (condition.faulty) continue;
    const outcome = isGlobal ? 'OAR reads the Global as 0' : `${condition.type!.name} never matches it`;
    reporter.add(
      RULES['oar-form-unresolved'],
      written.span,
      `${fault.clause}, so ${outcome}.`,
      fault.hint ?? HINTS[fault.kind],
    );
  }
  return resolves;
}

const HINTS: Partial<Record<string, string>> = {
  'no-plugin': 'Give the whole name, with .esp, .esm or .esl.',
  'not-loaded': 'Add the plugin to the load order, unless this is support for an optional mod.',
};

/** Whether their check depends on the behaviour files. */
export function readsGraph(conditions: readonly Condition[]): boolean {
  return conditions.some((condition) => graphVariablesOf(condition).length > 0 || readsGraph(condition.children));
}

function graphVariablesOf({ args }: Condition): Extract<Numeric, { kind: 'graphVariable' }>[] {
  return Object.values(args).filter((argument) => typeof argument === 'object' && argument.kind === 'graphVariable');
}

function checkGraphVariables(condition: Condition, { reporter, names }: ConditionContext): void {
  for (const variable of names ? graphVariablesOf(condition) : []) {
    const type = GRAPH_VARIABLE_TYPES[variable.type];
    const fault = judgeName(names!, 'variable', variable.name, type);
    if (!fault || (fault.kind === 'other-type' && fault.known?.type === 0 && type === 1)) continue;
    const rule = RULES[fault.kind === 'unknown' ? 'oar-graph-variable-unknown' : 'oar-graph-variable'];
    const outcome =
      fault.kind === 'other-type'
        ? 'misreads it'
        : `reads it as 0${fault.kind === 'missing' ? '' : ' unless another mod adds it'}`;
    reporter.add(rule, variable.span, `${fault.clause}, so OAR ${outcome}.`, fault.hint, fault.related);
  }
}

function checkVaries(linked: LinkedCondition, reporter: Reporter): void {
  const { condition, test } = linked;
  const rule = RULES['oar-condition-constant'];
  const result = fixedResultOf(linked);
  if (result !== undefined) {
    reporter.add(rule, condition.span, `${quote(wordsOf(condition))} is always ${result}${whyFixed(linked)}.`);
    return;
  }
  const doubt = condition.type!.test && doubtIn(test);
  if (doubt) reporter.add(rule, condition.span, `${doubt} So ${condition.type!.name} probably never matches.`);
}

function doubtIn(test: Test): string | undefined {
  return 'fact' in test ? test.fact.field.doubt : partsOf(test).map(doubtIn).find(Boolean);
}
