import type { Diagnostic } from '../../../../src/core/diagnostics/schemas.ts';
import { snapshotSchema } from '../../../../src/core/snapshot/schemas.ts';
import { evaluateVariables, namedVariableFile, variableFileOf } from '../../../../src/formats/daf/answers/evaluate.ts';
import { DAF, setOf, type Contents } from '../../../support/files.ts';

export const PATH = `${DAF}/varData/M/f.json`;

/** A source with the variable file `M/f`. */
export const sourceOf = (file: unknown, others: Contents = {}, loadOrder?: string[]) =>
  setOf({ [PATH]: file, ...others }, loadOrder);

export function load(file: unknown, others?: Contents, loadOrder?: string[]) {
  const set = sourceOf(file, others, loadOrder);
  return variableFileOf(set, namedVariableFile(set, 'M/f'));
}

export function run(
  file: unknown,
  snapshot: object = {},
  options: { duration?: string; trace?: boolean; files?: Contents } = {},
) {
  const request = { variables: 'M/f', snapshot: snapshotSchema.parse(snapshot), ...options };
  return evaluateVariables(sourceOf(file, options.files), request);
}

/** The Float that this definition writes; or else why it fails, or where the snapshot lacks a fact. */
export function resultOf(definition: object, snapshot?: object, files?: Contents) {
  const { writes, failure, missing } = run({ out: { ...definition, type: 2 } }, snapshot, { files });
  return writes[0]?.value ?? failure?.code ?? missing.map(({ pointer }) => pointer);
}

export const show = ({ line, column, endColumn, code, message, hint }: Diagnostic) =>
  `${line}:${column}-${endColumn} ${code}: ${message} | ${hint}`;
