import type { Reporter } from '../../../core/diagnostics/reporter.ts';
import { didYouMean } from '../../../core/diagnostics/suggest.ts';
import { quote } from '../../../core/diagnostics/wording.ts';
import { KID_RULES } from '../rules.ts';
import { KID_TYPES, readKidTrait, spellingsOf } from './kid-traits.ts';
import { effectOfMiss, LineReader, NOTHING, WORD } from './line-reader.ts';
import {
  termsOf,
  type Entry,
  type GroupLine,
  type WrittenFilter,
  type WrittenLine,
  type WrittenTerm,
} from './lines.ts';
import { isSet, slice, split, trim, type Token } from './tokens.ts';

const FIELD_COUNT = 5;

export function readKidLine(entry: Entry, reporter: Reporter): WrittenLine {
  const reader = new LineReader('kid', reporter);
  const { key, value } = entry;
  const fields = split(value, '|');
  if (key.text === 'ExclusiveGroup') return readGroup(entry, fields, reader);

  const [keyword, type, filters, traits, chance, extra] = fields;
  const [signature, table] = KID_TYPES.get(type?.text ?? '') ?? [];
  const line = { ...entry, kind: 'giving', category: 'Keyword', type: signature } as const;
  if (!table) {
    reportType(type, value, reader);
    const gives = { ...trim(keyword!), excluded: false, partial: false, identifier: NOTHING };
    return { ...line, gives, filters: [], traits: [], chance: 100, dropped: true };
  }
  if (key.text !== 'Keyword') {
    reader.report(KID_RULES['kid-other-key'], key, `KID has no key ${quote(key.text)}, and reads the line as Keyword.`);
  }
  if (extra && !chance!.text.includes(';')) {
    const message = `KID reads ${FIELD_COUNT} fields and ignores the rest. If the chance is among those, the line matches more.`;
    reader.report(KID_RULES['kid-extra-fields'], { start: extra.start, end: value.end }, message);
  }
  reader.checkComments(fields, chance);
  return {
    ...line,
    gives: readKeyword(keyword!, reader),
    filters: isSet(filters) ? [readFilters(filters, reader)] : [],
    traits: reader.traits(
      isSet(traits) ? split(traits, ',') : [],
      (token) => readKidTrait(token, table),
      spellingsOf(table),
    ),
    chance: reader.chance(chance),
    dropped: reader.dropped,
  };
}

function reportType(type: Token | undefined, value: Token, reader: LineReader): void {
  const rule = KID_RULES['kid-unknown-type'];
  if (!type || type.text === '') return reader.drop(rule, type ?? value, 'The type is missing');
  if (KID_TYPES.has(type.text.trim())) {
    return reader.drop(
      rule,
      type,
      `The type ${quote(type.text)} has a space beside it`,
      'Remove the spaces around each |.',
    );
  }
  reader.drop(rule, type, `${quote(type.text)} is not a type`, () =>
    type.text.includes(';') ? reader.rules['comment-in-value'].fix : didYouMean(type.text, KID_TYPES.keys()),
  );
}

function readKeyword(field: Token, reader: LineReader): WrittenTerm {
  const keyword = reader.gives(field);
  reader.checkKeywordName(keyword);
  if (trim(field) !== field) {
    const rule = KID_RULES['kid-space-after-keyword'];
    if (keyword.identifier.kind === 'local') reader.drop(rule, field, "The space becomes part of the plugin's name");
    else
      reader.report(
        rule,
        field,
        `KID keeps the space, and so creates and gives another keyword, ${quote(field.text)}.`,
      );
  }
  // Only a filter can name a plugin.
  return keyword.identifier.kind === 'plugin' ? { ...keyword, identifier: WORD } : keyword;
}

function readFilters(field: Token, reader: LineReader): WrittenFilter {
  const terms: WrittenTerm[] = [];
  const groups: WrittenTerm[][] = [];
  for (const token of split(field, ',').map(trim).filter(isSet)) {
    if (!token.text.includes('+')) terms.push(readTerm(token, reader));
    else {
      const members = split(token, '+').map(trim);
      groups.push(members.filter(({ text }) => text !== '').map((member) => readTerm(member, reader)));
    }
  }
  const filter = { field: 'filters', start: field.start, end: field.end, terms, groups } as const;
  reader.checkStars(filter, termsOf(filter));
  return filter;
}

function readTerm(token: Token, reader: LineReader): WrittenTerm {
  const excluded = token.text.startsWith('-');
  const rest = excluded ? slice(token, 1) : token;
  if (rest.text.startsWith('*'))
    return { ...token, text: rest.text.slice(1), excluded, partial: true, identifier: WORD };
  const term = reader.term(rest, excluded, token);
  if (term.identifier === WORD && /\.es[plm]$/i.test(term.text)) {
    const message = `KID takes ${quote(term.text)} as an item's name, since its extension is not in lower case. So ${effectOfMiss(term)}.`;
    reader.report(reader.rules['no-effect'], term, message, "Write the plugin's extension in lower case.");
  }
  return term;
}

function readGroup(entry: Entry, fields: readonly Token[], reader: LineReader): GroupLine {
  const [name, list] = fields;
  const tokens = isSet(list) ? split(list, ',') : [];
  const empty = tokens.length === 0 ? entry.value : tokens.find(({ text }) => text === '');
  if (empty) {
    const cause = tokens.length === 0 ? 'The group has no members' : 'The group has an empty member';
    reader.drop(reader.rules['empty-exclusive-group'], empty, cause);
  }
  reader.checkComments(fields.slice(0, 2), undefined);
  const members = tokens.map((token) => {
    if (trim(token) !== token) {
      const message = `KID keeps the space in ${quote(token.text)}, so it finds no such keyword for the group.`;
      reader.report(reader.rules['no-effect'], token, message, 'Remove the spaces around | and each comma.');
    }
    return token.text.startsWith('-') ? reader.term(slice(token, 1), true, token) : reader.term(token);
  });
  return { ...entry, kind: 'group', name: name!.text, members, dropped: reader.dropped };
}
