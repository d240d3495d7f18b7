import { judgeName, placesDefining } from '../../../../core/behavior/judge.ts';
import type { BehaviorNames } from '../../../../core/behavior/names.ts';
import type { Reporter } from '../../../../core/diagnostics/reporter.ts';
import { quote } from '../../../../core/diagnostics/wording.ts';
import type { JsonString } from '../../../../core/json/nodes.ts';
import type { Suggestions } from '../../suggestions.ts';
import { idleOf } from '../link-steps.ts';
import { PRESET_RULES } from '../rule-table.ts';

/** An animation must be an event that the behaviour has, and one that can play something. */
export function checkAnimation(
  animation: JsonString,
  names: BehaviorNames,
  suggestions: Suggestions,
  reporter: Reporter,
): void {
  const { value: name } = animation;
  if (idleOf(name)) return;
  const known = names.list('event')?.get(name.toLowerCase());
  const fault = judgeName(names, 'event', name);
  if (known) {
    if (known.builtIn || known.definedBy.length === 0 || known.definedBy.some(({ by }) => by !== 'injector')) return;
    const message = `Only Behavior Data Injector adds ${quote(name)}. Such an event leads to no animation, so nothing plays.`;
    reporter.add(PRESET_RULES['daf-preset-injected-animation'], animation, message, undefined, placesDefining(known));
  } else if (name.trim() === '') {
    reporter.add(
      PRESET_RULES['daf-preset-empty-animation'],
      animation,
      'This animation has no name, so nothing plays.',
    );
  } else if (fault?.kind === 'missing') {
    const hint = (): string | undefined => suggestions.forName(fault, names.list('event')!);
    reporter.add(
      PRESET_RULES['daf-preset-unknown-animation'],
      animation,
      `${fault.clause}, so nothing plays.`,
      hint,
      fault.related,
    );
  } else if (name !== name.trim()) {
    const message = `${quote(name)} starts or ends with a blank, which counts as part of the name.`;
    reporter.add(PRESET_RULES['daf-preset-empty-animation'], animation, message, `Write ${quote(name.trim())}.`);
  } else if (fault?.kind === 'near-miss') {
    const message = `${fault.clause}. Unless another mod adds it, nothing plays.`;
    reporter.add(PRESET_RULES['daf-preset-misspelt-animation'], animation, message, fault.hint, fault.related);
  } else if (fault && names.hasFiles) {
    reporter.add(PRESET_RULES['daf-preset-foreign-animation'], animation, `${fault.clause}. Another mod must add it.`);
  }
}
