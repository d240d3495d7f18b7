import type { FormKey } from '../../../core/forms/identifier.ts';
import type { Condition, Line } from './conditions.ts';
import type { Term } from './terms.ts';

/**
 * The forms that a line lists, where a record must be one of them or point to one for the line to match it for certain.
 * Undefined if it can do so in another way, as by a name or a keyword.
 */
export function formsListedBy({ conditions }: Line): FormKey[] | undefined {
  return conditions.map(listedIn).find((forms) => forms !== undefined);
}

function listedIn(condition: Condition): FormKey[] | undefined {
  if (condition.kind === 'fixed') return condition.verdict === true ? undefined : [];
  if (condition.kind !== 'one-of' || !condition.list.terms.every(namesOnlyForms)) return undefined;
  return condition.list.terms.flatMap(({ forms = [] }) => [...forms]);
}

function namesOnlyForms({ keywords, plugin, text, part, model, modelPart, skill }: Term): boolean {
  return !keywords?.length && [plugin, text, part, model, modelPart, skill].every((way) => way === undefined);
}
