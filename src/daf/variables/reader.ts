import type { Findings } from '../../diagnostics/findings.ts';
import type { Span } from '../../diagnostics/positions.ts';
import type { Definition, FormMention } from './definition.ts';
import { VARIABLE_RULES } from './rules/table.ts';

/** The state of reading one file. */
export interface Reader {
  readonly findings: Findings;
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
  reader.findings.add(VARIABLE_RULES[code], span, `${problem} DAF refuses the file.`, hint);
}

/** A copy, so that what is kept does not hold on to the JSON tree. */
export function spanOf({ start, end }: Span): Span {
  return { start, end };
}
