import type { Prisma } from '../../generated/client.ts';
import { SLUG, slugWordsOf } from '../names.ts';

/** Words are compared by this many characters at most. */
const MAX_TERM_LENGTH = 16;

/** A run of letters or digits, or one character of a script that is written without spaces. */
const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{N}])+/gu;

/**
 * What the index holds for these texts: every beginning of every word, and of each part of a word such as `FightClub`.
 * The folding is done here, since Postgres's own depends on its locale and on extensions.
 */
export function indexTermsOf(...texts: string[]): string[] {
  const text = texts.join(' ');
  const terms = new Set<string>();
  for (const word of wordsOf(`${text} ${text.replace(/(?<=\p{Ll})(?=\p{Lu})|(?<=\p{L})(?=\p{N})/gu, ' ')}`)) {
    let term = '';
    for (const character of word) terms.add((term += character));
  }
  return [...terms];
}

/** The terms that a project must all have to be found by this query. */
export function wordsOf(text: string): string[] {
  const folded = text
    .normalize('NFKD')
    .replace(/[\p{M}'’]/gu, '')
    .toLowerCase()
    .replaceAll('ς', 'σ');
  return [...new Set(folded.match(WORD))].map((word) => [...word].slice(0, MAX_TERM_LENGTH).join(''));
}

/** Filters that part all slugs, best first: the very name that was asked for, that name after an account's, and the rest. */
export function matchRanksOf(query: string): Prisma.StringFilter[] {
  const typed = query.trim().toLowerCase();
  const name = SLUG.test(typed) ? typed : slugWordsOf(query);
  if (name === '') return [{}];
  // In LIKE, an underscore stands for any character.
  const endsWith = `.${name.replaceAll('_', '\\_')}`;
  return [{ equals: name }, { endsWith }, { notIn: [name], not: { endsWith } }];
}
