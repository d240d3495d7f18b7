import type { Effect, Severity } from './schemas.ts';

/** An entry of the rule catalogue, from which docs/rules.md is made. */
export interface Rule {
  /** Stable, and prefixed with its format: `daf-unknown-key`. */
  readonly code: string;
  readonly severity: Severity;
  readonly effect?: Effect;
  /** What is wrong, and what the game does about it. */
  readonly summary: string;
  /** The hint of a finding that has no better one. */
  readonly fix: string;
}

/** Turns a table keyed by code into rules that know their code. */
export function defineRules<Code extends string>(table: Record<Code, Omit<Rule, 'code'>>): Record<Code, Rule> {
  const entries = Object.entries<Omit<Rule, 'code'>>(table).map(([code, rule]) => [code, { code, ...rule }]);
  return Object.fromEntries(entries) as Record<Code, Rule>;
}
