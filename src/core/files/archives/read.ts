import { MAX_DIAGNOSTICS_PER_RULE } from '../../diagnostics/reporter.ts';
import type { Intake } from '../intake.ts';
import { layOut, noteOn } from '../lay-out.ts';
import { cleanPath } from '../paths.ts';
import { pathWithin } from '../roots.ts';
import { FILE_RULES } from '../rules.ts';
import type { UploadOptions } from '../schemas.ts';
import type { Upload } from '../upload.ts';
import { unreadable } from './entries.ts';
import { archiveKindOf } from './kind.ts';

/** A zip, 7z or rar file, as it would be installed. It holds its thread until it is done. */
export async function uploadFromArchive(file: string, options: UploadOptions, intake: Intake): Promise<Upload> {
  const kind = archiveKindOf(file);
  if (!kind) throw unreadable('This is not a zip, 7z or rar archive.');
  const guessedNames = kind === 'zip' ? await (await import('./zip.ts')).readZip(file, intake) : undefined;
  if (!guessedNames) await (await import('./seven-zip.ts')).readWithSevenZip(file, kind, intake);

  const upload = await layOut(intake.files, options);
  const notes = (guessedNames ?? []).slice(0, MAX_DIAGNOSTICS_PER_RULE).flatMap((name) => {
    const path = pathWithin(upload.root === '.' ? '' : upload.root, cleanPath(name));
    if (path === undefined || !/[^ -~]/.test(path)) return [];
    const message = 'The zip does not say how this name is encoded. It was read as a Western European one.';
    return noteOn({ path }, FILE_RULES['file-name-encoding'], message);
  });
  return { ...upload, diagnostics: [...upload.diagnostics, ...notes] };
}
