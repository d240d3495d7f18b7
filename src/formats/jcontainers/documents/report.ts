import type { Span } from '../../../core/diagnostics/positions.ts';
import { Reporter } from '../../../core/diagnostics/reporter.ts';
import { quote } from '../../../core/diagnostics/wording.ts';
import { Prefixes } from '../../../core/json/prefixes.ts';
import { digitAt, readCInteger } from '../model/c-integer.ts';
import { Form, FORM_PREFIX, isLight, largestIdOf, NO_FORM, parseForm } from '../model/form.ts';
import type { LoadOrder } from '../model/load-order.ts';
import { DOCUMENT_RULES as RULES } from '../rules.ts';

export const REFERENCE_PREFIX = '__reference|';
const MARKERS = ['__formData', '__metaInfo', REFERENCE_PREFIX];

/** A place where a document names a form. */
export interface Mention extends Span {
  readonly form: Form;
}

export interface NamedPlugin {
  /** Its forms, up to their hex digits. */
  readonly prefix: string;
  readonly name: string;
  readonly largestId: number;
}

/** What the game does is not known without the reader. */
const UNREADABLE_TO_SOME = { ...RULES['jc-unreadable'], effect: undefined };

const HEX_WITHOUT_PREFIX = /^[\da-f]+$/i;

/** What is noticed while one text is read. */
export class Report {
  readonly reporter: Reporter;
  /** Only what would trouble any strict reader, for a file that may be another tool's. */
  readonly strictReporter: Reporter;
  /** Set it to have them listed. Most readers have no use for the list, which can be very long. */
  mentions: Mention[] | undefined;
  refused = false;
  readonly formPrefixes = new Prefixes<NamedPlugin>();
  readonly #text: string;
  readonly #order: LoadOrder;
  #marked: boolean | undefined;
  readonly #plugins = new Set<string>();

  constructor(text: string, order: LoadOrder) {
    this.reporter = new Reporter(text);
    this.strictReporter = new Reporter(this.reporter.lines);
    this.#text = text;
    this.#order = order;
  }

  /** Whether the text is plainly meant for JContainers. */
  get marked(): boolean {
    return (this.#marked ??= MARKERS.some((marker) => this.#text.includes(marker)));
  }

  /** Those of the forms that have been read, in each spelling. */
  get plugins(): string[] {
    return [...this.#plugins];
  }

  refuse(span: Span, cause: string, hint: string): void {
    const anyReader = `${cause} A strict JSON reader may refuse the whole file.`;
    if (!this.refused) this.strictReporter.add(UNREADABLE_TO_SOME, span, anyReader, hint);
    this.refused = true;
    if (this.marked) this.reporter.add(RULES['jc-refused'], span, `${cause} JContainers refuses the whole file.`, hint);
    else this.reporter.add(RULES['jc-unreadable'], span, `${cause} JContainers would refuse the whole file.`, hint);
  }

  /** Reads and notes a form string. Undefined if it is malformed, and None if its plugin does not load. */
  form(text: string, start: number, end: number): Form | undefined {
    const plugin = this.formPrefixes.match(this.#text, start + 1);
    return (plugin && this.plainForm(plugin, start, end)) ?? this.#noted(this.#anyForm(text, start, end), start, end);
  }

  /** A shortcut for nearly every form: of a plugin named before, in hex that needs no masking. */
  plainForm({ name, prefix, largestId }: NamedPlugin, start: number, end: number): Form | undefined {
    const source = this.#text;
    let id = 0;
    for (let at = start + 1 + prefix.length; at < end - 1; at++) {
      const digit = digitAt(source, at);
      if (digit > 15 || (id = id * 16 + digit) > largestId) return undefined;
    }
    return id === 0 ? undefined : this.#noted(new Form(name, id), start, end);
  }

  #noted(form: Form | undefined, start: number, end: number): Form | undefined {
    if (!form || form === NO_FORM || form.plugin === '') return form;
    this.mentions?.push({ form, start, end });
    return this.#order.plugins ? this.#order.admit(form) : form;
  }

  #anyForm(text: string, start: number, end: number): Form | undefined {
    const form = parseForm(text);
    if (!form) return undefined;
    const name = form.plugin;
    this.checkNumber(text, text.indexOf('|', FORM_PREFIX.length) + 1, start, end, form);
    if (name !== '' && form !== NO_FORM && !this.#plugins.has(name)) {
      this.#plugins.add(name);
      this.formPrefixes.add({ prefix: `${FORM_PREFIX}${name}|0x`, name, largestId: largestIdOf(name) });
    }
    return form;
  }

  /** Warns if the C integer at `from` is not read as its writer would expect. */
  checkNumber(text: string, from: number, start: number, end: number, form?: Form): void {
    const number = readCInteger(text, from);
    if (!number) return;
    const cut = number.end < text.length && text.slice(number.end).trim() !== '';
    const octal = number.radix === 8 && Math.abs(number.value) > 7;
    const masked = form && number.value >>> 24 !== 0xfe && (number.value & 0xfff000) !== 0 && isLight(form.plugin);
    if (!cut && !octal && !masked) return;
    const written = text.slice(from).trim();
    const cause = cut
      ? `reading stops before ${quote(text.slice(number.end))}`
      : octal
        ? 'a leading zero makes it octal'
        : 'a light plugin’s FormIDs have three hex digits';
    const message = `${quote(written)} is read as ${form ? `0x${form.id.toString(16)}` : number.value}, because ${cause}.`;
    const hint = form ? hexHint(written) : 'Write the number in decimal without leading zeros, or in hex with 0x.';
    this.reporter.add(RULES['jc-misread-number'], { start, end }, message, hint);
  }
}

/** For a FormID that was copied from an editor without its `0x`. */
export function hexHint(written: string): string | undefined {
  return written.length <= 8 && HEX_WITHOUT_PREFIX.test(written) ? `If it is hex, write 0x${written}.` : undefined;
}
