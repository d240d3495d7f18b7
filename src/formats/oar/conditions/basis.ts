// What linked conditions rest on beyond their own text, so that a changed source can tell which to link again.
import type { WrittenEditorId, WrittenForm } from './arguments.ts';
import { resolveForm, type FormContext, type FormResolution } from './forms.ts';

type Written = WrittenForm | WrittenEditorId;

interface Lookup {
  readonly written: Written;
  readonly records: readonly string[] | undefined;
  /** Holds nothing of its source. */
  readonly found: Pick<FormResolution, 'form' | 'recordType'>;
}

export interface Basis {
  readonly lookups: Set<Lookup>;
  /** It rests on other files' conditions too, or its tests hold on to their source. */
  isBound: boolean;
}

/** Looks up each form of one source once. */
export class FormLookups {
  readonly #forms: FormContext;
  readonly #lookups = new Map<string, Lookup>();
  readonly #stillHolds = new WeakMap<Lookup, boolean>();

  constructor(forms: FormContext) {
    this.#forms = forms;
  }

  /** Notes it in the basis. */
  find(written: Written, records: Lookup['records'], basis: Basis): Lookup['found'] {
    const lookup = this.#lookUp(written, records);
    basis.lookups.add(lookup);
    return lookup.found;
  }

  /** Whether conditions that another source linked on this basis come to the same tests here. */
  confirms({ lookups, isBound }: Basis): boolean {
    if (isBound) return false;
    for (const lookup of lookups) {
      if (!this.#stillHolds.has(lookup)) {
        const [then, now] = [lookup.found, this.#lookUp(lookup.written, lookup.records).found];
        this.#stillHolds.set(lookup, then.form?.key === now.form?.key && then.recordType === now.recordType);
      }
      if (!this.#stillHolds.get(lookup)) return false;
    }
    return true;
  }

  #lookUp(written: Written, records: Lookup['records']): Lookup {
    const key = `${records?.join()} ${written.kind === 'form' ? `${written.id} ${written.plugin}` : `- ${written.name}`}`;
    let lookup = this.#lookups.get(key);
    if (!lookup) {
      const { form, recordType } = resolveForm(written, records, this.#forms);
      this.#lookups.set(key, (lookup = { written, records, found: { form, recordType } }));
    }
    return lookup;
  }
}
