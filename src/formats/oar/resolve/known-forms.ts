import { catalogOf, distributionOf } from '../../../core/catalog.ts';
import type { ConfigSet } from '../../../core/config-set.ts';
import type { FormCatalog } from '../../../core/forms/catalog.ts';
import { spellLine, type DistributedKeyword } from '../../../core/forms/distribution.ts';
import { editorId, parseIdentifier, type FormIdentifier } from '../../../core/forms/identifier.ts';
import type { FormRecord } from '../../../core/forms/records.ts';
import { MAX_NOTES } from '../../../core/snapshot/limits.ts';
import type { PluginFact } from '../../../core/snapshot/schemas.ts';

interface FormSet {
  /** Each form under its FormID and its EditorID, as far as they are known. */
  readonly keys: ReadonlySet<string>;
  /** One form of each kind of spelling that no plugin links to the other kind. */
  readonly unlinked: ReadonlyMap<boolean, string>;
}

/** Matches a snapshot's forms with a condition's, and notes what that takes from plugins or for granted. */
export class KnownForms {
  readonly assumptions = new Set<string>();
  readonly fromPlugins = new Map<string, PluginFact>();
  readonly #set: ConfigSet;
  readonly #catalog: FormCatalog;
  readonly #formSets = new Map<unknown, FormSet>();

  constructor(set: ConfigSet) {
    this.#set = set;
    this.#catalog = catalogOf(set);
  }

  assume(sentence: string): void {
    if (this.assumptions.size < MAX_NOTES) this.assumptions.add(sentence);
  }

  /** As `holds`, but it assumes nothing. */
  names(text: string, form: FormIdentifier): boolean {
    return this.#formSetOf(text).keys.has(form.key);
  }

  /** With the keywords that distributors give it. */
  recordHas(record: FormRecord, keyword: FormIdentifier): boolean | undefined {
    const own = this.#catalog.keywordsOf(record);
    if (!own) return undefined;
    this.credit('keywords', record, 'has the keywords of its record');
    const isMeant = ({ key, keyword: name }: DistributedKeyword): boolean =>
      key === keyword.key || name.toLowerCase() === keyword.text.toLowerCase();
    const distribution = distributionOf(this.#set);
    const gained = distribution.keywordsOf(record).find(isMeant);
    if (gained?.certain) {
      this.credit('keywords', record, `gains the keyword ${gained.keyword} from ${spellLine(gained)}`);
      return true;
    }
    if (this.holds(own, keyword)) return true;
    if (gained)
      this.assume(
        `${record.editorId ?? record.id} does not gain the keyword ${gained.keyword}, though ${spellLine(gained)} may give it.`,
      );
    const [unread] = distribution.unreadFiles;
    if (unread)
      this.assume(
        `No KID or SPID file that was not read, such as ${unread}, gives ${record.editorId ?? record.id} the keyword ${keyword.text}.`,
      );
    return false;
  }

  /** Whether a form, or a list, is or has this one. `spell` gives the forms of a list of entries. */
  holds(listed: string | object, form: FormIdentifier, spell?: () => readonly string[]): boolean {
    const { keys, unlinked } = this.#formSetOf(listed, spell);
    const byName = form.kind === 'editor';
    if (keys.has(form.key) || (byName && keys.has(editorId(form.text).key))) return true;
    const other = unlinked.get(!byName);
    if (other !== undefined && !this.recordOf(form.text)) {
      this.assume(
        `${form.text} is none of the forms that the snapshot names by ${byName ? 'FormID' : 'EditorID'}, such as ${other}. No plugin at hand links them.`,
      );
    }
    return false;
  }

  #formSetOf(listed: string | object, spell = (): readonly string[] => [listed as string].flat()): FormSet {
    let formSet = this.#formSets.get(listed);
    if (formSet) return formSet;
    const [keys, unlinked] = [new Set<string>(), new Map<boolean, string>()];
    for (const text of spell()) {
      const form = parseIdentifier(text);
      const record = this.recordOf(text);
      keys.add(form.key).add(this.#catalog.keyOf(form));
      if (record?.editorId) keys.add(editorId(record.editorId).key);
      if (!record && !unlinked.has(form.kind === 'editor')) unlinked.set(form.kind === 'editor', text);
    }
    this.#formSets.set(listed, (formSet = { keys, unlinked }));
    return formSet;
  }

  recordOf(text: string | null | undefined): FormRecord | undefined {
    const found = text && !this.#catalog.isEmpty ? this.#catalog.lookup(parseIdentifier(text)) : undefined;
    return found?.status === 'found' ? found.record : undefined;
  }

  credit(kind: PluginFact['kind'], { id, editorId: name, plugin }: FormRecord, clause: string): void {
    const message = `${name ?? id} ${clause}.`;
    if (this.fromPlugins.size < MAX_NOTES) this.fromPlugins.set(message, { kind, form: id, plugin, message });
  }
}
