import type { LinkedFilter, LinkedLine } from '../linking/linked-lines.ts';
import type { Trait } from '../syntax/lines.ts';
import type { Subject } from './subject.ts';
import { TermList } from './term-list.ts';
import { judgeTerm, type Given, type Term, type TermCompiler } from './terms.ts';
import { every, not, some, type Verdict } from './verdict.ts';

/** One of the things that must all hold for a line to match. */
export type Condition =
  | { readonly kind: 'one-of' | 'none-of'; readonly field: string; readonly list: TermList }
  | { readonly kind: 'group'; readonly field: string; readonly groups: readonly (readonly Term[])[] }
  | { readonly kind: 'trait'; readonly trait: Trait }
  /** It is the same for every record. */
  | { readonly kind: 'fixed'; readonly field: string; readonly text: string; readonly verdict: Verdict };

export interface Line extends LinkedLine {
  readonly conditions: readonly Condition[];
  /** Among all lines, in the order in which the game takes them. */
  readonly position: number;
}

export function conditionsOf({ written, filters, unsure }: LinkedLine, compiler: TermCompiler): Condition[] {
  const conditions: Condition[] = written.traits.map((trait) => ({ kind: 'trait', trait }));
  conditions.push(...filters.flatMap((filter) => filterConditions(filter, compiler)));
  const { chance, gives } = written;
  if (chance < 100)
    conditions.push({ kind: 'fixed', field: 'chance', text: String(chance), verdict: chance > 0 && 'chance' });
  if (unsure) conditions.push({ kind: 'fixed', field: 'line', text: gives.text, verdict: 'identifier' });
  return conditions;
}

function filterConditions({ field, terms, groups }: LinkedFilter, compiler: TermCompiler): Condition[] {
  const conditions: Condition[] = [];
  for (const [kind, chosen] of [
    ['one-of', terms.filter(({ written }) => !written.excluded && !written.partial)],
    ['one-of', terms.filter(({ written }) => !written.excluded && written.partial)],
    ['none-of', terms.filter(({ written }) => written.excluded)],
  ] as const) {
    if (chosen.length > 0)
      conditions.push({ kind, field, list: new TermList(chosen.map((term) => compiler.compile(term, field))) });
  }
  const compiled = groups.map((group) => group.map((term) => compiler.compile(term, field)));
  // SPID needs every member of every group.
  if (compiled.length > 0)
    conditions.push({ kind: 'group', field, groups: field === 'filters' ? compiled : [compiled.flat()] });
  return conditions;
}

export function termsOfLine({ conditions }: Line): Term[] {
  return conditions.flatMap((condition) =>
    'list' in condition ? condition.list.terms : 'groups' in condition ? condition.groups.flat() : [],
  );
}

export function judgeLine({ conditions }: Line, subject: Subject, given: Given): Verdict {
  return every(conditions, (condition) => judgeCondition(condition, subject, given));
}

export function judgeCondition(condition: Condition, subject: Subject, given: Given): Verdict {
  switch (condition.kind) {
    case 'one-of':
      return condition.list.judge(subject, given);
    case 'none-of':
      return not(condition.list.judge(subject, given));
    case 'group':
      return some(condition.groups, (group) => every(group, (term) => judgeMember(term, subject, given)));
    case 'trait':
      return judgeTrait(condition.trait, subject);
    case 'fixed':
      return condition.verdict;
  }
}

/** With its `-`. */
export function judgeMember(term: Term, subject: Subject, given: Given): Verdict {
  const verdict = judgeTerm(term, subject, given);
  return term.excluded ? not(verdict) : verdict;
}

function judgeTrait({ fact, min, max }: Trait, subject: Subject): Verdict {
  // KID compares a book's number only with the school of a spell that it teaches, and lets any other book pass.
  if (fact === 'taughtSkill') {
    const teachesSpell = subject.numberOf('teachesSpell');
    return typeof teachesSpell === 'string' ? teachesSpell : teachesSpell === 0 || 'costliest';
  }
  const value = subject.numberOf(fact);
  return typeof value === 'string' ? value : value >= min && value <= max;
}
