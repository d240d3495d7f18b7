import type { JsonNode } from './nodes.ts';
import { parseJson, type ParsedJson } from './parse.ts';
import type { JsonProblem } from './scanner.ts';

const UNPAIRED_HIGH_SURROGATE = /[\ud800-\udbff](?![\udc00-\udfff])/;

/** As `parseJson`, with the problems for which RapidJSON, with its defaults, refuses a text. */
export function parseAsRapidJson(text: string): ParsedJson {
  const { root, problems } = parseJson(withoutPadding(text));
  return { root, problems: root ? [...problems, ...scalarProblems(root)] : problems };
}

/** To RapidJSON a NUL is the end of the text, which does no harm once the root is closed. */
function withoutPadding(text: string): string {
  const end = text.indexOf('\0');
  return end > 0 && parseJson(text.slice(0, end)).problems.length === 0 ? text.slice(0, end) : text;
}

function* scalarProblems(root: JsonNode): Iterable<JsonProblem> {
  const pending = [root];
  for (const node of pending) {
    const { start, end } = node;
    if (node.kind === 'array') for (const item of node.items) pending.push(item);
    else if (node.kind === 'object') for (const { key, value } of node.members) pending.push(key, value);
    else if (node.kind === 'string' && UNPAIRED_HIGH_SURROGATE.test(node.value)) {
      const message = 'This text has a \\u escape that is only half of a character.';
      yield { kind: 'syntax', start, end, message, hint: 'Type the character itself, or remove the escape.' };
    } else if (node.kind === 'number' && !Number.isFinite(node.value)) {
      yield { kind: 'syntax', start, end, message: 'This number is too large to read.', hint: 'Use a smaller number.' };
    }
  }
}
