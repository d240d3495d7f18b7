import { ConfigSet } from '../config-set.ts';
import { hasErrors, sortDiagnostics } from '../diagnostics/reporter.ts';
import { listOf, quote } from '../diagnostics/wording.ts';
import { foldPath } from '../files/mod-file.ts';
import type { Layer } from '../files/tree.ts';
import type { Upload, UploadFile } from '../files/upload.ts';
import type { CheckOptions } from '../format.ts';
import type { CheckReport, UploadDiagnostic } from './schemas.ts';
import { validate } from './validate.ts';

export interface UploadCheckOptions extends CheckOptions {
  /** The name that its diagnostics carry. */
  readonly mod?: string;
  /** What lies under it: the mods that it requires, or a pack. */
  readonly beneath?: readonly Layer[];
  readonly loadOrder?: readonly string[];
}

export type UploadValidation = Pick<CheckReport, 'valid' | 'diagnostics' | 'omitted'>;

export const MAX_REPORTED_DIAGNOSTICS = 10_000;

/** Keeps an answer within bounds. Errors are the last to go. */
export function shortened(validation: UploadValidation): UploadValidation {
  const { valid, diagnostics } = validation;
  if (diagnostics.length <= MAX_REPORTED_DIAGNOSTICS) return validation;
  const worstFirst = ['error', 'warning', 'info'].flatMap((rank) =>
    diagnostics.filter(({ severity }) => severity === rank),
  );
  const kept = sortDiagnostics(worstFirst.slice(0, MAX_REPORTED_DIAGNOSTICS));
  return { valid, diagnostics: kept, omitted: diagnostics.length - kept.length };
}

/** The shared rules over an upload, and with an installer, over its core with each option in turn. */
export function checkUpload(upload: Upload, options: UploadCheckOptions = {}): UploadValidation {
  const chosen = check(upload.files, options);
  const found = new Map(chosen.map((diagnostic) => [identityOf(diagnostic), diagnostic]));
  const installed = new Set(upload.files.map(({ origin }) => origin));
  const others: UploadDiagnostic[] = [];
  const usedByAnOption = new Set<string>();

  for (const { options: ids, files } of upload.alternatives) {
    const diagnostics = check(files, options);
    const repeated = new Set(diagnostics.map(identityOf));
    const origins = new Set(files.map(({ origin }) => origin));
    for (const diagnostic of diagnostics) {
      // Leaving options out makes the chosen files' neighbours go missing, which is only worth an error.
      if (diagnostic.severity !== 'error' && installed.has(diagnostic.origin)) continue;
      if (found.has(identityOf(diagnostic))) continue;
      const choice = ids.length === 0 ? 'With no optional part' : `With ${listOf(ids.map(quote))}`;
      const labelled = { ...diagnostic, message: `${choice}: ${diagnostic.message}`, options: [...ids] };
      found.set(identityOf(diagnostic), labelled);
      others.push(labelled);
    }
    for (const [identity, { code, origin }] of found) {
      if (code.includes('unused') && origins.has(origin) && !repeated.has(identity)) usedByAnOption.add(identity);
    }
  }

  const kept = [...chosen, ...others].filter((diagnostic) => !usedByAnOption.has(identityOf(diagnostic)));
  const diagnostics = sortDiagnostics([...upload.diagnostics, ...kept]);
  return { valid: !hasErrors(diagnostics), diagnostics };
}

function check(
  files: readonly UploadFile[],
  { mod, beneath = [], loadOrder, behavior }: UploadCheckOptions,
): UploadDiagnostic[] {
  const set = new ConfigSet([...beneath, { mod: mod ?? null, files }], loadOrder);
  const origins = new Map(files.map(({ path, origin }) => [foldPath(path), origin]));
  return validate(set, { behavior }).diagnostics.map((diagnostic) => {
    const origin = origins.get(foldPath(diagnostic.path));
    return origin === undefined ? diagnostic : { ...diagnostic, origin };
  });
}

function identityOf({ origin, path, line, column, code }: UploadDiagnostic): string {
  return JSON.stringify([origin, path, line, column, code]);
}
