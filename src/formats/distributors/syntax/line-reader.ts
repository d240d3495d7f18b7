import type { Span } from '../../../core/diagnostics/positions.ts';
import type { Reporter } from '../../../core/diagnostics/reporter.ts';
import type { Rule } from '../../../core/diagnostics/rule.ts';
import { didYouMean } from '../../../core/diagnostics/suggest.ts';
import { listOf, quote } from '../../../core/diagnostics/wording.ts';
import { fromFullFormId, parseIdentifier } from '../../../core/forms/identifier.ts';
import { COMMON_RULES, DISTRIBUTOR_NAMES, type CommonRules, type Distributor } from '../rules.ts';
import { spellTerm, type Identifier, type Trait, type WrittenFilter, type WrittenTerm } from './lines.ts';
import { isSet, leadingNumber, slice, type Token } from './tokens.ts';

export const WORD: Identifier = { kind: 'word' };
export const NOTHING: Identifier = { kind: 'nothing' };
const PLUGIN: Identifier = { kind: 'plugin' };

const PLUGIN_NAME = { kid: /\.es[plm]$/, spid: /\.es/ };

type Hint = Parameters<Reporter['add']>[3];

/** Reads the parts that both distributors' lines have, and remembers whether a mistake costs the line. */
export class LineReader {
  dropped = false;
  readonly rules: CommonRules;
  readonly #distributor: Distributor;
  readonly #name: string;
  readonly #reporter: Reporter;

  constructor(distributor: Distributor, reporter: Reporter) {
    this.rules = COMMON_RULES[distributor];
    this.#distributor = distributor;
    this.#name = DISTRIBUTOR_NAMES[distributor];
    this.#reporter = reporter;
  }

  report(rule: Rule, span: Span, message: string, hint?: Hint): void {
    this.#reporter.add(rule, span, message, hint);
  }

  /** @param cause A sentence without its full stop. */
  drop(rule: Rule, span: Span, cause: string, hint?: Hint): void {
    this.dropped = true;
    this.report(rule, span, `${cause}, so ${this.#name} drops the line.`, hint);
  }

  /** @param span Where the term is written, with its signs. */
  term(token: Token, excluded = false, span: Span = token): WrittenTerm {
    const identifier = this.#identify(token);
    return { text: token.text, start: span.start, end: span.end, excluded, partial: false, identifier };
  }

  gives(token: Token): WrittenTerm {
    if (token.text !== '') return this.term(token);
    this.drop(this.rules['nothing-to-give'], token, 'The first field names nothing to give', 'Name a form to give.');
    return { ...token, excluded: false, partial: false, identifier: NOTHING };
  }

  checkKeywordName(keyword: WrittenTerm): void {
    if (!/^[\da-f]{8}$/i.test(keyword.text)) return;
    const form = fromFullFormId(parseInt(keyword.text, 16));
    const message = `Without 0x, ${quote(keyword.text)} is no FormID: ${this.#name} creates a keyword of that name, and gives that.`;
    const hint = form.kind === 'local' ? `Write 0x${keyword.text}.` : undefined;
    this.report(this.rules['form-id-as-keyword'], keyword, message, hint);
  }

  chance(field: Token | undefined): number {
    if (!isSet(field)) return 100;
    const chance = leadingNumber(field.text);
    if (chance === undefined) this.notANumber(field, 'chance');
    return chance ?? 100;
  }

  notANumber(token: Token, what: string): void {
    const cause = `The ${what} ${quote(token.text)} does not start with a number`;
    const hint = token.text.includes(';') ? this.rules['comment-in-value'].fix : undefined;
    this.drop(this.rules['not-a-number'], token, cause, hint);
  }

  /** @param chance The field in which a comment does no harm. */
  checkComments(fields: readonly Token[], chance: Token | undefined): void {
    const field = fields.find(({ text }) => text.includes(';'));
    if (!field || field === chance || (chance && field.start > chance.start)) return;
    const message = `A ; starts a comment only at the start of a line. ${this.#name} reads this field as ${quote(field.text)}, so the line does not match what is meant.`;
    this.report(this.rules['comment-in-value'], slice(field, field.text.indexOf(';')), message);
  }

  checkStars(filter: WrittenFilter, terms: readonly WrittenTerm[]): void {
    for (const term of terms) {
      if (!term.text.includes('*') || term.identifier === NOTHING || term.text.includes(';')) continue;
      const message = `${this.#name} looks for the * in ${quote(term.text)} itself, so ${effectOfMiss(term)}.`;
      this.report(this.rules['literal-star'], term, message);
    }
    const included = filter.terms.filter(({ excluded }) => !excluded);
    const [plain, starred] = [included.find(({ partial }) => !partial), included.find(({ partial }) => partial)];
    if (!plain || !starred) return;
    const message = `A record must match both a plain term, such as ${quote(plain.text)}, and a * term, such as ${quote(spellTerm(starred))}. So the line matches fewer than either would alone.`;
    this.report(this.rules['plain-and-star-terms'], filter, message);
  }

  /**
   * Of two traits of a kind, the last counts.
   * @param read Gives a trait and its kind, or undefined for an unknown one.
   * @param known The spellings to suggest.
   */
  traits(
    tokens: readonly Token[],
    read: (token: Token) => { kind: string; trait: Trait } | undefined,
    known: readonly string[],
  ): Trait[] {
    const byKind = new Map<string, Trait>();
    for (const token of tokens) {
      const { kind = '', trait } = read(token) ?? {};
      const earlier = byKind.get(kind);
      if (trait) byKind.set(kind, trait);
      else if (token.text !== '' && !token.text.includes(';')) this.#unknownTrait(token, known);
      if (trait && earlier && (earlier.fact !== trait.fact || earlier.min !== trait.min || earlier.max !== trait.max)) {
        const message = `Of ${quote(earlier.text)} and ${quote(trait.text)}, ${this.#name} keeps only the last, so the line matches other records than are meant.`;
        this.report(this.rules['repeated-trait'], earlier, message);
      }
    }
    return [...byKind.values()];
  }

  #unknownTrait(token: Token, known: readonly string[]): void {
    const message = `${this.#name} does not know the trait ${quote(token.text)} here and ignores it, so the line matches more.`;
    this.report(this.rules['unknown-trait'], token, message, () => {
      if (known.length === 0) return 'This type has no traits. Write NONE.';
      if (known.includes(token.text.trim())) return 'Remove the space beside it.';
      return didYouMean(token.text, known) ?? `The traits here are ${listOf(known, 'and', 20)}.`;
    });
  }

  #identify(token: Token): Identifier {
    const { text } = token;
    const parts = text.split('~');
    if (parts.length === 2 || (parts.length > 2 && this.#distributor === 'spid')) {
      const digits = /^\s*(?:0x)?([\da-f]+)/i.exec(parts[0]!)?.[1];
      const form = parseIdentifier(`${digits}~${parts[1]}`);
      if (digits !== undefined && form.kind === 'local') return form;
      const cause = `${quote(text)} is not a FormID, a ~ and a plugin`;
      this.drop(this.rules['not-a-number'], token, cause, 'Write a FormID as 0x800~Plugin.esp.');
      return NOTHING;
    }
    if (PLUGIN_NAME[this.#distributor].test(text)) return PLUGIN;
    const digits = /^0x0*([\da-f]{1,8})$/i.exec(text)?.[1];
    const form = digits === undefined ? undefined : fromFullFormId(parseInt(digits, 16), text);
    return form && form.kind !== 'editor' ? form : WORD;
  }
}

/** What it means for a line that one of its terms matches nothing. */
export function effectOfMiss({ excluded }: Pick<WrittenTerm, 'excluded'>): string {
  return excluded ? 'it excludes nothing and the line matches more' : 'it matches nothing and the line matches fewer';
}
