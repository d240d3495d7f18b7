import { z } from 'zod';
import { parseInput } from './core/input.ts';
import { ConfigSet } from './core/config-set.ts';
import { evaluateVariables } from './formats/daf/answers/evaluate.ts';
import { indexerFor } from './formats/plugins/provides.ts';
import { behaviorSchema, type Behavior } from './core/schemas.ts';
import { simulate } from './formats/daf/answers/simulate.ts';
import { solve } from './formats/jcontainers/answers/solve.ts';
import type { UploadDiagnostic } from './core/check/schemas.ts';
import { checkUpload } from './core/check/upload.ts';
import { simulateRequestSchema, type SimulateRequest, type Simulation } from './formats/daf/simulation/schemas.ts';
import { snapshotSchema, type Snapshot } from './core/snapshot/schemas.ts';
import type { Outcome } from './formats/daf/variables/schemas.ts';
import { uploadFromArchive } from './core/files/archives/read.ts';
import { isFolder, listFolder, readFiles } from './core/files/folder.ts';
import { uploadFromInputs } from './core/files/inputs.ts';
import { Intake } from './core/files/intake.ts';
import { fileInputsSchema, uploadOptionsSchema, type FileInput, type UploadOptions } from './core/files/schemas.ts';
import { layOut, type Upload } from './core/files/upload.ts';
import { solveRequestSchema, type Solved, type SolveRequest } from './formats/jcontainers/schemas.ts';

export { LoadstoneError, type ErrorCode } from './core/diagnostics/errors.ts';
export type { Behavior, FileInput, SimulateRequest, Simulation, Snapshot, Solved, SolveRequest };
export type { Outcome as Evaluation, UploadDiagnostic as Diagnostic, UploadOptions as LoadOptions };

const validateOptionsSchema = z.strictObject({ behavior: behaviorSchema.optional() });

const evaluateRequestSchema = z.strictObject({
  variables: z.string(),
  duration: z.string().optional(),
  snapshot: snapshotSchema.optional(),
  trace: z.boolean().optional(),
});

export type EvaluateRequest = z.infer<typeof evaluateRequestSchema>;

/** A mod's files, read once. Each method takes and gives what its route does, without `source` and `resolved`. */
export interface Mod {
  /** The digest that a registry gives the same files. */
  readonly digest: string;
  validate(options?: { behavior?: Behavior }): { valid: boolean; diagnostics: UploadDiagnostic[] };
  evaluate(request: EvaluateRequest): Outcome;
  simulate(request: SimulateRequest): Simulation;
  solve(request: SolveRequest): Solved;
}

/** @param source The path of a folder or of a zip, 7z or rar archive; or files, as a request lists them. */
export async function loadMod(source: string | readonly FileInput[], options: UploadOptions = {}): Promise<Mod> {
  const upload = await uploadOf(source, parseInput(uploadOptionsSchema, options));
  const set = new ConfigSet([{ mod: null, files: upload.files }]);
  return {
    digest: set.tree.digest,
    validate: (given = {}) => checkUpload(upload, parseInput(validateOptionsSchema, given)),
    evaluate: (request) => evaluateVariables(set, parseInput(evaluateRequestSchema, request)),
    simulate: (request) => simulate(set, parseInput(simulateRequestSchema, request)),
    solve: (request) => solve(set, parseInput(solveRequestSchema, request)),
  };
}

function uploadOf(source: string | readonly FileInput[], options: UploadOptions): Promise<Upload> {
  if (typeof source !== 'string') return uploadFromInputs(parseInput(fileInputsSchema, source), options, indexerFor);
  const intake = new Intake(indexerFor);
  if (!isFolder(source)) return uploadFromArchive(source, options, intake);
  readFiles(source, listFolder(source), intake);
  return layOut(intake.files, options);
}
