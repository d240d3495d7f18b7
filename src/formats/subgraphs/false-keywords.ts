import { listOf, quote } from '../../core/diagnostics/wording.ts';
import type { FormCatalog } from '../../core/forms/catalog.ts';
import { parseIdentifier, type FormIdentifier } from '../../core/forms/identifier.ts';
import type { Entry } from './entry.ts';
import { namesOfKeywords } from './wording.ts';

const MAX_EXPLAINED = 10;

/**
 * Says which of a request's keywords are no keywords, and so match nothing. One that an entry names is passed over,
 * since a draft may use a keyword that does not exist yet.
 */
export function explainFalseKeywords(
  catalog: FormCatalog,
  forms: readonly FormIdentifier[],
  entries: readonly Entry[],
): string[] {
  const named = new Set(entries.flatMap(({ actor, target }) => [...actor.keys(), ...target.keys()]));
  const distinct = [...new Map(forms.map((form) => [form.key, form])).values()];
  const faulty = distinct.filter((form) => !named.has(parseIdentifier(form.text).key) && isFalse(catalog, form));
  const notes = faulty.slice(0, MAX_EXPLAINED).map((form) => explain(catalog, form));
  const rest = faulty.slice(MAX_EXPLAINED).map(({ text }) => quote(text));
  return rest.length > 0 ? [...notes, `Nor is any of ${listOf(rest)} a keyword at hand.`] : notes;
}

/** A FormID of a plugin that is not at hand may well be a keyword. */
function isFalse(catalog: FormCatalog, form: FormIdentifier): boolean {
  const found = catalog.lookup(form);
  if (found.status === 'found') return found.record.type !== 'KYWD';
  return found.status === 'missing' || form.kind !== 'local';
}

function explain(catalog: FormCatalog, form: FormIdentifier): string {
  const found = catalog.lookup(form);
  if (found.status === 'found') {
    const { editorId, id, type } = found.record;
    const own = catalog.keywordsOf(found.record) ?? [];
    const advice = own.length > 0 ? ` Give its keywords: ${namesOfKeywords(catalog, own)}.` : '';
    return `${quote(editorId ?? id)} is a ${type} record, not a keyword, so it matches nothing.${advice}`;
  }
  const meant = catalog.suggest(form, ['KYWD']);
  const advice =
    meant !== undefined
      ? ` Did you mean ${quote(meant)}?`
      : form.kind === 'local'
        ? ''
        : ' Give it as a FormID with its plugin, such as 0x800~MyMod.esp.';
  return `No plugin at hand has the keyword ${quote(form.text)}, so it matches nothing.${advice}`;
}
