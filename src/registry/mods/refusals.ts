import type { UploadValidation } from '../../core/check/upload.ts';
import { LoadstoneError } from '../../core/diagnostics/errors.ts';
import { countOf } from '../../core/diagnostics/wording.ts';
import { whatToChoose, type Upload } from '../../core/files/upload.ts';

export function refuseEmpty(upload: Upload): void {
  if (upload.files.length > 0) return;
  throw new LoadstoneError('no-files', whatToChoose(upload) ?? 'A version needs at least one file.');
}

export function refuseErrors({ told, toldErrors }: { told: UploadValidation; toldErrors: number }): void {
  if (toldErrors === 0) return;
  const message = `The files have ${countOf(toldErrors, 'error')}. Fix them, or publish with allowErrors.`;
  throw new LoadstoneError('config-errors', message, { diagnostics: told.diagnostics, omitted: told.omitted });
}

/** The same refusal, saying which of several mods it is about. */
export function aboutMod(mod: string, error: unknown): unknown {
  if (!(error instanceof LoadstoneError)) return error;
  return new LoadstoneError(error.code, `${mod}: ${error.message}`, { ...error.details, mod });
}
