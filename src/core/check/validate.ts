import { ConfigSet } from '../config-set.ts';
import { hasErrors, sortDiagnostics } from '../diagnostics/reporter.ts';
import type { Diagnostic } from '../diagnostics/schemas.ts';
import type { UploadFile } from '../files/upload.ts';
import { knownFormats, type CheckOptions } from '../format.ts';
import { coverageOf, coveredFilesOf, type CoveredFile } from './coverage.ts';
import { isIgnoreListPath, readIgnoreList, type IgnoreList } from './ignore-list.ts';
import type { UploadDiagnostic, Validation } from './schemas.ts';

/** What the rules found and what they ran on, before any mod's `loadstone.json` is heeded. */
export interface Examination {
  readonly diagnostics: readonly UploadDiagnostic[];
  readonly files: readonly CoveredFile[];
}

/** A layer, or an upload. */
interface CheckedMod {
  readonly mod: string | null;
  readonly files: readonly UploadFile[];
  readonly required?: boolean;
}

/** The shared rule set. */
export function validate(set: ConfigSet, options: CheckOptions = {}): Validation {
  return conclude(examine(set, options), set.tree.layers);
}

/** A patch answers for its own files, and for what it newly breaks in the mods it requires. */
export function examine(set: ConfigSet, options: CheckOptions = {}): Examination {
  const found: (readonly Diagnostic[])[] = [];
  const formatOf = new Map<string, string>();
  for (const format of knownFormats()) {
    const { diagnostics, checked } = format.check(set, options);
    found.push(diagnostics);
    for (const { path } of checked) if (!formatOf.has(path)) formatOf.set(path, format.name);
  }
  const required = set.tree.layers.filter((layer) => layer.required);
  const beneath = required.length > 0 ? new ConfigSet(required, set.loadOrder) : undefined;
  const inherited = new Set(
    beneath && knownFormats().flatMap((format) => format.check(beneath, options).diagnostics.map(identityOf)),
  );
  return {
    diagnostics: found.flat().filter((diagnostic) => inherited.size === 0 || !inherited.has(identityOf(diagnostic))),
    files: coveredFilesOf(set.tree, formatOf),
  };
}

/**
 * Heeds each mod's own `loadstone.json`, even where a later mod's replaces it.
 * @param wanted Which files to answer for.
 */
export function conclude(
  { diagnostics: found, files }: Examination,
  mods: readonly CheckedMod[],
  wanted: (file: Pick<UploadDiagnostic, 'path' | 'origin'>) => boolean = () => true,
): Validation {
  const lists = new Map<string | null, IgnoreList>();
  const faults: UploadDiagnostic[] = [];
  for (const { mod, files: own, required } of mods) {
    const { path, bytes, origin } = own.find((file) => isIgnoreListPath(file.path)) ?? {};
    if (!path || !bytes) continue;
    const list = readIgnoreList(bytes);
    lists.set(mod, list);
    if (!required)
      faults.push(...list.reporter.of({ path, mod }).map((fault) => ({ ...fault, ...(origin && { origin }) })));
  }
  const all = found.filter(wanted);
  const kept = all.filter(
    ({ severity, mod = null, code, path, origin }) =>
      severity === 'error' || !lists.get(mod)?.silences(code, origin === undefined ? [path] : [path, origin]),
  );
  return {
    valid: !hasErrors(kept),
    diagnostics: sortDiagnostics([...kept, ...faults.filter(wanted)]),
    coverage: coverageOf(files.filter(wanted)),
    ignored: all.length - kept.length,
  };
}

function identityOf({ mod, path, line, column, code }: Diagnostic): string {
  return JSON.stringify([mod, path, line, column, code]);
}
