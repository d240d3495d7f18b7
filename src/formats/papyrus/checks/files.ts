import { perSet, type ConfigSet } from '../../../core/config-set.ts';
import { LoadstoneError } from '../../../core/diagnostics/errors.ts';
import { listOf, quote } from '../../../core/diagnostics/wording.ts';
import { foldPath } from '../../../core/files/mod-file.ts';
import { hasBytes, type TreeFile } from '../../../core/files/tree.ts';
import {
  Budget,
  documentOf,
  explainMiss,
  hasExtension,
  loadOrderOf,
  Miss,
  normaliseName,
  QUICK_WORK,
  solvePath,
} from '../../jcontainers/provides.ts';
import { RULES } from '../rules.ts';
import { callsTo, type PlacedCall } from './calls.ts';
import { constantsOf } from './constants.ts';
import type { Holder, KnownCall, Term } from './facts.ts';
import type { ReporterFor } from './report.ts';

const READS = /^jvalue\.readfromfile$/;
const WRITES = /^(?:jvalue|jdb)\.writetofile$/;
const SOLVES = /^jvalue\.solve(?:int|flt|str|form)$/;
/** Many mods have one, so the script may well mean another's. */
const COMMON_NAMES = new Set(['config.json', 'settings.json']);

const fileNameOf = (path: string): string => foldPath(path.slice(path.replaceAll('\\', '/').lastIndexOf('/') + 1));

/** Equal for two spellings of one path. */
const keyOf = (path: string): string => foldPath(normaliseName(path) ?? path);

function belowData(path: string): string | undefined {
  const key = keyOf(path);
  return key === 'data' ? '' : key.startsWith('data/') ? key.slice('data/'.length) : undefined;
}

function fileAt({ tree }: ConfigSet, path: string): TreeFile | undefined {
  const below = belowData(path);
  return below === undefined ? undefined : tree.get(below);
}

/** Many calls name the same few files. */
function remembering<Result>(answer: (path: string) => Result): (path: string) => Result {
  const results = new Map<string, Result>();
  return (path) => {
    if (!results.has(path)) results.set(path, answer(path));
    return results.get(path) as Result;
  };
}

/** The constant paths that these functions are given, each as its last argument. */
function pathsGivenTo(set: ConfigSet, names: RegExp): Set<string> {
  const paths = new Set(callsTo(set, names).map(({ call }) => constantsOf(set).text(call.args.at(-1))));
  return new Set([...paths].flatMap((path) => (path === undefined ? [] : keyOf(path))));
}

export const scriptReads = perSet((set): ReadonlySet<string> => {
  const constants = constantsOf(set);
  const read = new Set([...pathsGivenTo(set, READS)].flatMap((path) => belowData(path) ?? []));
  const extensionsByFolder = new Map<string, Set<string>>();
  for (const { call } of callsTo(set, /^jvalue\.readfromdirectory$/)) {
    const folder = belowData(constants.text(call.args[0]) ?? '');
    const extension = call.args[1] ? constants.text(call.args[1]) : '';
    if (folder === undefined || extension === undefined) continue;
    extensionsByFolder.set(folder, (extensionsByFolder.get(folder) ?? new Set<string>()).add(extension));
  }
  for (const { path } of extensionsByFolder.size > 0 ? set.tree.files() : []) {
    const bar = path.lastIndexOf('/');
    const extensions = [...(extensionsByFolder.get(foldPath(path.slice(0, Math.max(0, bar)))) ?? [])];
    // A whole folder may hold a read-me, which JContainers skips.
    const isMeant = (extension: string): boolean =>
      extension ? hasExtension(path.slice(bar + 1), extension) : /\.json$/i.test(path);
    if (extensions.some(isMeant)) read.add(foldPath(path));
  }
  return read;
});

export function checkMisplacedFiles(set: ConfigSet, reporterFor: ReporterFor): void {
  const excused = pathsGivenTo(set, /^(?:(?:jvalue|jdb)\.writetofile|jcontainers\.fileexistsatpath)$/);
  const isFine = remembering(
    (path) => fileAt(set, path) !== undefined || excused.has(keyOf(path)) || COMMON_NAMES.has(fileNameOf(path)),
  );
  const absent = callsTo(set, READS).flatMap((placed): (PlacedCall & { path: string })[] => {
    const path = constantsOf(set).text(placed.call.args[0]);
    return path === undefined || isFine(path) ? [] : [{ ...placed, path }];
  });
  const namesakes = new Map(absent.map(({ path }): [string, string[]] => [fileNameOf(path), []]));
  for (const { path } of absent.length > 0 ? set.tree.files() : []) namesakes.get(fileNameOf(path))?.push(path);
  for (const { file, call, path } of absent) {
    const found = namesakes.get(fileNameOf(path))!;
    if (found.length === 0) continue;
    const hint = (): string =>
      `Write ${listOf(
        found.slice(0, 3).map((other) => JSON.stringify(`Data/${other}`)),
        'or',
      )}, or move the file. Paths start at the game’s folder.`;
    const message = `There is no file ${quote(path)}, so readFromFile gives 0. One of that name lies elsewhere.`;
    reporterFor(file).add(RULES['psc-misplaced-file'], call, message, hint);
  }
}

/** The call that gives a local its only value, if the local is only ever solved and tested. */
function onlyReadInto({ scope, initial, assignments, passes, escapes }: Holder): KnownCall | undefined {
  if (scope !== 'local' || escapes || assignments.length + (initial ? 1 : 0) !== 1) return undefined;
  const value: Term = initial ?? assignments[0]!.value;
  const isRead = value.kind === 'call' && READS.test(value.known.name);
  return isRead && passes.every(({ known }) => SOLVES.test(known.name)) ? value : undefined;
}

export function checkDeadPaths(set: ConfigSet, reporterFor: ReporterFor): void {
  const constants = constantsOf(set);
  const written = pathsGivenTo(set, WRITES);
  const unwrittenAt = remembering((name) => (written.has(keyOf(name)) ? undefined : fileAt(set, name)));
  const reads = new Map<Holder, KnownCall | undefined>();
  const budget = new Budget(QUICK_WORK * 20, 'The paths take too long to solve.');
  for (const { file, call } of callsTo(set, SOLVES)) {
    const [object, pathTerm, fallback] = call.args;
    if (object?.kind !== 'holder' || fallback) continue;
    if (!reads.has(object)) reads.set(object, onlyReadInto(object));
    const name = constants.text(reads.get(object)?.args[0]);
    const document = name === undefined ? undefined : unwrittenAt(name);
    const root = hasBytes(document) ? documentOf(document).root : undefined;
    const path = root && constants.text(pathTerm);
    if (!root || path === undefined) continue;
    try {
      const { result } = solvePath(root, path, budget);
      if (!(result instanceof Miss)) continue;
      const message = `The path ${quote(path)} reaches nothing in ${quote(document!.path)}, so ${call.name.text} always gives a zero.`;
      reporterFor(file).add(RULES['psc-dead-path'], call, message, () => explainMiss(result, loadOrderOf(set)).message);
    } catch (error) {
      if (!(error instanceof LoadstoneError)) throw error;
      return reporterFor(file).add(
        RULES['psc-unchecked'],
        call,
        `${error.message} This one and those after it are not checked.`,
      );
    }
  }
}
