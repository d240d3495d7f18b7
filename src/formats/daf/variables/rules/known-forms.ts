import type { Reporter } from '../../../../core/diagnostics/reporter.ts';
import { closest } from '../../../../core/diagnostics/suggest.ts';
import { quote } from '../../../../core/diagnostics/wording.ts';
import { checkForm, FORM_RULES, formProblems, type FormContext } from '../../form-check.ts';
import type { FormMention } from '../definition.ts';
import type { ReadDefinitions } from '../read.ts';
import { VARIABLE_RULES } from './table.ts';

/** Comparing every EditorID with every name is quadratic, so the search for typos ends after this many pairs. */
const MAX_COMPARED_PAIRS = 200_000;

/** A text that is no earlier definition is a form identifier, so a typo becomes an EditorID that does not exist. */
export function knownForms(read: ReadDefinitions, context: FormContext, reporter: Reporter): void {
  let pairs = 0;
  for (const mention of read.forms) {
    const { form, span, role, types } = mention;
    if (form.kind === 'editor' && context.catalog.lookup(form).status !== 'found') {
      if (reportDefinitionName(mention, read, reporter)) continue;
      pairs += mention.definition;
      if (role !== 'argument' && pairs <= MAX_COMPARED_PAIRS && reportNearMiss(mention, read, reporter)) continue;
    }
    if (role === 'argument') checkArgument(mention, context, reporter);
    else checkForm(reporter, span, form, types, context);
  }
}

function reportDefinitionName(mention: FormMention, { byName }: ReadDefinitions, reporter: Reporter): boolean {
  const { form, span, role, definition } = mention;
  const named = byName.get(form.text);
  if (!named) return false;
  const name = quote(form.text);
  if (role === 'argument') {
    // A helper is often named after the form that it asks about.
    if (named.index >= definition) return false;
    const message = `An argument cannot be a definition, so DAF looks for a form with the EditorID ${name}.`;
    reporter.add(VARIABLE_RULES['daf-variables-doubtful-name'], span, message);
  } else if (named.index > definition) {
    const { line } = reporter.lines.rangeOf(named.span);
    const message = `${name} is defined further down, on line ${line}, so it is looked up as an EditorID. DAF refuses the file.`;
    reporter.add(
      VARIABLE_RULES['daf-variables-forward-reference'],
      span,
      message,
      `Move ${name} above this definition.`,
    );
  } else {
    const message = `A definition cannot use itself, so DAF looks for a form with the EditorID ${name}.`;
    // A helper may be named after its Global. A graph variable has its name from the behaviour.
    if (named.type === undefined) reporter.add(VARIABLE_RULES['daf-variables-doubtful-name'], span, message);
    else {
      const hint =
        role === 'global'
          ? `To read the graph variable, write [${name}, ${named.type}].`
          : `Remove ${name} from the conditions.`;
      reporter.add(VARIABLE_RULES['daf-variables-forward-reference'], span, `${message} DAF refuses the file.`, hint);
    }
  }
  return true;
}

function reportNearMiss({ form, span, definition }: FormMention, read: ReadDefinitions, reporter: Reporter): boolean {
  const meantLiterally = /^(?:true|false|-?\d+\.\d+|-\d+)$/.test(form.text);
  const earlier = read.definitions.slice(0, definition);
  const meant = closest(
    form.text,
    earlier.map(({ name }) => name),
  );
  if (!meantLiterally && (meant === undefined || isNamedAfterItsForm(meant, read))) return false;
  const message = `${quote(form.text)} is no earlier definition, so DAF looks for a form with that EditorID.`;
  const hint = meantLiterally ? `Remove the quotes: ${form.text}.` : `Did you mean ${quote(meant!)}?`;
  reporter.add(VARIABLE_RULES['daf-variables-doubtful-name'], span, message, hint);
  return true;
}

/** With `"speed1": {"value": "Speed1"}` above it, `"Speed2"` is the next Global, not a typo. */
function isNamedAfterItsForm(name: string, { byName }: ReadDefinitions): boolean {
  const { value } = byName.get(name)!;
  return value.kind === 'form' && closest(value.form.text, [name]) !== undefined;
}

/** DAF passes a function whatever form it is given, so one of another type still loads. */
function checkArgument({ form, span, types }: FormMention, context: FormContext, reporter: Reporter): void {
  const wrongType = formProblems(form, types, context).find(({ rule }) => rule === FORM_RULES['daf-form-wrong-type']);
  if (wrongType)
    reporter.add(VARIABLE_RULES['daf-variables-doubtful-argument'], span, wrongType.message, wrongType.hint);
  checkForm(reporter, span, form, wrongType ? undefined : types, context);
}
