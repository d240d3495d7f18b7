import { LoadstoneError } from '../diagnostics/errors.ts';
import { listOf, quote } from '../diagnostics/wording.ts';
import { claimOn } from './claims.ts';
import { Intake } from './intake.ts';
import { isJunk } from './junk.ts';
import { isStored, isTextPath, storedLimitOf } from './kinds.ts';
import { layOut } from './lay-out.ts';
import type { ModFile } from './mod-file.ts';
import { cleanPath } from './paths.ts';
import { findRoots, folderTestOf, pathWithin } from './roots.ts';
import type { FileInput, UploadOptions } from './schemas.ts';
import type { Upload } from './upload.ts';

/** What the caller may already read, by SHA-256 in lower case. */
export type KnownContent = ReadonlyMap<string, Pick<ModFile, 'bytes' | 'index'>>;

/** The hashes among these inputs that are worth looking up: those of files that may be stored or indexed. */
export function hashesToLookUp(inputs: readonly FileInput[]): string[] {
  const hashes = inputs.flatMap(({ path, sha256 }) =>
    sha256 !== undefined && (storedLimitOf(path) >= 0 || claimOn(path) === 'index') ? sha256.toLowerCase() : [],
  );
  return [...new Set(hashes)];
}

/** A request's `files`, as they would be installed. */
export async function uploadFromInputs(
  inputs: readonly FileInput[],
  options: UploadOptions,
  known?: KnownContent,
): Promise<Upload> {
  const intake = new Intake();
  addInputs(intake, inputs, known);
  return layOut(
    options.root === undefined ? withoutDataPrefix(intake.files) : intake.files,
    options,
    folderTestOf(inputs.map(({ path }) => path)),
  );
}

export function addInputs(intake: Intake, inputs: readonly FileInput[], known?: KnownContent): void {
  const unknown: string[] = [];
  for (const { path: written, content, base64, sha256, size = 0 } of inputs) {
    if (sha256 === undefined) {
      intake.addContent(written, content === undefined ? Buffer.from(base64 ?? '', 'base64') : Buffer.from(content));
      continue;
    }
    const file = { path: cleanPath(written), sha256: sha256.toLowerCase(), size };
    if (isJunk(file.path)) continue;
    const { bytes, index } = known?.get(file.sha256) ?? {};
    if (bytes && bytes.length !== size) {
      const message = `The size of ${quote(file.path)} is given as ${size}, but that content has ${bytes.length} bytes.`;
      throw new LoadstoneError('invalid-request', message);
    }
    if (index && claimOn(file.path) === 'index') intake.add({ ...file, index });
    else if (bytes && isStored(file.path, bytes)) intake.add({ ...file, bytes });
    else if (isTextPath(file.path) && size <= storedLimitOf(file.path)) unknown.push(file.path);
    else intake.add(file);
  }
  if (unknown.length > 0) {
    const message = `The content of ${listOf(unknown.map(quote))} is not at hand. Send it as content or base64.`;
    throw new LoadstoneError('content-unknown', message, { paths: unknown });
  }
}

/** In a list, unlike in an archive, each path stands alone: some may spell out `Data/` while others do not. */
function withoutDataPrefix(files: ModFile[]): ModFile[] {
  const prefixed = files.some(({ path }) => pathWithin('Data', path) !== undefined);
  if (!prefixed || !findRoots(files.map(({ path }) => path)).every((root) => /^(data)?$/i.test(root))) return files;
  if (files.some(({ path }) => /^fomod\//i.test(path))) return files;
  return files.map((file) => ({ ...file, path: `Data/${pathWithin('Data', file.path) ?? file.path}` }));
}
