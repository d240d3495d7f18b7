import { WHOLE_FILE } from '../../core/diagnostics/positions.ts';
import { Reporter } from '../../core/diagnostics/reporter.ts';
import { defineRules } from '../../core/diagnostics/rule.ts';
import { decodeText } from '../../core/files/text.ts';
import type { JsonNode } from '../../core/json/nodes.ts';
import { parseAsRapidJson } from '../../core/json/rapid-json.ts';

export const DAF_JSON_RULES = defineRules({
  'daf-json-syntax': {
    severity: 'error',
    effect: 'refused',
    summary: 'The file is not strict JSON. DAF allows no comments, trailing commas or numbers such as `01`.',
    fix: 'Correct the JSON.',
  },
  'daf-json-encoding': {
    severity: 'error',
    effect: 'refused',
    summary: 'The file is saved as UTF-16, which DAF cannot read.',
    fix: 'Save it as UTF-8. In Notepad: File, Save as, Encoding.',
  },
  'daf-json-byte-order-mark': {
    severity: 'warning',
    summary: 'A preset starts with a UTF-8 byte-order mark, for which DAF may refuse it.',
    fix: 'Save it as "UTF-8", not "UTF-8 with BOM".',
  },
});

export interface DafJson {
  /** What was meant, even if the game refuses it. Undefined if the text is too broken to tell. */
  readonly root: JsonNode | undefined;
  /** Add the file's other findings to these. */
  readonly reporter: Reporter;
  readonly text: string;
}

/** Reads a file as RapidJSON does with its defaults. Repeated keys are left to the caller. */
export function readDafJson(bytes: Uint8Array, kind: 'preset' | 'variables'): DafJson {
  const { text, encoding, byteOrderMark } = decodeText(bytes);
  const reporter = new Reporter(text);
  if (encoding === 'utf-16le' || encoding === 'utf-16be') {
    reporter.add(DAF_JSON_RULES['daf-json-encoding'], WHOLE_FILE, 'The file is saved as UTF-16, so DAF refuses it.');
  } else if (byteOrderMark && kind === 'preset') {
    const message = 'The file starts with a byte-order mark. DAF may refuse a preset that has one.';
    reporter.add(DAF_JSON_RULES['daf-json-byte-order-mark'], WHOLE_FILE, message);
  }
  const { root, problems } = parseAsRapidJson(text);
  for (const problem of problems) {
    reporter.add(DAF_JSON_RULES['daf-json-syntax'], problem, `${problem.message} DAF refuses the file.`, problem.hint);
  }
  return { root, reporter, text };
}
