import type { Gap, Subject } from './subject.ts';
import { judgeTerm, type Given, type Term } from './terms.ts';
import { either, some, type Verdict } from './verdict.ts';

/** Terms of which one is to match. Real lines list thousands of names and forms, so those are looked up, not tried. */
export class TermList {
  readonly terms: readonly Term[];
  readonly #byText = new Map<string, Term>();
  readonly #byForm = new Map<string, Term>();
  /** Those that could satisfy one of the terms that are looked up. */
  readonly #gaps = new Set<Gap>();
  readonly #others: Term[] = [];

  constructor(terms: readonly Term[]) {
    this.terms = terms;
    for (const term of terms) {
      const { text, forms, keywords, skill, doubt, unsure, gaps } = term;
      const isPlain = !keywords?.length && skill === undefined && !doubt && !unsure;
      if (isPlain && text !== undefined) this.#byText.set(text, term);
      else if (isPlain && forms?.size === 1) this.#byForm.set([...forms][0]!, term);
      else {
        this.#others.push(term);
        continue;
      }
      for (const gap of gaps) this.#gaps.add(gap);
    }
  }

  judge(subject: Subject, given: Given): Verdict {
    const judge = (term: Term | undefined): Verdict => term !== undefined && judgeTerm(term, subject, given);
    let verdict: Verdict = false;
    if (this.#byText.size > 0) {
      if (subject.name !== undefined) verdict = judge(this.#byText.get(subject.name));
      for (const editorId of subject.editorIds) verdict = either(verdict, judge(this.#byText.get(editorId)));
    }
    if (this.#byForm.size > 0)
      for (const form of subject.forms) verdict = either(verdict, judge(this.#byForm.get(form)));
    if (verdict !== true) verdict = either(verdict, some(this.#others, judge));
    return verdict === false ? some(this.#gaps, (gap) => subject.gaps.get(gap) ?? false) : verdict;
  }
}
