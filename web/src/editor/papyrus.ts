import type { StreamParser } from '@codemirror/language';
import {
  FALLOUT_FLAGS,
  FALLOUT_KEYWORDS,
  FLAGS,
  KEYWORDS,
  LITERAL_WORDS,
  TYPE_WORDS,
} from '../../../src/formats/papyrus/syntax/words.ts';

const COLOURED = new Set([KEYWORDS, FALLOUT_KEYWORDS, FLAGS, FALLOUT_FLAGS, TYPE_WORDS, LITERAL_WORDS].flat());

/** Only colours. Its state is what closes the comment or documentation that is open. */
export const papyrus: StreamParser<{ closer?: string }> = {
  name: 'papyrus',
  startState: () => ({}),
  token(stream, state) {
    state.closer ??= stream.match(';/') ? '/;' : stream.match('{') ? '}' : undefined;
    if (state.closer) {
      if (stream.skipTo(state.closer) && stream.match(state.closer)) state.closer = undefined;
      else stream.skipToEnd();
      return 'comment';
    }
    if (stream.match(/^;.*/)) return 'comment';
    if (stream.match(/^"(?:[^"\\]|\\.)*"?/)) return 'string';
    if (stream.match(/^(?:0x[\da-f]+|\d+(?:\.\d+)?)/i)) return 'number';
    if (stream.match(/^\w+/)) {
      return COLOURED.has(stream.current().toLowerCase()) ? 'keyword' : stream.peek() === '(' ? 'propertyName' : null;
    }
    stream.next();
    return null;
  },
  languageData: { commentTokens: { line: ';' } },
};
