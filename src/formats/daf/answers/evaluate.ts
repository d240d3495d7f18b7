import { behaviorNamesOf } from '../../../core/behavior/source.ts';
import { catalogOf, distributionOf } from '../../../core/catalog.ts';
import { perSet, type ConfigSet } from '../../../core/config-set.ts';
import { LoadstoneError } from '../../../core/diagnostics/errors.ts';
import { didYouMean } from '../../../core/diagnostics/suggest.ts';
import { listOf, quote } from '../../../core/diagnostics/wording.ts';
import { hasBytes, type StoredFile } from '../../../core/files/tree.ts';
import { NO_DISTRIBUTION } from '../../../core/forms/distribution.ts';
import { MAX_STEPS, STEPS_PER_NOTE } from '../../../core/snapshot/limits.ts';
import type { Snapshot } from '../../../core/snapshot/schemas.ts';
import { findVariableFile, variableFileName, variableFileNames } from '../layout.ts';
import { layoutsOf } from '../snapshot/layouts.ts';
import { World } from '../snapshot/world.ts';
import type { Definition } from '../variables/definition.ts';
import { evaluate, programOf } from '../variables/evaluate.ts';
import { factsOf, type FileFacts } from '../variables/facts.ts';
import { loadVariableFile, type VariableFile } from '../variables/load.ts';
import type { Evaluation, VariableFileEntry } from '../variables/schemas.ts';

export const MAX_BATCH_SNAPSHOTS = 5000;
const MAX_REMEMBERED_NAMES = 256;

export interface VariablesRequest {
  /** Such as `MyMod/take`. */
  readonly variables: string;
  readonly duration?: string | undefined;
}

export interface EvaluateRequest extends VariablesRequest {
  readonly snapshot?: Snapshot | undefined;
  readonly trace?: boolean | undefined;
}

export interface BatchRequest extends VariablesRequest {
  readonly snapshots: readonly Snapshot[];
}

const stateOf = perSet((set) => {
  const catalog = catalogOf(set);
  const names = behaviorNamesOf(set);
  const behavior = names.hasFiles ? names : undefined;
  const distribution = catalog.isEmpty ? NO_DISTRIBUTION : distributionOf(set);
  const layouts = layoutsOf(catalog);
  return {
    catalog,
    distribution,
    worldOf: (snapshot: Snapshot) => new World(snapshot, catalog, distribution, behavior, layouts),
    loaded: new Map<StoredFile, VariableFile>(),
  };
});

const namedFilesOf = perSet(() => new Map<string, StoredFile>());

/** A snapshot, with what the source's plugins and behaviour files add to it. */
export function worldOf(set: ConfigSet, snapshot: Snapshot): World {
  return stateOf(set).worldOf(snapshot);
}

export function variableFileOf(set: ConfigSet, file: StoredFile): VariableFile {
  const { catalog, loaded } = stateOf(set);
  let result = loaded.get(file);
  if (!result) loaded.set(file, (result = loadVariableFile(file, { catalog, loadOrder: set.loadOrder })));
  return result;
}

/** Whether evaluating the file can make the source work out what its distributors hand out. */
export function mayDistribute(set: ConfigSet, file: StoredFile): boolean {
  if (stateOf(set).distribution === NO_DISTRIBUTION) return false;
  // A perk's conditions can ask for a keyword too.
  return variableFileOf(set, file).forms.some(
    ({ role, types }) => role === 'perk' || types?.includes('KYWD') || types?.includes('PERK'),
  );
}

/** The file that a request names, not yet read. */
export function namedVariableFile(set: ConfigSet, name: string): StoredFile {
  const known = namedFilesOf(set);
  const remembered = known.get(name);
  if (remembered) return remembered;
  const file = findVariableFile(set.tree, name);
  if (!file) {
    const advice = adviceOn(
      name,
      variableFileNames(set.tree),
      'The source has none in SKSE/Plugins/DAF/varData/<Folder>.',
    );
    throw new LoadstoneError('variables-not-found', `There is no variable file ${quote(name)}. ${advice}`);
  }
  if (!hasBytes(file)) {
    throw new LoadstoneError('file-not-stored', `Only the hash of ${file.path} is known, not its content.`);
  }
  if (known.size < MAX_REMEMBERED_NAMES) known.set(name, file);
  return file;
}

/** Finds and compiles the file once, for any number of snapshots. */
export class Evaluator {
  readonly file: VariableFile;
  readonly duration: Definition | undefined;
  readonly #worldOf: (snapshot: Snapshot) => World;
  /** To DAF, a duration with an empty name is 0. */
  readonly #emptyDuration: boolean;

  constructor(set: ConfigSet, { variables, duration }: VariablesRequest) {
    this.file = variableFileOf(set, namedVariableFile(set, variables));
    // A file that cannot be evaluated is refused before its duration is looked for.
    programOf(this.file);
    this.duration = duration ? definitionNamed(this.file, duration) : undefined;
    this.#worldOf = stateOf(set).worldOf;
    this.#emptyDuration = duration === '';
  }

  evaluate(snapshot: Snapshot, trace = false): Evaluation {
    return this.#finish(evaluate(this.file, this.#worldOf(snapshot), this.duration, trace));
  }

  /** The snapshots share one request's allowance of steps, which also bounds the size of the answer. */
  evaluateAll(snapshots: readonly Snapshot[]): Evaluation[] {
    let steps = 0;
    return snapshots.map((snapshot, index) => {
      const world = this.#worldOf(snapshot);
      const outcome = evaluate(this.file, world, this.duration);
      steps += world.steps + STEPS_PER_NOTE * outcome.writes.length;
      if (steps <= MAX_STEPS) return this.#finish(outcome);
      const message = `The batch takes more than ${MAX_STEPS} steps. Send at most ${Math.max(1, index)} of these snapshots at a time.`;
      throw new LoadstoneError('work-limit', message, { limit: MAX_STEPS });
    });
  }

  #finish(outcome: Evaluation): Evaluation {
    if (this.#emptyDuration && outcome.status === 'ok') outcome.durationMs = 0;
    return outcome;
  }
}

export function evaluateVariables(set: ConfigSet, request: EvaluateRequest): Evaluation {
  return new Evaluator(set, request).evaluate(request.snapshot ?? {}, request.trace);
}

export function evaluateBatch(set: ConfigSet, request: BatchRequest): Evaluation[] {
  return new Evaluator(set, request).evaluateAll(request.snapshots);
}

export function variableFacts(set: ConfigSet, request: VariablesRequest): FileFacts {
  const { file, duration } = new Evaluator(set, request);
  return factsOf(file, catalogOf(set), duration);
}

/** In order of name, without case. */
export const variableFilesOf = perSet((set): VariableFileEntry[] => {
  const entries = set.tree.nonAssets().flatMap((file) => {
    const name = variableFileName(file);
    return name === undefined ? [] : [{ name, path: file.path, mod: file.mod }];
  });
  return entries.sort((a, b) => (a.name.toLowerCase() < b.name.toLowerCase() ? -1 : 1));
});

function definitionNamed({ byName, path }: VariableFile, name: string): Definition {
  const definition = byName.get(name);
  if (definition) return definition;
  const advice = adviceOn(name, [...byName.keys()], 'It has no definitions.');
  throw new LoadstoneError('definition-not-found', `${path} has no definition ${quote(name)}. ${advice}`);
}

function adviceOn(written: string, names: readonly string[], ifNone: string): string {
  if (names.length === 0) return ifNone;
  return didYouMean(written, names) ?? `Choose ${listOf(names.map(quote), 'or')}.`;
}
