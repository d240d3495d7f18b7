import type { FormKey } from '../../../core/forms/identifier.ts';
import { termsOfLine, type Condition, type Line } from './conditions.ts';
import { PartFinder } from './part-finder.ts';
import type { Subject } from './subject.ts';
import type { Term } from './terms.ts';

/** Narrows down the lines to try on a record. It may give too many, but never too few. */
export interface LineSearch {
  /** Before any keyword is handed out. */
  linesFor(subject: Subject): ReadonlySet<Line>;
  /** Equal only for records that no line can tell apart. */
  likenessOf(subject: Subject): string;
  /** Those that a record may match once it gains this keyword. */
  linesAfter(keyword: FormKey, editorId: string | undefined): Iterable<Line>;
}

/** A trait whose range holds more whole numbers than this is not indexed. */
const WIDEST_RANGE = 64;

/** A cue for what is unknown starts with this. */
const UNKNOWN = '?';

/**
 * Files each line under the cues of one of its conditions: things of which a record must show one for that condition not
 * to be false. A record then meets only the lines that are filed under its own cues.
 */
export class LineIndex implements LineSearch {
  readonly #byCue = new Map<string, Line[]>();
  readonly #unfiled: Line[] = [];
  /** Of every term and trait, whether or not a line is filed under it. */
  readonly #tested = new Set<string>();
  readonly #facts = new Set<string>();
  readonly #parts: PartFinder;
  readonly #modelParts: PartFinder;
  readonly #partsOfKeyword = new Map<string, ReadonlySet<string>>();
  readonly #termCues = new Map<Term, readonly string[]>();

  constructor(lines: readonly Line[]) {
    const terms = lines.flatMap(termsOfLine);
    this.#parts = new PartFinder(terms.flatMap(({ part }) => part ?? []));
    this.#modelParts = new PartFinder(terms.flatMap(({ modelPart }) => modelPart ?? []));

    // A cue that many lines share is likely to be one that many records show.
    const shares = new Map<string, number>();
    const share = (cue: string): void => void shares.set(cue, (shares.get(cue) ?? 0) + 1);
    for (const term of terms) {
      const cues = cuesOfTerm(term);
      for (const cue of cues) this.#tested.add(cue);
      if (!term.excluded && !term.doubt) this.#termCues.set(term, cues).get(term)!.forEach(share);
    }
    const costOf = (cues: readonly string[]): number =>
      cues.reduce((most, cue) => (cue.startsWith(UNKNOWN) ? most : Math.max(most, shares.get(cue) ?? lines.length)), 0);
    const cheapest = (options: readonly (readonly string[] | undefined)[]): readonly string[] | undefined =>
      options.reduce((best, cues) => (cues && (!best || costOf(cues) < costOf(best)) ? cues : best), undefined);

    for (const line of lines) {
      const cues = cheapest(line.conditions.map((condition) => this.#cuesOf(condition, cheapest)));
      if (!cues) this.#unfiled.push(line);
      for (const cue of new Set(cues)) if (!this.#byCue.get(cue)?.push(line)) this.#byCue.set(cue, [line]);
    }
    this.#termCues.clear();
  }

  linesFor(subject: Subject): Set<Line> {
    const lines = new Set(this.#unfiled);
    this.#showCues(subject, (cue) => this.#byCue.get(cue)?.forEach((line) => lines.add(line)));
    return lines;
  }

  likenessOf(subject: Subject): string {
    const cues: string[] = [];
    this.#showCues(subject, (cue) => void (this.#tested.has(cue) && cues.push(cue)));
    const { own, keywords, effectKeywords, gaps } = subject;
    const held = Array.from(keywords, ([key, { verdict }]) => [key, verdict, own.has(key)]);
    const numbers = Array.from(this.#facts, (fact) => String(subject.numberOf(fact)));
    return JSON.stringify([cues, held, [...effectKeywords], [...gaps], numbers]);
  }

  #showCues(subject: Subject, show: (cue: string) => void): void {
    const { name, editorIds, model, numbers } = subject;
    subject.forms.forEach(show);
    subject.effectKeywords.forEach(show);
    for (const [key, { editorId }] of subject.keywords) this.#cuesOfKeyword(key, editorId).forEach(show);
    for (const plugin of subject.plugins) show(`plugin ${plugin}`);
    for (const text of name === undefined ? editorIds : [name, ...editorIds]) {
      show(`text ${text}`);
      for (const part of this.#parts.partsOf(text)) show(`part ${part}`);
    }
    if (model !== undefined) {
      show(`model ${model}`);
      for (const part of this.#modelParts.partsOf(model)) show(`model part ${part}`);
    }
    if (numbers.has('skill')) show(`skill ${numbers.get('skill')}`);
    for (const gap of subject.gaps.keys()) show(UNKNOWN + gap);
    for (const fact of this.#facts) {
      const value = subject.numberOf(fact);
      show(typeof value === 'string' ? `${UNKNOWN}trait ${fact}` : `trait ${fact} ${Math.floor(value)}`);
    }
  }

  linesAfter(keyword: FormKey, editorId: string | undefined): Line[] {
    return this.#cuesOfKeyword(keyword, editorId).flatMap((cue) => this.#byCue.get(cue) ?? []);
  }

  #cuesOfKeyword(keyword: FormKey, editorId = ''): string[] {
    let parts = this.#partsOfKeyword.get(editorId);
    if (!parts) this.#partsOfKeyword.set(editorId, (parts = this.#parts.partsOf(editorId)));
    return [keyword, ...Array.from(parts, (part) => `part ${part}`)];
  }

  /** Undefined if a record that shows nothing can meet it. */
  #cuesOf(
    condition: Condition,
    cheapest: (options: (readonly string[] | undefined)[]) => readonly string[] | undefined,
  ): readonly string[] | undefined {
    const ofTerm = (term: Term): readonly string[] | undefined => this.#termCues.get(term);
    switch (condition.kind) {
      case 'one-of':
        return unionOf(condition.list.terms.map(ofTerm));
      case 'group':
        return unionOf(condition.groups.map((group) => cheapest(group.map(ofTerm))));
      case 'none-of':
        return undefined;
      case 'fixed':
        return condition.verdict === false ? [] : undefined;
      case 'trait': {
        const { fact, min, max } = condition.trait;
        const length = Math.floor(max) - Math.floor(min) + 1;
        this.#facts.add(fact === 'taughtSkill' ? 'teachesSpell' : fact);
        if (!(length <= WIDEST_RANGE) || fact === 'taughtSkill') return undefined;
        return [
          `${UNKNOWN}trait ${fact}`,
          ...Array.from({ length }, (_, at) => `trait ${fact} ${Math.floor(min) + at}`),
        ];
      }
    }
  }
}

function unionOf(lists: readonly (readonly string[] | undefined)[]): string[] | undefined {
  return lists.every((cues) => cues !== undefined) ? lists.flat() : undefined;
}

function cuesOfTerm(term: Term): string[] {
  const { forms = [], keywords = [], plugin, text, part, model, modelPart, skill, gaps } = term;
  const named = Object.entries({ plugin, text, part, model, 'model part': modelPart, skill });
  return [
    ...forms,
    ...keywords,
    ...named.flatMap(([kind, value]) => (value === undefined ? [] : `${kind} ${value}`)),
    ...gaps.map((gap) => UNKNOWN + gap),
  ];
}
