import { WHOLE_FILE, type Span } from '../../../core/diagnostics/positions.ts';
import { Reporter } from '../../../core/diagnostics/reporter.ts';
import { quote } from '../../../core/diagnostics/wording.ts';
import { perContent } from '../../../core/files/content-cache.ts';
import { decodeText } from '../../../core/files/text.ts';
import { parseIdentifier, type FormIdentifier } from '../../../core/forms/identifier.ts';
import { GROUP_RULES } from './rule-table.ts';

export interface GroupLine extends Span {
  readonly form: FormIdentifier;
}

export interface GroupDocument {
  readonly reporter: Reporter;
  /** Those that could be an identifier. */
  readonly lines: readonly GroupLine[];
}

export const groupDocumentOf = perContent(readGroup, 20);

/** DAF has no comments, but it drops what does not resolve, and authors rely on that. */
const COMMENT = /^(?:[#;]|\/\/)/;
const MORE_THAN_AN_IDENTIFIER = /^[^~]*(?:[,;#"]|\/\/)|\.es[plm](?:\s*[,;#"]|\s+\/\/)/i;

/** Lines are trimmed of plain blanks only. These come with text that is pasted from a web page, or from two files. */
const INVISIBLE = /(?![ \t])[\p{Cc}\p{Cf}\p{Z}]/u;
const NOTHING_VISIBLE = /^[\p{Cc}\p{Cf}\p{Z}]*$/u;

function readGroup(bytes: Uint8Array): GroupDocument {
  const { text, encoding, byteOrderMark } = decodeText(bytes);
  const reporter = new Reporter(text);
  if (encoding === 'utf-16le' || encoding === 'utf-16be') {
    reporter.add(
      GROUP_RULES['daf-group-encoding'],
      WHOLE_FILE,
      'The file is saved as UTF-16, so DAF finds no form in it.',
    );
    return { reporter, lines: [] };
  }
  const lines: GroupLine[] = [];
  let written = 0;
  let partlyUtf16 = false;
  for (const match of text.matchAll(/[^ \t\r\n](?:[^\r\n]*[^ \t\r\n])?/g)) {
    const [line] = match;
    if (NOTHING_VISIBLE.test(line) || COMMENT.test(line.trimStart())) continue;
    const span = { start: match.index, end: match.index + line.length };
    if (written++ === 0 && byteOrderMark && !/[\r\n]/.test(text.slice(0, span.start))) {
      const message =
        'The file starts with a byte-order mark. DAF may read it as part of this line, and drop the line.';
      reporter.add(GROUP_RULES['daf-group-byte-order-mark'], span, message);
    }
    const invisible = invisibleIn(line);
    if (/\0.\0/.test(line)) {
      const message =
        'This part of the file is in UTF-16, as ">>" in Windows PowerShell writes it. DAF drops its lines.';
      const hint = 'Type these lines again, and save the file as UTF-8.';
      if (!partlyUtf16) reporter.add(GROUP_RULES['daf-group-encoding'], span, message, hint);
      partlyUtf16 = true;
    } else if (invisible) {
      const message = `This line has the invisible character ${invisible}, so DAF drops it.`;
      reporter.add(GROUP_RULES['daf-group-line-dropped'], span, message, 'Delete the line, and type it again.');
    } else if (line.startsWith('!')) {
      const message = `A group cannot exclude, so DAF drops the line ${quote(line)}.`;
      reporter.add(GROUP_RULES['daf-group-line-dropped'], span, message, "Put the exclusion in the preset's filter.");
    } else if (MORE_THAN_AN_IDENTIFIER.test(line)) {
      reporter.add(
        GROUP_RULES['daf-group-line-dropped'],
        span,
        `${quote(line)} is more than one identifier, so DAF drops the line.`,
      );
    } else lines.push({ ...span, form: parseIdentifier(line) });
  }
  if (written === 0) {
    reporter.add(
      GROUP_RULES['daf-group-empty'],
      WHOLE_FILE,
      'The group is empty, so DAF refuses every preset that names it.',
    );
  }
  return { reporter, lines };
}

/** As `U+00A0`. Inside a plugin's file name, any character may be meant. */
function invisibleIn(line: string): string | undefined {
  const found = INVISIBLE.exec(line.split('~', 1)[0]! + line.at(-1)!)?.[0];
  return found && `U+${found.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0')}`;
}
