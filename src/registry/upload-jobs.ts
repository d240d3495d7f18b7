import { checkUpload, shortened, type UploadCheckOptions, type UploadValidation } from '../core/check/upload.ts';
import { validate } from '../core/check/validate.ts';
import type { ConfigSet } from '../core/config-set.ts';
import { uploadFromInputs, type KnownContent } from '../core/files/inputs.ts';
import { Intake } from '../core/files/intake.ts';
import { MAX_RETURNED_BYTES } from '../core/files/limits.ts';
import type { FileInput, UploadOptions } from '../core/files/schemas.ts';
import { uploadFromSpool, type Spool } from '../core/files/spool.ts';
import type { Upload } from '../core/files/upload.ts';
import type { CheckOptions } from '../core/format.ts';
import type { Job } from '../jobs/workers.ts';

const UNPACK_DEADLINE_MS = 15 * 60_000;
const CHECK_DEADLINE_MS = 2 * 60_000;

export function readSpool(input: { spool: Spool; options: UploadOptions; keepPlugins?: boolean }): Promise<Upload> {
  const intake = new Intake(input.keepPlugins ? MAX_RETURNED_BYTES : 0);
  return uploadFromSpool(input.spool, input.options, intake);
}

export function readInputs(input: {
  inputs: readonly FileInput[];
  options: UploadOptions;
  known?: KnownContent;
}): Promise<Upload> {
  return uploadFromInputs(input.inputs, input.options, input.known);
}

export function checkFiles({ upload, ...options }: UploadCheckOptions & { upload: Upload }): UploadValidation {
  return shortened(checkUpload(upload, options));
}

export function checkSet(set: ConfigSet, options: CheckOptions): UploadValidation {
  return shortened(validate(set, options));
}

const job = { module: import.meta.url, lane: 'uploads', deadlineMs: CHECK_DEADLINE_MS } as const;

export const readSpoolJob: Job<typeof readSpool> = { ...job, name: 'readSpool', deadlineMs: UNPACK_DEADLINE_MS };
export const readInputsJob: Job<typeof readInputs> = { ...job, name: 'readInputs' };
export const checkFilesJob: Job<typeof checkFiles> = { ...job, name: 'checkFiles' };
export const checkSetJob: Job<typeof checkSet> = { ...job, name: 'checkSet' };
