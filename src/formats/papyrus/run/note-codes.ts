import type { Severity } from '../../../core/diagnostics/schemas.ts';

/** What a script's run can report, beside JContainers' own diagnostics. */
export const SCRIPT_NOTES = {
  'psc-none-object': 'error',
  'psc-bad-index': 'error',
  'psc-division-by-zero': 'error',
  'psc-form-not-found': 'warning',
  'psc-unknown-script': 'warning',
} as const satisfies Record<string, Severity>;

export type ScriptNoteCode = keyof typeof SCRIPT_NOTES;
