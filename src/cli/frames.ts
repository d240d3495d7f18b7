import type { Diagnostic, Effect, Severity } from '../core/diagnostics/schemas.ts';
import { countOf } from '../core/diagnostics/wording.ts';
import { decodeText } from '../core/files/text.ts';
import { escapeControls, styled, type Line, type Piece, type Style } from './terminal.ts';

/** Where a diagnostic's file is, for someone who wants to open it. */
export interface Located {
  readonly name: string;
  readonly bytes?: Uint8Array;
}

export const SEVERITY_COLOURS: Record<Severity, Style> = { error: 'red', warning: 'yellow', info: 'cyan' };

const EFFECTS: Record<Effect, string> = {
  refused: 'the game refuses the file',
  ignored: 'this is ignored',
  misread: 'the game misreads this',
};

/** Of a long line, as in minified JSON, only this much is shown on either side of the mark's start. */
const BEFORE = 50;
const AFTER = 70;

// As text, because merely parsing a Unicode property loads its tables, which every start would pay for.
const NO_WIDTH = String.raw`[\p{Mn}\p{Cf}]`;
const DOUBLE_WIDTH = String.raw`[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff00-\uff60\p{Emoji_Presentation}]`;

const linesByContent = new WeakMap<Uint8Array, string[]>();

export function frameOf(diagnostic: Diagnostic, { name, bytes }: Located): Line[] {
  const { severity, code, message, line, column, endLine, endColumn, effect, hint } = diagnostic;
  const colour = SEVERITY_COLOURS[severity];
  const width = String(endLine).length;
  const gutter = (label: string | number, bar = '|'): Piece =>
    styled(`${String(label).padStart(width)} ${bar}`, 'blue', 'bold');
  const wholeFile = endLine === 1 && endColumn === 1;
  const frame: Line[] = [
    [styled(`${severity}[${code}]`, colour, 'bold'), styled(`: ${message}`, 'bold')],
    [styled(`${' '.repeat(width)}--> `, 'blue', 'bold'), wholeFile ? name : `${name}:${line}:${column}`],
  ];

  const lines = bytes && !wholeFile ? linesOf(bytes) : undefined;
  if (lines) {
    const mark = (number: number, from: number, to: number, label = ''): void => {
      const { text, indent, length } = excerptOf(lines[number - 1] ?? '', from, to);
      frame.push(
        [gutter(number), ` ${text}`.trimEnd()],
        [gutter(''), ' '.repeat(indent + 1), styled(`${'^'.repeat(length)} ${label}`.trimEnd(), colour, 'bold')],
      );
    };
    const label = effect && EFFECTS[effect];
    frame.push(gutter(''));
    // A mark on a line that is all but empty, such as a closing brace, says little without the line above.
    if (line > 1 && (lines[line - 1] ?? '').trim().length < 3) {
      frame.push([gutter(line - 1), ` ${excerptOf(lines[line - 2] ?? '', 0, 0).text}`.trimEnd()]);
    }
    if (endLine === line) mark(line, column - 1, endColumn - 1, label);
    else {
      mark(line, column - 1, Infinity);
      if (endLine > line + 1) frame.push(styled('...', 'blue', 'bold'));
      mark(endLine, Math.max(0, (lines[endLine - 1] ?? '').search(/\S/)), endColumn - 1, label);
    }
    if (hint) frame.push(gutter(''));
  }
  for (const place of diagnostic.related ?? []) {
    const where = `${place.mod ? `${place.mod}: ` : ''}${place.path}${place.line > 1 ? `:${place.line}:${place.column}` : ''}`;
    frame.push([gutter('', '='), styled(' see', 'bold'), `: ${where}: ${place.message}`]);
  }
  if (hint) frame.push([gutter('', '='), styled(' help', 'bold'), `: ${hint}`]);
  return [...frame, ''];
}

/** `2 errors, 1 warning`, or nothing. */
export function tallyOf(findings: readonly { readonly severity: Severity }[]): string {
  const nouns = { error: 'error', warning: 'warning', info: 'note' };
  return Object.entries(nouns)
    .map(([severity, noun]) => [findings.filter((finding) => finding.severity === severity).length, noun] as const)
    .flatMap(([count, noun]) => (count > 0 ? countOf(count, noun) : []))
    .join(', ');
}

function linesOf(bytes: Uint8Array): string[] {
  let lines = linesByContent.get(bytes);
  if (!lines) linesByContent.set(bytes, (lines = decodeText(bytes).text.split(/\r\n?|\n/)));
  return lines;
}

/** The part of a line around a span, and where the span lies in it, in the columns of a terminal. */
function excerptOf(line: string, from: number, to: number): { text: string; indent: number; length: number } {
  const start = Math.max(0, from - BEFORE);
  const end = Math.min(line.length, Math.max(from + AFTER, start + BEFORE + AFTER));
  const shown = (a: number, b: number): string =>
    escapeControls(line.slice(a, b).replaceAll('\t', '    ').toWellFormed());
  const lead = (start > 0 ? '…' : '') + shown(start, from);
  return {
    text: lead + shown(from, end) + (end < line.length ? '…' : ''),
    indent: columnsOf(lead),
    length: Math.max(1, columnsOf(shown(from, Math.min(to, end)))),
  };
}

function columnsOf(text: string): number {
  if (/^[ -~]*$/.test(text)) return text.length;
  const visible = text.replace(new RegExp(NO_WIDTH, 'gu'), '');
  return [...visible].length + (visible.match(new RegExp(DOUBLE_WIDTH, 'gu'))?.length ?? 0);
}
