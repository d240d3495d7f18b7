import type { Rule } from './diagnostics/rule.ts';
import type { Diagnostic } from './diagnostics/schemas.ts';
import type { Use } from './forms/use.ts';
import type { ConfigSet } from './config-set.ts';
import type { Behavior } from './schemas.ts';

export interface CheckOptions {
  /** What the behaviour files offer. Names and types are checked against it when it is given. */
  readonly behavior?: Behavior;
}

/** What one format adds to the shared rule set. */
export interface Format {
  /** Its heading in docs/rules.md. */
  readonly title: string;
  readonly rules: readonly Rule[];
  check(set: ConfigSet, options: CheckOptions): readonly Diagnostic[];
  /** Every place where its files name a form, plugin, graph variable or custom event. */
  uses?(set: ConfigSet): Iterable<Use>;
}
