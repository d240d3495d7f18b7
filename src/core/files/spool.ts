import { closeSync, openSync } from 'node:fs';
import { uploadFromArchive } from './archives/read.ts';
import { pour } from './folder.ts';
import { addInputs } from './inputs.ts';
import type { Intake } from './intake.ts';
import { layOut } from './lay-out.ts';
import type { FileInput, UploadOptions } from './schemas.ts';
import type { Upload } from './upload.ts';

/** A request's body on disk: an archive, or loose files one after another. */
export interface Spool {
  readonly file: string;
  /** Of an archive, if it was sent with one. */
  readonly name?: string;
  readonly parts?: readonly { readonly path: string; readonly size: number }[];
  /** Beside loose files: assets that were sent by their hash alone. */
  readonly assets?: readonly FileInput[];
}

export async function uploadFromSpool(
  { file, name, parts, assets = [] }: Spool,
  options: UploadOptions,
  intake: Intake,
): Promise<Upload> {
  if (!parts) return uploadFromArchive(file, options, intake, name);
  const descriptor = openSync(file, 'r');
  try {
    for (const { path, size } of parts) pour(descriptor, intake.open(path), size);
  } finally {
    closeSync(descriptor);
  }
  addInputs(intake, assets);
  return layOut(intake.files, options);
}
