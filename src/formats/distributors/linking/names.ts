import { perInputs } from '../../../core/config-set.ts';
import { quote } from '../../../core/diagnostics/wording.ts';
import { editorId, spellForm, type LoadOrderFormId } from '../../../core/forms/identifier.ts';
import { readFilesOf, type ReadFile } from '../files.ts';
import type { WrittenTerm } from '../syntax/lines.ts';
import { formFinderOf, type FormFinder } from './form-finder.ts';
import { formOfRecord, type NamedForm, type Target } from './linked-lines.ts';

const UNRESOLVED: Target = { status: 'unresolved' };
const WORD: Target = { status: 'word' };

/** What identifiers name once the distributors have created their keywords. */
export class Names {
  readonly finder: FormFinder;
  /** By EditorID in lower case. */
  readonly created = new Map<string, NamedForm>();

  constructor(finder: FormFinder, files: readonly ReadFile[]) {
    this.finder = finder;
    const lines = files.flatMap(({ document }) => document.lines).filter(({ dropped }) => !dropped);
    // A keyword is created even if its line is then dropped for its filters.
    for (const line of lines) {
      if (line.kind !== 'giving' || line.gives.identifier.kind !== 'word') continue;
      const { text } = line.gives;
      const isKeyword =
        line.category === 'Keyword' || (line.category === 'Form' && finder.word(text).status !== 'found');
      if (isKeyword && !this.keyword(text))
        this.created.set(text.toLowerCase(), { ...formOfWord(text), status: 'created', type: 'KYWD' });
    }
  }

  keyword(name: string): NamedForm | undefined {
    const record = this.finder.keywords.get(name.toLowerCase());
    return record ? formOfRecord(record) : this.created.get(name.toLowerCase());
  }

  resolve({ identifier, partial, text }: WrittenTerm): Target {
    const { finder } = this;
    if (partial) return WORD;
    if (identifier.kind === 'nothing') return UNRESOLVED;
    if (identifier.kind === 'load-order') return { status: 'unportable' };
    if (identifier.kind === 'plugin') {
      // The name of a plugin that is installed but disabled may still be found.
      return finder.isLoaded(text) || finder.isInstalled(text) ? { status: 'plugin' } : UNRESOLVED;
    }
    if (identifier.kind !== 'local') {
      const found = finder.word(text);
      return found.status === 'found' ? formOfRecord(found.record) : (this.created.get(text.toLowerCase()) ?? WORD);
    }
    if (!finder.isLoaded(identifier.plugin)) return UNRESOLVED;
    const found = finder.catalog.lookup(identifier);
    if (found.status === 'found') return formOfRecord(found.record);
    if (found.status === 'missing') {
      const form = quote(spellForm(identifier.plugin, identifier.id));
      return { status: 'unresolved', cause: `${found.plugin} ${found.deleted ? 'deletes' : 'has no form'} ${form}` };
    }
    return {
      status: 'foreign',
      key: identifier.key,
      text: finder.catalog.spell(identifier),
      editorId: undefined,
      type: undefined,
    };
  }
}

export const namesOf = perInputs(
  (set) => [formFinderOf(set), readFilesOf(set)],
  (finder, files) => new Names(finder, files),
);

/** A form that is known by an EditorID alone. */
export function formOfWord(text: string): NamedForm {
  return { status: 'foreign', key: editorId(text).key, text, editorId: text, type: undefined };
}

export function formOfFullId({ key, text }: LoadOrderFormId): NamedForm {
  return { status: 'foreign', key, text, editorId: undefined, type: undefined };
}
