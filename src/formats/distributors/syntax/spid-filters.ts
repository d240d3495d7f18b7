import { quote } from '../../../core/diagnostics/wording.ts';
import { SPID_RULES } from '../rules.ts';
import { effectOfMiss, NOTHING, WORD, type LineReader } from './line-reader.ts';
import { termsOf, type WrittenFilter, type WrittenTerm } from './lines.ts';
import { hasReplacedDash, rewritten, splitTrimmed } from './spid-rewriting.ts';
import { isSet, slice, split, trim, type Token } from './tokens.ts';

const NEVER_MATCHES = SPID_RULES['spid-term-never-matches'];
const FORM_OR_PLUGIN = /^0x[\da-f]+$|^(?:0x)?[\da-f]+~.+\.es|\.es[plm]$/i;

/** The terms of a list, of which none may be empty. */
export function termTokensOf(field: Token | undefined, reader: LineReader): Token[] {
  const tokens = isSet(field) ? splitTrimmed(field, ',') : [];
  const empty = tokens.find(({ text }) => text === '');
  if (empty) reader.drop(SPID_RULES['spid-empty-term'], empty, 'This list has an empty term');
  return tokens.filter(({ text }) => text !== '');
}

/** A term that names a form or a plugin. */
export function readForm(token: Token, reader: LineReader, excluded = false): WrittenTerm {
  const name = rewritten(excluded ? slice(token, 1) : token);
  if (hasReplacedDash(token) && !/^(?:0x)?[\da-f]+~/i.test(name.text)) {
    const cause = `The " - " becomes ~, and ${quote(name.text)} is no FormID`;
    // Some names start with letters that are hex digits too.
    if (/^[\da-f]/i.test(name.text))
      reader.report(SPID_RULES['spid-dash-in-name'], token, `${cause}: SPID finds nothing by it.`);
    else reader.drop(SPID_RULES['spid-dash-in-name'], token, cause);
    return { ...token, text: name.text, excluded, partial: false, identifier: NOTHING };
  }
  return reader.term(name, excluded, token);
}

export function readSpidFilter(field: Token, kind: 'strings' | 'forms', reader: LineReader): WrittenFilter {
  const terms: WrittenTerm[] = [];
  const groups: WrittenTerm[][] = [];
  for (const token of termTokensOf(field, reader)) {
    if (token.text.includes('+')) groups.push(split(token, '+').map((member) => readMember(member, kind, reader)));
    else terms.push(readTerm(token, kind, reader));
  }
  const filter = { field: kind, start: field.start, end: field.end, terms, groups };
  reader.checkStars(filter, termsOf(filter));
  if (groups.length > 1) {
    const message = `An NPC must match every member of all ${groups.length} groups, so the line matches fewer than one group would.`;
    reader.report(SPID_RULES['spid-several-groups'], field, message);
  }
  return filter;
}

function readTerm(token: Token, kind: 'strings' | 'forms', reader: LineReader): WrittenTerm {
  const excluded = token.text.startsWith('-');
  if (token.text.startsWith('-*')) {
    const term = literal(slice(token, 1), token, true);
    const message = `SPID cannot exclude by part of a text. It looks for ${quote(term.text)} itself, so ${effectOfMiss(term)}.`;
    reader.report(
      NEVER_MATCHES,
      token,
      message,
      'Give those NPCs a keyword on another line, and exclude that keyword.',
    );
    return term;
  }
  if (kind === 'forms') return readForm(token, reader, excluded);
  return readString(token, reader, excluded, token.text.startsWith('*'));
}

function readMember(token: Token, kind: 'strings' | 'forms', reader: LineReader): WrittenTerm {
  const lost = kind === 'forms' ? 'it drops the line' : 'the line matches nothing';
  if (token.text === '' || /^[-*]/.test(token.text)) {
    const cause =
      token.text === ''
        ? 'The group has an empty member'
        : `In a group, SPID takes the ${token.text[0]} as a plain character`;
    reader.report(NEVER_MATCHES, token, `${cause}, so ${lost}.`, 'Write it as a term of its own, after a comma.');
    return literal(token, token, false);
  }
  if (trim(token) !== token) {
    const message = `SPID keeps the space in ${quote(token.text)}, so probably ${lost}.`;
    reader.report(reader.rules['no-effect'], token, message, 'Remove the spaces around +.');
  }
  return kind === 'forms' ? readForm(token, reader) : readString(token, reader, false, false);
}

function readString(token: Token, reader: LineReader, excluded: boolean, partial: boolean): WrittenTerm {
  const { text } = rewritten(excluded || partial ? slice(token, 1) : token);
  const term = { ...token, text, excluded, partial, identifier: WORD };
  if (FORM_OR_PLUGIN.test(text)) {
    const message = `The second field holds only names, EditorIDs and keywords. SPID takes ${quote(text)} as a name, so ${effectOfMiss(term)}.`;
    reader.report(
      NEVER_MATCHES,
      token,
      message,
      'Move it to the third field, the forms. Name a keyword by its EditorID.',
    );
  } else if (hasReplacedDash(token)) {
    const message = `SPID turns the " - " into ~ and looks for ${quote(text)}, so ${effectOfMiss(term)}.`;
    reader.report(SPID_RULES['spid-dash-in-name'], token, message);
  } else return term;
  return { ...term, identifier: NOTHING };
}

function literal(name: Token, token: Token, excluded: boolean): WrittenTerm {
  return { ...token, text: rewritten(name).text, excluded, partial: false, identifier: NOTHING };
}
