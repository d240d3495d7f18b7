import { Findings } from '../../diagnostics/findings.ts';
import { WHOLE_FILE, type Span } from '../../diagnostics/positions.ts';
import { quote } from '../../diagnostics/wording.ts';
import { perContent } from '../../files/content-cache.ts';
import { decodeText } from '../../files/text.ts';
import { parseIdentifier, type FormIdentifier } from '../../forms/identifier.ts';
import { GROUP_RULES } from './rule-table.ts';

export interface GroupLine extends Span {
  readonly form: FormIdentifier;
}

export interface GroupDocument {
  readonly findings: Findings;
  /** Those that could be an identifier. */
  readonly lines: readonly GroupLine[];
}

export const groupDocumentOf = perContent(readGroup, 20);

/** DAF has no comments, but it drops what does not resolve, and authors rely on that. */
const COMMENT = /^(?:[#;]|\/\/)/;
const MORE_THAN_AN_IDENTIFIER = /^[^~]*(?:[,;#"]|\/\/)|\.es[plm](?:\s*[,;#"]|\s+\/\/)/i;

function readGroup(bytes: Uint8Array): GroupDocument {
  const { text, encoding, byteOrderMark } = decodeText(bytes);
  const findings = new Findings(text);
  if (encoding === 'utf-16le' || encoding === 'utf-16be') {
    findings.add(
      GROUP_RULES['daf-group-encoding'],
      WHOLE_FILE,
      'The file is saved as UTF-16, so DAF finds no form in it.',
    );
    return { findings, lines: [] };
  }
  const lines: GroupLine[] = [];
  let written = 0;
  for (const match of text.matchAll(/\S[^\r\n]*/g)) {
    const line = match[0].trimEnd();
    if (COMMENT.test(line)) continue;
    const span = { start: match.index, end: match.index + line.length };
    if (written++ === 0 && byteOrderMark && !/[\r\n]/.test(text.slice(0, span.start))) {
      const message =
        'The file starts with a byte-order mark. DAF may read it as part of this line, and drop the line.';
      findings.add(GROUP_RULES['daf-group-byte-order-mark'], span, message);
    }
    if (line.startsWith('!')) {
      const message = `A group cannot exclude, so DAF drops the line ${quote(line)}.`;
      findings.add(GROUP_RULES['daf-group-line-dropped'], span, message, "Put the exclusion in the preset's filter.");
    } else if (MORE_THAN_AN_IDENTIFIER.test(line)) {
      findings.add(
        GROUP_RULES['daf-group-line-dropped'],
        span,
        `${quote(line)} is more than one identifier, so DAF drops the line.`,
      );
    } else lines.push({ ...span, form: parseIdentifier(line) });
  }
  if (written === 0) {
    findings.add(
      GROUP_RULES['daf-group-empty'],
      WHOLE_FILE,
      'The group is empty, so DAF refuses every preset that names it.',
    );
  }
  return { findings, lines };
}
