import type { Span } from '../../../core/diagnostics/positions.ts';
import type { Reporter } from '../../../core/diagnostics/reporter.ts';
import { closest } from '../../../core/diagnostics/suggest.ts';
import { quote } from '../../../core/diagnostics/wording.ts';
import { FORM_TYPES, formTypeOf, type FormType } from '../../../core/forms/form-types.ts';
import { fromFullFormId, parseIdentifier, spellForm, type FormIdentifier } from '../../../core/forms/identifier.ts';
import type { JsonNumber, JsonString } from '../../../core/json/nodes.ts';
import type { FilterName } from './filters.ts';
import { MAX_FORM_ID } from './keys.ts';
import { PRESET_RULES } from './rule-table.ts';

export interface WrittenFilter {
  readonly name: FilterName;
  readonly span: Span;
  /** Without the entries that can name nothing. */
  readonly items: readonly WrittenItem[];
  /** How many entries its list has. */
  readonly written: number;
}

export interface WrittenItem {
  /** Without its `!`. In `form_types`, the signature. */
  readonly text: string;
  readonly span: Span;
  readonly excluded: boolean;
  /** What it names if no form group has that name. Undefined in `form_types`. */
  readonly form: FormIdentifier | undefined;
  readonly numeric: boolean;
}

/** Type 0, NONE, is not one that a filter may name. */
export const FILTERABLE_TYPES: readonly FormType[] = FORM_TYPES.slice(1);

export function readFilter(
  name: FilterName,
  span: Span,
  nodes: readonly (JsonString | JsonNumber)[],
  reporter: Reporter,
): WrittenFilter {
  const items = nodes.flatMap((node): WrittenItem[] => {
    const numeric = node.kind === 'number';
    const excluded = !numeric && node.value.startsWith('!');
    const value = numeric ? node.value : node.value.slice(excluded ? 1 : 0);
    const common = { span: node, excluded, numeric };
    if (name === 'form_types') {
      const type = readFormType(value, node, reporter);
      return type ? [{ ...common, text: type.signature, form: undefined }] : [];
    }
    const form = typeof value === 'string' ? parseIdentifier(value) : readActorNumber(value, node, reporter);
    return form ? [{ ...common, text: form.text, form }] : [];
  });
  return { name, span, items, written: nodes.length };
}

function readFormType(value: string | number, span: Span, reporter: Reporter): FormType | undefined {
  const type = typeof value === 'number' ? FORM_TYPES[value] : /^\w{4}$/.test(value) ? formTypeOf(value) : undefined;
  if (type && type.number > 0) return type;
  const message = `${typeof value === 'number' ? value : quote(value)} is not a form type. DAF refuses the file.`;
  reporter.add(PRESET_RULES['daf-preset-invalid-form-type'], span, message, () => suggestFormType(String(value)));
  return undefined;
}

function suggestFormType(written: string): string | undefined {
  if (/^none$/i.test(written)) return 'Remove it: every form has a type.';
  const near = closest(
    written.toLowerCase(),
    FILTERABLE_TYPES.flatMap(({ name, signature }) => [name, signature]),
  );
  const type = FILTERABLE_TYPES.find(
    ({ number, name, signature }) => String(number) === written || name === near || signature === near,
  );
  return type && `Did you mean "${type.signature}"?`;
}

function readActorNumber(value: number, span: Span, reporter: Reporter): FormIdentifier | undefined {
  if (value < 1 || value > MAX_FORM_ID) {
    reporter.add(PRESET_RULES['daf-preset-invalid-actor'], span, `${value} is not a FormID. DAF refuses the file.`);
    return undefined;
  }
  const form = fromFullFormId(value);
  return form.kind === 'local' ? { ...form, text: spellForm(form.plugin, form.id) } : form;
}
