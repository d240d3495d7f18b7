import { START_OF_FILE, WHOLE_FILE, type Range } from '../../../core/diagnostics/positions.ts';
import { Reporter } from '../../../core/diagnostics/reporter.ts';
import type { Diagnostic } from '../../../core/diagnostics/schemas.ts';
import type { TreeFile } from '../../../core/files/tree.ts';
import { BEHAVIOR_RULES } from './table.ts';

/** A finding whose file's text is not at hand, or that rests on several files. */
export interface Fault {
  readonly file: TreeFile;
  readonly code: keyof typeof BEHAVIOR_RULES;
  readonly message: string;
  readonly range?: Range;
  readonly hint?: string;
}

export function diagnosticOf({ file, code, message, range = START_OF_FILE, hint }: Fault): Diagnostic {
  const reporter = new Reporter();
  reporter.add(BEHAVIOR_RULES[code], WHOLE_FILE, message, hint);
  return { ...reporter.of(file)[0]!, ...range };
}
