import { Findings } from '../../diagnostics/findings.ts';
import type { Span } from '../../diagnostics/positions.ts';
import { quote } from '../../diagnostics/wording.ts';
import { readCInteger } from '../model/c-integer.ts';
import { FORM_PREFIX, isLight, NO_FORM, parseForm, type Form } from '../model/form.ts';
import type { LoadOrder } from '../model/load-order.ts';
import { DOCUMENT_RULES as RULES } from '../rules.ts';

export const REFERENCE_PREFIX = '__reference|';
export const MARKERS = ['__formData', '__metaInfo', REFERENCE_PREFIX];

/** A place where a document names a form. */
export interface FormMention extends Span {
  readonly form: Form;
  readonly isKey: boolean;
}

const HEX_WITHOUT_PREFIX = /^[\da-f]+$/i;

/** What is noticed while one text is read. */
export class Report {
  readonly findings: Findings;
  readonly mentions: FormMention[] = [];
  refused = false;
  readonly #text: string;
  readonly #order: LoadOrder;
  #marked: boolean | undefined;

  constructor(text: string, order: LoadOrder) {
    this.findings = new Findings(text);
    this.#text = text;
    this.#order = order;
  }

  /** Whether the text is plainly meant for JContainers. */
  get marked(): boolean {
    return (this.#marked ??= MARKERS.some((marker) => this.#text.includes(marker)));
  }

  refuse(span: Span, cause: string, hint: string): void {
    this.refused = true;
    if (this.marked) this.findings.add(RULES['jc-refused'], span, `${cause} JContainers refuses the whole file.`, hint);
    else this.findings.add(RULES['jc-unreadable'], span, `${cause} JContainers would refuse the whole file.`, hint);
  }

  /** Reads and notes a form string. Undefined if it is malformed, and None if its plugin does not load. */
  form(text: string, start: number, end: number, isKey: boolean): Form | undefined {
    const form = parseForm(text);
    if (!form) return undefined;
    this.checkNumber(text, FORM_PREFIX.length + form.plugin.length + 1, start, end, form);
    if (form !== NO_FORM && form.plugin !== '') this.mentions.push({ form, isKey, start, end });
    return this.#order.admit(form);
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
    this.findings.add(RULES['jc-misread-number'], { start, end }, message, hint);
  }
}

/** For a FormID that was copied from an editor without its `0x`. */
export function hexHint(written: string): string | undefined {
  return written.length <= 8 && HEX_WITHOUT_PREFIX.test(written) ? `If it is hex, write 0x${written}.` : undefined;
}
