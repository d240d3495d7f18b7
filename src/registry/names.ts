export const MAX_SLUG_LENGTH = 150;
export const MAX_ACCOUNT_NAME_LENGTH = 40;
export const MAX_VERSION_LENGTH = 100;

export const ACCOUNT_NAME = /^[a-z0-9][a-z0-9_-]*$/;
export const SLUG = /^[a-z0-9][a-z0-9_-]*(\.[a-z0-9][a-z0-9_-]*)*$/;

/** Postgres refuses NUL in text, and would change a lone surrogate into another character. */
export function isStorable(text: string): boolean {
  return !text.includes('\0') && text.isWellFormed();
}

/** For looking up a name: nothing is stored under the empty one, as nothing can be under one that is not storable. */
export function storableOrEmpty(name: string): string {
  return isStorable(name) ? name : '';
}

/** Free text, but for what could not be told apart on a page or would not survive as a part of a URL. */
export function isVersionName(text: string): boolean {
  return text.isWellFormed() && text === text.trim() && !/\p{Cc}|^\.{0,2}$/u.test(text);
}

/** `my-mod` or `my-mod@1.0`. A slug has no `@`, though a version may. */
export function pinOf(written: string): { mod: string; version?: string } {
  const at = written.indexOf('@');
  return at < 0 ? { mod: written } : { mod: written.slice(0, at), version: written.slice(at + 1) };
}

/** The account that a slug of the form `<account>.<name>` is reserved for, whether or not it exists yet. */
export function namespaceOf(slug: string): string | undefined {
  const dot = slug.indexOf('.');
  return dot < 0 ? undefined : slug.slice(0, dot);
}

/** `Bob's Épée 2` gives `bobs-epee-2`. It is empty for a name with no Latin letter or digit. */
export function slugWordsOf(name: string): string {
  const plain = name.normalize('NFKD').replace(/[\u0300-\u036f]|'/g, '');
  return (plain.toLowerCase().match(/[a-z0-9]+/g) ?? []).join('-');
}
