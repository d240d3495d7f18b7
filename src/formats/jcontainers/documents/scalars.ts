import { quote } from '../../../core/diagnostics/wording.ts';
import { EXACT_DIGITS, type JsonTokens } from '../../../core/json/tokens.ts';
import { Float } from '../model/float.ts';
import { FORM_PREFIX, NO_FORM, type Form } from '../model/form.ts';
import { equalFolded, isReadable } from '../model/text.ts';
import { DOCUMENT_RULES as RULES } from '../rules.ts';
import { hexHint, REFERENCE_PREFIX, type Report } from './report.ts';

const LONGEST_INT64 = '-9223372036854775808'.length;

/** The value of the number that `tokens` has just read. */
export function readNumber(tokens: JsonTokens, text: string, report: Report): number | Float {
  const { number } = tokens;
  if (tokens.integer) return (number | 0) === number ? number | 0 : wrap(tokens, text, report);
  const float = new Float(number);
  if (Number.isFinite(float.value)) return float;
  const written = quote(text.slice(tokens.start, tokens.end));
  if (Number.isFinite(number)) {
    const message = `${written} is too large for a 32-bit float, so it is read as infinite.`;
    report.reporter.add(RULES['jc-float-infinite'], tokens, message);
  } else report.refuse(tokens, `${written} is too large to be read.`, RULES['jc-float-infinite'].fix);
  return float;
}

function wrap(tokens: JsonTokens, text: string, report: Report): number {
  const written = text.slice(tokens.start, tokens.end);
  let int = tokens.number | 0;
  if (written.length > EXACT_DIGITS) {
    const exact = written.length <= LONGEST_INT64 ? BigInt(written) : undefined;
    if (exact === undefined || BigInt.asIntN(64, exact) !== exact) {
      report.refuse(tokens, `${quote(written)} does not fit in 64 bits.`, 'Write it as a string.');
      return 0;
    }
    int = Number(BigInt.asIntN(32, exact));
  }
  report.reporter.add(RULES['jc-int-wraps'], tokens, `${written} does not fit in 32 bits, so it is read as ${int}.`);
  return int;
}

/** Only an escape can put a NUL or half a character into valid JSON. */
export function checkEscapes(tokens: JsonTokens, report: Report): void {
  if (isReadable(tokens.string)) return;
  if (tokens.string.includes('\0')) report.refuse(tokens, 'This text holds \\u0000.', 'Remove the \\u0000.');
  else
    report.refuse(tokens, 'This text holds half of a \\u surrogate pair.', 'Write the whole character, or remove it.');
}

/** The value of a string that starts with an underscore, and is neither a well-made form nor a reference. */
export function readSpecialString(tokens: JsonTokens, report: Report): string | Form {
  const { string } = tokens;
  if (string.startsWith(FORM_PREFIX)) {
    const [, , number] = string.split('|', 3);
    const lack = number === undefined ? 'a plugin name, a | and a number' : 'a number of at most 32 bits at its end';
    const message = `${quote(string)} needs ${lack}, so it is read as the form None.`;
    report.reporter.add(RULES['jc-malformed-form'], tokens, message, hexHint(number ?? ''));
    return NO_FORM;
  }
  const meant = [FORM_PREFIX, REFERENCE_PREFIX].find((prefix) => equalFolded(string.slice(0, prefix.length), prefix));
  if (meant) {
    const message = `${quote(string)} is read as plain text, because of its letter case.`;
    report.reporter.add(RULES['jc-misspelled-marker'], tokens, message, `Start it with ${meant}`);
  }
  return string;
}
