import { LoadstoneError } from '../../diagnostics/errors.ts';
import { MAX_DIAGNOSTICS_PER_RULE } from '../../diagnostics/reporter.ts';
import { CODE_PAGE_ADVICE, DEFAULT_CODE_PAGE, isAsciiName } from '../code-pages.ts';
import type { Intake } from '../intake.ts';
import { layOut } from '../lay-out.ts';
import { noteOn } from '../note.ts';
import { cleanPath } from '../paths.ts';
import { folderTestOf, pathWithin } from '../roots.ts';
import { FILE_RULES } from '../rules.ts';
import type { UploadOptions } from '../schemas.ts';
import type { Upload } from '../upload.ts';
import { splitArchive, unreadable } from './entries.ts';
import { archiveKindOf, isSplitName } from './kind.ts';

/**
 * A zip, 7z or rar file, as it would be installed. It holds its thread until it is done.
 * @param name What the user calls it.
 */
export async function uploadFromArchive(
  file: string,
  options: UploadOptions,
  intake: Intake,
  name = file,
): Promise<Upload> {
  const { paths, guessedNames } = await unpack(file, options, intake).catch(async (error: unknown) => {
    if (!(error instanceof LoadstoneError) || error.code !== 'archive-unreadable') throw error;
    const isSplit = isSplitName(name) || (await import('./zip.ts')).isSplitZip(file);
    throw isSplit ? splitArchive() : error;
  });
  const upload = await layOut(intake.files, options, folderTestOf(paths));
  const { codePage = DEFAULT_CODE_PAGE } = options;
  const reading =
    codePage === DEFAULT_CODE_PAGE
      ? `as a Western European one. ${CODE_PAGE_ADVICE}`
      : `as a Windows with the code page ${codePage} writes it.`;
  const notes = guessedNames.slice(0, MAX_DIAGNOSTICS_PER_RULE).flatMap((guessed) => {
    const path = pathWithin(upload.root === '.' ? '' : upload.root, cleanPath(guessed));
    if (path === undefined || isAsciiName(path)) return [];
    const message = `The zip does not say how this name is encoded. It was read ${reading}`;
    return noteOn({ path }, FILE_RULES['file-name-encoding'], message);
  });
  return { ...upload, diagnostics: [...upload.diagnostics, ...notes] };
}

async function unpack(
  file: string,
  { codePage }: UploadOptions,
  intake: Intake,
): Promise<{ paths: string[]; guessedNames: string[] }> {
  const kind = archiveKindOf(file);
  if (!kind) throw unreadable('This is not a zip, 7z or rar archive.');
  if (kind !== 'zip') {
    return { paths: await (await import('./seven-zip.ts')).readWithSevenZip(file, kind, intake), guessedNames: [] };
  }
  const { files, folders, unpacked } = await (await import('./zip.ts')).readZip(file, intake, codePage);
  if (!unpacked) await (await import('./seven-zip.ts')).readWithSevenZip(file, kind, intake, files);
  return {
    paths: [...files.map(({ path }) => path), ...folders],
    guessedNames: files.filter(({ guessed }) => guessed).map(({ path }) => path),
  };
}
