import type { Span } from '../../../core/diagnostics/positions.ts';
import type { Reporter } from '../../../core/diagnostics/reporter.ts';
import type { Definition, FormMention } from './definition.ts';
import { VARIABLE_RULES } from './rules/table.ts';

/** The state of reading one file. */
export interface Reader {
  readonly reporter: Reporter;
  /** Those above the definition being read. */
  readonly definitions: Definition[];
  readonly earlier: Map<string, Definition>;
  /** Every name in the file. */
  readonly names: ReadonlySet<string>;
  readonly forms: FormMention[];
}

export function refuse(
  reader: Reader,
  code: keyof typeof VARIABLE_RULES,
  span: Span,
  problem: string,
  hint?: string | (() => string | undefined),
): void {
  reader.reporter.add(VARIABLE_RULES[code], span, `${problem} DAF refuses the file.`, hint);
}

/** A copy, so that what is kept does not hold on to the JSON tree. */
export function spanOf({ start, end }: Span): Span {
  return { start, end };
}
