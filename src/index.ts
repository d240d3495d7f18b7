import './formats/index.ts';
import { z } from 'zod';
import { listConflicts } from './analysis/list.ts';
import { conflictFilterSchema, type Conflict, type ConflictPage } from './analysis/schemas.ts';
import type { UploadDiagnostic } from './core/check/schemas.ts';
import { checkUpload, type UploadValidation } from './core/check/upload.ts';
import { ConfigSet } from './core/config-set.ts';
import { uploadFromArchive } from './core/files/archives/read.ts';
import { isFolder, listFolder, readFiles } from './core/files/folder.ts';
import { uploadFromInputs } from './core/files/inputs.ts';
import { Intake } from './core/files/intake.ts';
import { layOut } from './core/files/lay-out.ts';
import { fileInputsSchema, uploadOptionsSchema, type FileInput, type UploadOptions } from './core/files/schemas.ts';
import type { Layer } from './core/files/tree.ts';
import type { Upload } from './core/files/upload.ts';
import { parseInput } from './core/input.ts';
import { pageInput } from './core/page-schemas.ts';
import { behaviorSchema, type Behavior } from './core/schemas.ts';
import type { Snapshot } from './core/snapshot/schemas.ts';
import { answersFor, type Answers } from './formats/questions.ts';

export { LoadstoneError, type ErrorCode } from './core/diagnostics/errors.ts';
export type { Behavior, Conflict, FileInput, Snapshot, UploadDiagnostic as Diagnostic, UploadOptions as LoadOptions };

export type EvaluateRequest = Parameters<Answers['evaluateVariables']>[0];
export type Evaluation = ReturnType<Answers['evaluateVariables']>;
export type SimulateRequest = NonNullable<Parameters<Answers['simulate']>[0]>;
export type Simulation = ReturnType<Answers['simulate']>;
export type SolveRequest = Parameters<Answers['solve']>[0];
export type Solved = ReturnType<Answers['solve']>;

/** The path of a folder or of a zip, 7z or rar archive; or files, as a request lists them. */
export type ModSource = string | readonly FileInput[];

const validateOptionsSchema = z.strictObject({ behavior: behaviorSchema.optional() });
const conflictQuerySchema = conflictFilterSchema.omit({ reviewed: true }).extend(pageInput);
const packOptionsSchema = z.strictObject({ plugins: z.array(z.string()).optional() });

/** Mods, read once. Each method takes and gives what the GraphQL field of its name does, without `source` and `resolved`. */
export interface Pack extends Answers {
  /** The digest that a registry gives the same files. */
  readonly digest: string;
  readonly evaluate: Answers['evaluateVariables'];
  conflicts(query?: z.input<typeof conflictQuerySchema>): ConflictPage;
}

export interface Mod extends Pack {
  validate(options?: { behavior?: Behavior }): UploadValidation;
}

export async function loadMod(source: ModSource, options: UploadOptions = {}): Promise<Mod> {
  const upload = await uploadOf(source, options);
  return {
    ...(await packOf(new ConfigSet([{ mod: null, files: upload.files }]))),
    validate: (given = {}) => checkUpload(upload, parseInput(validateOptionsSchema, given)),
  };
}

/** A later mod's file replaces an earlier one's. `plugins` is the load order: without it, every plugin loads. */
export async function loadPack(
  mods: readonly ({ readonly mod: string; readonly source: ModSource } & UploadOptions)[],
  options: z.input<typeof packOptionsSchema> = {},
): Promise<Pack> {
  const { plugins } = parseInput(packOptionsSchema, options);
  const layers: Layer[] = [];
  for (const { mod, source, ...choices } of mods) layers.push({ mod, files: (await uploadOf(source, choices)).files });
  return await packOf(new ConfigSet(layers, plugins));
}

async function packOf(set: ConfigSet): Promise<Pack> {
  const answers = await answersFor(set);
  return {
    ...answers,
    digest: set.tree.digest,
    evaluate: answers.evaluateVariables,
    conflicts: (query = {}) => listConflicts(set, parseInput(conflictQuerySchema, query)),
  };
}

function uploadOf(source: ModSource, given: UploadOptions): Promise<Upload> {
  const options = parseInput(uploadOptionsSchema, given);
  if (typeof source !== 'string') return uploadFromInputs(parseInput(fileInputsSchema, source), options);
  const intake = new Intake();
  if (!isFolder(source)) return uploadFromArchive(source, options, intake);
  readFiles(source, listFolder(source), intake);
  return layOut(intake.files, options);
}
