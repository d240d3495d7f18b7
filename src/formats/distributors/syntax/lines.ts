import type { Span } from '../../../core/diagnostics/positions.ts';
import type { LoadOrderFormId, LocalFormId } from '../../../core/forms/identifier.ts';
import type { Token } from './tokens.ts';

/** What a text names. `nothing`: it is written so that it can never be found, which has been reported. */
export type Identifier = LocalFormId | LoadOrderFormId | { readonly kind: 'plugin' | 'word' | 'nothing' };

/** Its span takes in the signs before it, which its text is without. */
export interface WrittenTerm extends Token {
  readonly excluded: boolean;
  /** It has a `*`, so it matches part of a text. */
  readonly partial: boolean;
  readonly identifier: Identifier;
}

export interface WrittenFilter extends Span {
  /** KID has one field of filters. SPID has strings and forms. */
  readonly field: 'filters' | 'strings' | 'forms';
  readonly terms: readonly WrittenTerm[];
  readonly groups: readonly (readonly WrittenTerm[])[];
}

/** A trait or a level: some number of a record must lie in a range. A flag is 1 or 0. */
export interface Trait extends Token {
  /** As `Subject.numberOf` names it. */
  readonly fact: string;
  readonly min: number;
  readonly max: number;
}

/** A `key = value` line. */
export interface Entry {
  readonly line: number;
  readonly key: Token;
  readonly value: Token;
}

export interface GivingLine extends Entry {
  readonly kind: 'giving';
  /** SPID's key without its prefixes. For KID it is `Keyword`. */
  readonly category: string;
  readonly gives: WrittenTerm;
  /** The signature of the records that it looks at. Undefined if KID does not know its type. */
  readonly type: string | undefined;
  readonly filters: readonly WrittenFilter[];
  readonly traits: readonly Trait[];
  /** A percentage. */
  readonly chance: number;
  /** For a linked line: the forms that it follows, and whether any file may give them. */
  readonly parents?: { readonly terms: readonly WrittenTerm[]; readonly global: boolean };
  readonly atDeath?: boolean;
  readonly dropped: boolean;
}

export interface GroupLine extends Entry {
  readonly kind: 'group';
  readonly name: string;
  readonly members: readonly WrittenTerm[];
  readonly dropped: boolean;
}

export type WrittenLine = GivingLine | GroupLine;

export function termsOf({ terms, groups }: WrittenFilter): WrittenTerm[] {
  return [...terms, ...groups.flat()];
}

export function spellTerm({ excluded, partial, text }: WrittenTerm): string {
  return `${excluded ? '-' : ''}${partial ? '*' : ''}${text}`;
}

/** Every term of a line, with what it gives. */
export function termsIn(line: WrittenLine): readonly WrittenTerm[] {
  if (line.kind === 'group') return line.members;
  return [line.gives, ...line.filters.flatMap(termsOf), ...(line.parents?.terms ?? [])];
}

/** The plugin that a term names, by itself or in a FormID. */
export function pluginOf({ identifier, text }: WrittenTerm): string | undefined {
  return identifier.kind === 'local' ? identifier.plugin : identifier.kind === 'plugin' ? text : undefined;
}
