import type { Span } from '../../core/diagnostics/positions.ts';
import type { Reporter } from '../../core/diagnostics/reporter.ts';
import { defineRules, type Rule } from '../../core/diagnostics/rule.ts';
import { listOf, quote } from '../../core/diagnostics/wording.ts';
import type { FormCatalog } from '../../core/forms/catalog.ts';
import {
  MAX_LIGHT_ID,
  spellForm,
  type EditorId,
  type FormIdentifier,
  type LocalFormId,
} from '../../core/forms/identifier.ts';
import { isPluginLoaded } from '../../core/forms/load-order.ts';
import type { FormRecord } from '../../core/forms/records.ts';

export const FORM_RULES = defineRules({
  'daf-form-malformed': {
    severity: 'error',
    effect: 'refused',
    summary: 'The text can name no form: it is empty, a FormID that is too short, or has its parts in the wrong shape.',
    fix: 'Write an EditorID, or a FormID with its plugin: 0x800~MyMod.esp.',
  },
  'daf-form-doubtful': {
    severity: 'warning',
    summary: 'DAF looks the text up as an EditorID, but it looks like a FormID without its plugin.',
    fix: 'If it is a FormID, add its plugin: 0x800~MyMod.esp.',
  },
  'daf-form-load-order-prefix': {
    severity: 'warning',
    summary: 'A FormID has both a load-order prefix and a plugin name, so the game probably misses the form.',
    fix: 'Drop the prefix.',
  },
  'daf-form-load-order-dependent': {
    severity: 'warning',
    summary: "A full FormID outside the game's five masters names another form, or none, in another load order.",
    fix: 'Write it with its plugin: 0x800~MyMod.esp.',
  },
  'daf-form-missing': {
    severity: 'error',
    effect: 'refused',
    summary: 'The plugin has no such form, or a later plugin deletes it.',
    fix: 'Look the FormID up in xEdit or the Creation Kit.',
  },
  'daf-form-wrong-type': {
    severity: 'error',
    effect: 'refused',
    summary: 'The form is not of the record type that this place needs.',
    fix: 'Name a form of the right type.',
  },
  'daf-form-plugin-not-loaded': {
    severity: 'error',
    effect: 'refused',
    summary: "The form's plugin is not in the pack's load order.",
    fix: 'Add the plugin to the load order, or remove the file that needs it.',
  },
});

/** What a source knows about forms. */
export interface FormContext {
  readonly catalog: FormCatalog;
  /** A pack's `plugins`. Undefined: every plugin loads. */
  readonly loadOrder: readonly string[] | undefined;
}

export interface FormProblem {
  readonly rule: Rule;
  /** What is wrong, without what the game does about it: that depends on where the form is named. */
  readonly message: string;
  readonly hint: () => string | undefined;
}

/** Reports what is wrong with an identifier in a preset or variable file. `types` are the record types that fit. */
export function checkForm(
  reporter: Reporter,
  span: Span,
  form: FormIdentifier,
  types: readonly string[] | undefined,
  context: FormContext,
): void {
  for (const { rule, message, hint } of formProblems(form, types, context)) {
    reporter.add(rule, span, rule.effect === 'refused' ? `${message} DAF refuses the file.` : message, hint);
  }
}

/** The form does not resolve if one of these is an error. What no plugin at hand can settle is never one. */
export function formProblems(
  form: FormIdentifier,
  types: readonly string[] | undefined,
  context: FormContext,
): FormProblem[] {
  if (form.kind === 'load-order') {
    const message = `${quote(form.text)} depends on the load order, so it breaks on another player's machine.`;
    const id = form.id & (form.id >>> 24 === 0xfe ? 0xfff : 0xffffff);
    return [
      problem('daf-form-load-order-dependent', message, `Write it with its plugin: ${spellForm('MyMod.esp', id)}.`),
    ];
  }
  const problems = form.kind === 'local' ? localProblems(form, context) : [];
  if (problems.some(({ rule }) => rule.severity === 'error')) return problems;

  const found = context.catalog.lookup(form);
  const hint = (): string | undefined => {
    const suggestion = context.catalog.suggest(form, types);
    return suggestion === undefined ? undefined : `Did you mean ${quote(suggestion)}?`;
  };
  if (found.status === 'found') {
    // Only its header shows that an .esp is light, and that digits before the last three are a prefix.
    if (form.kind === 'local' && !form.prefixed && form.id > MAX_LIGHT_ID && found.record.key !== form.key) {
      problems.push(prefixProblem(form, form.id & MAX_LIGHT_ID));
    }
    if (types && !types.includes(found.record.type) && !mayBeDistributed(form, types)) {
      problems.push({ rule: FORM_RULES['daf-form-wrong-type'], message: wrongType(form, found.record, types), hint });
    }
  } else if (found.status === 'missing') {
    const message = `${found.plugin} ${found.deleted ? 'deletes' : 'has no form'} ${quote(form.text)}.`;
    if (!mayBeDistributed(form, types)) problems.push({ rule: FORM_RULES['daf-form-missing'], message, hint });
  } else if (form.kind === 'editor') problems.push(...spellingProblems(form, types));
  return problems;
}

/** KID and SPID create keywords when the game starts, so no plugin can rule out a keyword's EditorID. */
function mayBeDistributed(form: FormIdentifier, types: readonly string[] | undefined): boolean {
  return form.kind === 'editor' && types?.includes('KYWD') === true;
}

function wrongType(form: FormIdentifier, record: FormRecord, types: readonly string[]): string {
  const name = form.kind !== 'editor' && record.editorId ? ` (${record.editorId})` : '';
  return `${quote(form.text)}${name} is a record of type ${record.type}, where ${listOf(types, 'or')} is needed.`;
}

function localProblems(form: LocalFormId, context: FormContext): FormProblem[] {
  if (!/\.es[mpl]$/i.test(form.plugin)) {
    const message = `${quote(form.plugin)} is not a plugin's file name.`;
    return [problem('daf-form-malformed', message, 'End it with .esp, .esm or .esl, and nothing after that.')];
  }
  if (form.id === 0) {
    return [problem('daf-form-malformed', `${quote(form.text)} has the FormID 0, which is no form.`)];
  }
  const problems: FormProblem[] = [];
  if (form.prefixed) problems.push(prefixProblem(form, form.id));
  if (!isPluginLoaded(form.plugin, context.loadOrder)) {
    problems.push(problem('daf-form-plugin-not-loaded', `${quote(form.plugin)} is not in the load order.`));
  }
  return problems;
}

function prefixProblem({ text, plugin }: LocalFormId, id: number): FormProblem {
  const message = `${quote(text)} has a load-order prefix, so the game probably does not find the form.`;
  return problem('daf-form-load-order-prefix', message, `Write ${quote(spellForm(plugin, id))}.`);
}

const BARE_HEX = /^(?:0x)?([\da-f]+)$/i;
/** The game's own quests have EditorIDs such as DA01, DB02a and C00. */
const NUMBERED_QUEST = /^[a-f]+\d\d[a-f]?$/i;
const ID_THEN_PLUGIN = /^(?:0x)?([\da-f]{1,8}) ?[~|:] ?(.+\.es[mpl])$/i;
const PLUGIN_THEN_ID = /^(.+\.es[mpl]) ?[~|:] ?(?:0x)?([\da-f]{1,8})$/i;

function spellingProblems({ text }: EditorId, types: readonly string[] | undefined): FormProblem[] {
  if (text.trim() === '') return [problem('daf-form-malformed', 'An empty text names no form.')];
  if (text !== text.trim()) {
    const message = `${quote(text)} starts or ends with a blank, so it names no form.`;
    return [problem('daf-form-malformed', message, `Write ${quote(text.trim())}.`)];
  }
  if (/~|\.es[mpl]\b/i.test(text)) {
    const [, id, plugin] = ID_THEN_PLUGIN.exec(text) ?? [];
    const [, leadingPlugin, trailingId] = PLUGIN_THEN_ID.exec(text) ?? [];
    const [digits, file] = [id ?? trailingId, plugin ?? leadingPlugin];
    const hint = digits && file && `Write ${quote(spellForm(file, parseInt(digits, 16)))}.`;
    return [problem('daf-form-malformed', `${quote(text)} is not a hex FormID, then ~, then a plugin.`, hint)];
  }
  const digits = BARE_HEX.exec(text)?.[1];
  // Words such as "Bed" and "Face" are hex too, and make good EditorIDs.
  if (digits === undefined || !/\d/.test(text)) return [];
  if (types?.includes('QUST') && NUMBERED_QUEST.test(text)) return [];
  const message = `${quote(text)} is too ${digits.length < 7 ? 'short' : 'long'} for a full FormID, so it is looked up as an EditorID.`;
  const hint = digits.length < 7 ? `Add its plugin, as in 0x${digits.toUpperCase()}~Skyrim.esm.` : undefined;
  return [problem(/^\d/.test(text) ? 'daf-form-malformed' : 'daf-form-doubtful', message, hint)];
}

function problem(code: keyof typeof FORM_RULES, message: string, hint?: string): FormProblem {
  return { rule: FORM_RULES[code], message, hint: () => hint };
}
