import { WHOLE_FILE } from '../diagnostics/positions.ts';
import { Reporter } from '../diagnostics/reporter.ts';
import type { Rule } from '../diagnostics/rule.ts';
import type { Diagnostic } from '../diagnostics/schemas.ts';

/** A finding about a file as a whole. */
export function noteOn(file: { path: string; mod?: string | null }, rule: Rule, message: string): Diagnostic[] {
  const reporter = new Reporter();
  reporter.add(rule, WHOLE_FILE, message);
  return reporter.of(file);
}
