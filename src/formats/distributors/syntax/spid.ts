import type { Reporter } from '../../../core/diagnostics/reporter.ts';
import { didYouMean } from '../../../core/diagnostics/suggest.ts';
import { quote } from '../../../core/diagnostics/wording.ts';
import { SPID_RULES } from '../rules.ts';
import { LineReader } from './line-reader.ts';
import type { Entry, GroupLine, WrittenLine } from './lines.ts';
import { readForm, readSpidFilter, termTokensOf } from './spid-filters.ts';
import { hasReplacedDash, rewritten, splitTrimmed, withDashReplaced } from './spid-rewriting.ts';
import { readLevels, readSpidTraits } from './spid-traits.ts';
import { isSet, leadingInteger, type Token } from './tokens.ts';

const TYPES_BY_KEY = {
  Keyword: ['KYWD'],
  Spell: ['SPEL', 'LVSP', 'SCRL'],
  Perk: ['PERK'],
  Item: 'ALCH AMMO APPA ARMO BOOK INGR KEYM LIGH LVLI MISC NOTE SCRL SLGM WEAP'.split(' '),
  Shout: ['SHOU'],
  LevSpell: ['LVSP'],
  Package: ['PACK', 'FLST'],
  Outfit: ['OTFT'],
  SleepOutfit: ['OTFT'],
  Faction: ['FACT'],
  Skin: ['ARMO'],
};

/** The types of form that each key can give. */
export const GIVEN_TYPES: Readonly<Record<string, readonly string[]>> = {
  ...TYPES_BY_KEY,
  Form: [...new Set(Object.values(TYPES_BY_KEY).flat())],
};

const CATEGORIES = Object.keys(GIVEN_TYPES);
const KEY = new RegExp(`^(?:(Global)?(Linked))?(Final)?(Death)?(${CATEGORIES.join('|')})$`);
const KEYS = ['', 'Death', 'Final', 'Linked', 'GlobalLinked'].flatMap((prefix) =>
  CATEGORIES.map((key) => prefix + key),
);

/** Undefined for a key that SPID does not know. */
export function readSpidLine(entry: Entry, reporter: Reporter): WrittenLine | undefined {
  const reader = new LineReader('spid', reporter);
  const { key } = entry;
  const fields = splitTrimmed(withDashReplaced(entry.value), '|');
  if (key.text === 'ExclusiveGroup') return readGroup(entry, fields, reader);
  const [, global, linked, final, death, category] = KEY.exec(key.text) ?? [];
  if (category === undefined) {
    const hint = (): string | undefined => didYouMean(key.text, [...KEYS, 'ExclusiveGroup']);
    reader.drop(SPID_RULES['spid-unknown-key'], key, `${quote(key.text)} is not a key`, hint);
    return undefined;
  }
  if (final && category !== 'Outfit')
    reader.report(reader.rules['no-effect'], key, 'SPID ignores Final on anything but an outfit.');

  const layout = linked ? 'form|parents|count|chance' : 'form|strings|forms|levels|traits|count|chance';
  const [count, chance] = fields.slice(linked ? 2 : 5);
  checkFieldCount(fields, layout, reader);
  reader.checkComments(fields, chance);
  checkCount(count, category, reader);
  const gives = fields[0]!.text === '' ? reader.gives(fields[0]!) : readForm(fields[0]!, reader);
  if (category === 'Keyword' || category === 'Form') reader.checkKeywordName(gives);
  const percentage = reader.chance(chance && rewritten({ ...chance, text: chance.text.replace(/!$/, '') }));
  const line = {
    ...entry,
    kind: 'giving',
    category,
    gives,
    type: 'NPC_',
    chance: percentage,
    atDeath: death !== undefined,
  } as const;
  if (linked) {
    const terms = termTokensOf(fields[1], reader).map((token) => readForm(token, reader));
    if (!isSet(fields[1]))
      reader.drop(
        SPID_RULES['spid-empty-term'],
        entry.value,
        'This linked form has no parent',
        `The fields are ${layout}.`,
      );
    return {
      ...line,
      filters: [],
      traits: [],
      parents: { terms, global: global !== undefined },
      dropped: reader.dropped,
    };
  }
  const [, strings, forms, levels, traits] = fields;
  return {
    ...line,
    filters: [
      ...(isSet(strings) ? [readSpidFilter(strings, 'strings', reader)] : []),
      ...(isSet(forms) ? [readSpidFilter(forms, 'forms', reader)] : []),
    ],
    traits: [...readLevels(levels, reader), ...readSpidTraits(traits, reader)],
    dropped: reader.dropped,
  };
}

function checkFieldCount(fields: readonly Token[], layout: string, reader: LineReader): void {
  const most = layout.split('|').length;
  if (fields.length <= most) return;
  const extra = { start: fields[most]!.start, end: fields.at(-1)!.end };
  const cause = `This line has ${fields.length} fields, and may have ${most}`;
  reader.drop(SPID_RULES['spid-extra-fields'], extra, cause, `The fields are ${layout}.`);
}

function checkCount(field: Token | undefined, category: string, reader: LineReader): void {
  if (!isSet(field)) return;
  const count = rewritten(field);
  const ends = (category === 'Package' ? [count.text] : count.text.split('-', 2)).map(leadingInteger);
  if (ends.includes(undefined)) {
    reader.notANumber(count, 'count');
  } else if (['Keyword', 'Spell', 'Perk'].includes(category) && ends.some((end) => end !== 1)) {
    const message = `This field is the count, which means nothing for a ${category.toLowerCase()}. If ${quote(count.text)} is meant as the chance, the line matches more.`;
    reader.report(SPID_RULES['spid-unused-count'], count, message);
  } else if (hasReplacedDash(field)) {
    const message = `SPID turns the " - " into ~, and so reads the count as ${ends[0]}.`;
    reader.report(reader.rules['no-effect'], count, message, 'Write a range without spaces: 1-3.');
  }
}

function readGroup(entry: Entry, fields: readonly Token[], reader: LineReader): GroupLine {
  const [name, list] = fields;
  checkFieldCount(fields, 'name|members', reader);
  reader.checkComments(fields, undefined);
  if (!isSet(list)) reader.drop(reader.rules['empty-exclusive-group'], entry.value, 'The group has no members');
  const members = termTokensOf(list, reader).map((token) => readForm(token, reader, token.text.startsWith('-')));
  return { ...entry, kind: 'group', name: rewritten(name!).text, members, dropped: reader.dropped };
}
