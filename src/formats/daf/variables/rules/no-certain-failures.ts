import type { Reporter } from '../../../../core/diagnostics/reporter.ts';
import { quote } from '../../../../core/diagnostics/wording.ts';
import type { Definition } from '../definition.ts';
import { checkInteger } from '../faults.ts';
import type { Folding } from '../folding.ts';
import { VARIABLE_RULES } from './table.ts';

/** A definition that fails both with and without a Target, whatever the facts are, cannot be meant. */
export function noCertainFailures(definitions: readonly Definition[], folded: Folding, reporter: Reporter): void {
  const { withTarget, withoutTarget } = folded;
  for (const definition of definitions) {
    const { name, index, type } = definition;
    const [fault, other] = [withTarget[index]!, withoutTarget[index]!].map((result) => {
      return typeof result !== 'number' ? result : type === 1 ? checkInteger(definition, result) : undefined;
    });
    if (!fault || !other) continue;
    // Report the cause alone, not all that it brings down.
    const cause = fault.definition;
    if (cause !== definition && typeof withoutTarget[cause.index] !== 'number') continue;
    const both = fault.code === 'unexpected-target' && other.definition !== cause;
    const reason = both ? `${fault.message} With no Target, ${quote(other.definition.name)} fails.` : fault.message;
    const message = `${quote(name)} always fails, so an animation that needs it is skipped. ${reason}`;
    reporter.add(
      VARIABLE_RULES['daf-variables-always-fails'],
      cause === definition ? fault.span : definition.span,
      message,
    );
  }
}
