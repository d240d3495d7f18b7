// DAR's _conditions.txt, as OAR reads it.
import { WHOLE_FILE, type Span } from '../../../core/diagnostics/positions.ts';
import { Reporter } from '../../../core/diagnostics/reporter.ts';
import { didYouMean } from '../../../core/diagnostics/suggest.ts';
import { quote } from '../../../core/diagnostics/wording.ts';
import { perContent } from '../../../core/files/content-cache.ts';
import { decodeText } from '../../../core/files/text.ts';
import type { Condition } from '../conditions/condition.ts';
import { conditionNamed, NAMED_CONDITIONS } from '../conditions/names.ts';
import { RULES } from '../rules.ts';
import { trimSpaces } from './components.ts';
import { readDarArguments } from './dar-arguments.ts';
import { unavailable } from './json-conditions.ts';
import { BLANK_SUBMOD, type SubmodDocument } from './submod.ts';

const GROWTH = 40;
const TEXT_AFTER_RETURN = /\r[^\S\r]*\S/;
const SAVE_WITH_CRLF = 'Save the file with Windows line endings.';
const SAVE_AS_UTF_8 = 'Save the file as "UTF-8", not "UTF-8 with BOM" or "UTF-16".';

export const readConditionsText = perContent((bytes): SubmodDocument => {
  const { text, encoding, byteOrderMark } = decodeText(bytes);
  const reporter = new Reporter(text);
  if (encoding.startsWith('utf-16')) {
    const message = 'The file is saved as UTF-16, in which OAR finds no name that it knows, so the folder never plays.';
    reporter.add(RULES['oar-dar-line-unknown'], WHOLE_FILE, message, SAVE_AS_UTF_8);
    return { ...BLANK_SUBMOD, reporter, conditions: [unavailable('(UTF-16 text)', WHOLE_FILE, 1, 1)] };
  }
  const conditions: Condition[] = [];
  let group: Condition[] | undefined;
  let [offset, ordinal] = [0, 0];
  // Windows ends a text file at Ctrl-Z.
  for (const raw of text.split('\x1a', 1)[0]!.split('\n')) {
    const marked = byteOrderMark && offset === 0;
    const line = trimSpaces(raw.replace(/\r$/, ''));
    const start = offset + raw.indexOf(line);
    offset += raw.length + 1;
    checkLineEnd(line, start, reporter);
    if (!marked && (line === '' || line.startsWith(';'))) continue;
    const condition = readLine(line, start, marked, ++ordinal, reporter);
    const joinsNext = line.endsWith('OR');
    if (joinsNext && !group) {
      const { span, line: number } = condition;
      const { type } = conditionNamed('OR')!;
      conditions.push({ ...unavailable('OR', span, number, ++ordinal), type, children: (group = []), faulty: false });
    }
    (group ?? conditions).push(condition);
    if (!joinsNext) group = undefined;
  }
  return { ...BLANK_SUBMOD, reporter, conditions };
}, GROWTH);

/** An editor shows more lines here than OAR reads, even in a comment. */
function checkLineEnd(line: string, start: number, reporter: Reporter): void {
  const at = line.search(TEXT_AFTER_RETURN);
  if (at < 0) return;
  const message = 'OAR does not end a line at a lone carriage return, so it ignores the lines that seem to follow.';
  reporter.add(RULES['oar-dar-line-rest'], { start, end: start + at }, message, SAVE_WITH_CRLF);
}

function readLine(line: string, start: number, marked: boolean, ordinal: number, reporter: Reporter): Condition {
  const negated = !marked && line.startsWith('NOT');
  const call = negated ? trimSpaces(line.slice(3)) : line;
  const at = (from: number, to: number): Span => {
    const offset = start + line.length - call.length;
    return { start: offset + from, end: offset + to };
  };
  const opening = /[ (]+/.exec(call);
  const argumentStart = opening ? opening.index + opening[0].length : call.length;
  const name = argumentStart === call.length ? call : call.slice(0, opening!.index);
  const span = at(0, name.length);
  const blank = unavailable(name, span, reporter.lines.rangeOf(span).line, ordinal);
  const named = marked ? undefined : conditionNamed(name);
  if (!named) {
    reportUnknown(name, span, marked, reporter);
    return blank;
  }
  const closing = call.indexOf(')', argumentStart);
  const argumentEnd = closing < 0 ? call.length : closing;
  if (named.type.test === undefined) {
    const message = `On its own, ${quote(name)} is read as a condition with nothing in it, and joins no lines.`;
    reporter.add(RULES['oar-dar-line-rest'], span, message, 'Put OR or AND at the end of the line before.');
    return { ...blank, type: named.type, args: named.defaults, negated };
  }
  // With no brackets, as in `IsFemale AND`, what follows a name that takes nothing is no argument.
  const bare = closing < 0 && named.parameters.length === 0;
  const written = bare ? '' : call.slice(argumentStart, argumentEnd);
  const restStart = bare ? name.length : Math.min(argumentEnd + 1, call.length);
  if (!TEXT_AFTER_RETURN.test(line)) checkRest(call.slice(restStart), at(restStart, call.length), reporter);
  const read = readDarArguments(named, written, written === '' ? span : at(argumentStart, argumentEnd), reporter);
  return { ...blank, type: named.type, negated, ...read };
}

function reportUnknown(name: string, span: Span, marked: boolean, reporter: Reporter): void {
  const rule = RULES['oar-dar-line-unknown'];
  if (marked) {
    reporter.add(
      rule,
      span,
      'The file starts with a byte-order mark, so its first line is always false.',
      SAVE_AS_UTF_8,
    );
  } else if (name.includes('\t')) {
    reporter.add(
      rule,
      span,
      'OAR takes a tab for part of a name, so this line is always false.',
      'Use spaces, not tabs.',
    );
  } else if (name.includes('\r')) {
    reporter.add(
      rule,
      span,
      'OAR does not end a line at a lone carriage return, so this is always false.',
      SAVE_WITH_CRLF,
    );
  } else {
    const hint = (): string | undefined =>
      /^not$/i.test(name)
        ? 'Write NOT in capitals.'
        : /^(?:\/\/|#)/.test(name)
          ? 'Start a comment with a semicolon.'
          : didYouMean(
              name,
              NAMED_CONDITIONS.map((known) => known.name),
            );
    reporter.add(
      rule,
      span,
      `OAR has no condition ${quote(name)}, so this line is always false, even after NOT.`,
      hint,
    );
  }
}

/** What follows a line's first condition. */
function checkRest(rest: string, span: Span, reporter: Reporter): void {
  const code = rest.split(/;|\/\//, 1)[0]!;
  const words = code.split(/[\s()]+/).filter((word) => !/^(?:and|or|not|)$/i.test(word));
  const rule = RULES['oar-dar-line-rest'];
  if (words.some((word) => conditionNamed(word)) || /\w\s*\(/.test(code)) {
    reporter.add(rule, span, 'OAR reads only the first condition of a line, and ignores this.');
  } else if (/\bor\b/i.test(code) && !rest.endsWith('OR')) {
    const message = 'A line joins the next with OR only if those two capitals end it. OAR reads this as AND.';
    reporter.add(rule, span, message, 'End the line with OR, and put a comment on a line of its own.');
  } else if (rest.endsWith('OR') && !/\bor\b/i.test(code)) {
    reporter.add(
      rule,
      span,
      'This line ends in the letters OR, so OAR joins it to the next with OR.',
      'Put the comment on a line of its own.',
    );
  }
}
