import type { Reporter } from '../../../core/diagnostics/reporter.ts';
import { quote } from '../../../core/diagnostics/wording.ts';
import { COMMON_RULES, DISTRIBUTOR_NAMES, type Distributor } from '../rules.ts';
import type { Entry } from './lines.ts';
import { slice, trim } from './tokens.ts';

/** The entries that a distributor is handed: those above the first section. */
export function* entriesOf(text: string, distributor: Distributor, reporter: Reporter): Generator<Entry> {
  const [rules, name] = [COMMON_RULES[distributor], DISTRIBUTOR_NAMES[distributor]];
  let section: string | undefined;
  let line = 0;
  for (const { 1: content = '', index } of text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    line++;
    const whole = trim({ text: content, start: index, end: index + content.length });
    if (whole.text === '' || /^[;#]/.test(whole.text)) continue;
    const equals = whole.text.indexOf('=');
    if (whole.text.startsWith('[')) {
      section ??= `${quote(whole.text)} on line ${line}`;
    } else if (equals <= 0) {
      if (whole.text.includes('|')) {
        reporter.add(rules['missing-key'], whole, `This line does not start with a key and =, so ${name} drops it.`);
      }
    } else if (section !== undefined) {
      const message = `${name} reads only what is above the first section, ${section}, so it drops this line.`;
      reporter.add(rules['below-section'], whole, message);
    } else {
      yield { line, key: trim(slice(whole, 0, equals)), value: trim(slice(whole, equals + 1)) };
    }
  }
}
