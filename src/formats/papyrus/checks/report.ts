import type { Reporter } from '../../../core/diagnostics/reporter.ts';
import type { StoredFile } from '../../../core/files/tree.ts';

/** Gives the place for a script's findings. */
export type ReporterFor = (file: StoredFile) => Reporter;
