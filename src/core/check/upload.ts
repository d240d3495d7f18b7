import { ConfigSet } from '../config-set.ts';
import { sortDiagnostics } from '../diagnostics/reporter.ts';
import { listOf, quote } from '../diagnostics/wording.ts';
import { inInstaller } from '../files/fomod/move.ts';
import { foldPath } from '../files/mod-file.ts';
import { INSTALLER_PATH } from '../files/roots.ts';
import type { Layer } from '../files/tree.ts';
import type { Alternative, Upload, UploadFile } from '../files/upload.ts';
import type { CheckOptions } from '../format.ts';
import type { CoveredFile } from './coverage.ts';
import type { CheckReport, UploadDiagnostic, Validation } from './schemas.ts';
import { conclude, examine, type Examination } from './validate.ts';

export interface UploadCheckOptions extends CheckOptions {
  /** The name that its diagnostics carry. */
  readonly mod?: string;
  /** What lies under it: the mods that it requires, or a pack. */
  readonly beneath?: readonly Layer[];
  readonly loadOrder?: readonly string[];
  /** Which files to answer for, where the rest are only their surroundings. */
  readonly wanted?: (file: Pick<UploadDiagnostic, 'path' | 'origin'>) => boolean;
}

export type UploadValidation = Validation & Pick<CheckReport, 'omitted'>;

export const MAX_REPORTED_DIAGNOSTICS = 10_000;

/** Keeps an answer within bounds. Errors are the last to go. */
export function shortened(validation: UploadValidation): UploadValidation {
  const { diagnostics } = validation;
  if (diagnostics.length <= MAX_REPORTED_DIAGNOSTICS) return validation;
  const worstFirst = ['error', 'warning', 'info'].flatMap((rank) =>
    diagnostics.filter(({ severity }) => severity === rank),
  );
  const kept = sortDiagnostics(worstFirst.slice(0, MAX_REPORTED_DIAGNOSTICS));
  return { ...validation, diagnostics: kept, omitted: diagnostics.length - kept.length };
}

/** The shared rules over an upload, and with an installer, over its core with each option in turn. */
export function checkUpload(upload: Upload, given: UploadCheckOptions = {}): UploadValidation {
  const options = { ...given, modName: upload.installer?.name || given.modName || wrapperOf(upload) };
  const { diagnostics: chosen, files: chosenFiles } = check(upload.files, options);
  const covered = new Map<string, CoveredFile>();
  const cover = (files: readonly CoveredFile[]): void => {
    for (const file of files) {
      // As it is packed: an installer can put one file in several places, and several files in one.
      const key = JSON.stringify([file.mod, file.origin ?? file.path]);
      if (!covered.has(key) || (file.format && !covered.get(key)!.format)) covered.set(key, file);
    }
  };
  const config = upload.installerFiles?.find(({ path }) => foldPath(path) === INSTALLER_PATH);
  if (config) cover([{ path: config.path, mod: null, format: 'fomod' }]);
  cover(chosenFiles);

  const found = new Map(chosen.map((diagnostic) => [identityOf(diagnostic), diagnostic]));
  const installed = new Set(upload.files.map(({ origin }) => origin));
  const others: UploadDiagnostic[] = [];
  const usedByAnOption = new Set<string>();

  for (const alternative of upload.alternatives) {
    const { files } = alternative;
    const { diagnostics, files: tried } = check(files, options);
    cover(tried);
    const repeated = new Set(diagnostics.map(identityOf));
    const origins = new Map(files.map(({ origin, copy }) => [origin, copy?.option]));
    for (const diagnostic of diagnostics) {
      // Leaving options out makes the chosen files' neighbours go missing, which is only worth an error.
      if (diagnostic.severity !== 'error' && installed.has(diagnostic.origin)) continue;
      if (found.has(identityOf(diagnostic))) continue;
      const ids = optionsBehind(alternative, origins.get(diagnostic.origin));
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
  const { mod = null, beneath = [], wanted } = options;
  // An installer need not install the loadstone.json that lies beside it.
  const own = { mod, files: [...upload.files, ...(upload.installerFiles ?? [])] };
  return conclude(
    { diagnostics: [...upload.diagnostics, ...kept], files: [...covered.values()] },
    [...beneath, own],
    wanted,
  );
}

function wrapperOf({ root }: Upload): string | undefined {
  return root.split('/').find((name) => !/^(data|\.)$/i.test(name));
}

/** The options that were tried, and the one that installs the file. With neither, those that a group forces. */
function optionsBehind({ options, defaults }: Alternative, supplier: string | undefined): readonly string[] {
  if (supplier !== undefined) return [...new Set([...options, supplier])];
  return options.length > 0 ? options : defaults;
}

function check(
  files: readonly UploadFile[],
  { mod, beneath = [], loadOrder, behavior, modName }: UploadCheckOptions,
): Examination {
  const set = new ConfigSet([...beneath, { mod: mod ?? null, files }], loadOrder);
  const byPath = new Map(files.map((file) => [foldPath(file.path), file]));
  const withOrigin = <Item extends { path: string }>(item: Item): Item => {
    const origin = byPath.get(foldPath(item.path))?.origin;
    return origin === undefined ? item : { ...item, origin };
  };
  const examination = examine(set, { behavior, modName });
  const diagnostics = examination.diagnostics
    .map((each) => (each.related ? { ...each, related: each.related.map(withOrigin) } : each))
    .map((each) => inInstaller(withOrigin(each), byPath.get(foldPath(each.path))));
  return { diagnostics, files: examination.files.map(withOrigin) };
}

function identityOf({ origin, path, line, column, code }: UploadDiagnostic): string {
  return JSON.stringify([origin, path, line, column, code]);
}
