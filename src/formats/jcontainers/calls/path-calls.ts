import type { Container, Value } from '../model/containers.ts';
import type { ReadType } from '../model/values.ts';
import { lookUp, Miss, planAssignment, type Assignment } from '../paths/follow.ts';
import { explainFailedSetter, explainMiss, pathWarnings } from '../paths/reasons.ts';
import { solvePath, type Solution } from '../paths/solve.ts';
import type { Game } from './game.ts';

/** @param origin What a diagnostic calls `root`. */
export function solveValue(
  game: Game,
  root: Container,
  path: string,
  type: ReadType,
  fallback: Value,
  origin?: string,
): Value {
  const solution = solvePath(root, path, game.budget);
  const { result, nothingToCompare } = solution;
  reportWarnings(game, path, solution);
  if (!(result instanceof Miss)) return game.readAs(result, type, nothingToCompare);
  reportMiss(game, result, 'The call gave its default.', origin);
  return fallback;
}

/** For the calls that ask whether a path leads somewhere. Only a path that never could is worth a diagnostic. */
export function probe(game: Game, root: Container, path: string): Value | undefined {
  const result = lookUp(root, path);
  reportWarnings(game, path);
  if (!(result instanceof Miss)) return result;
  if (result.step.key === undefined) reportMiss(game, result, 'Such a path is never found.');
  return undefined;
}

export function plan(
  game: Game,
  root: Container,
  path: string,
  value: Value,
  create: boolean,
  origin?: string,
): Assignment | undefined {
  const assignment = planAssignment(root, path, value, create, game.order);
  reportWarnings(game, path);
  if (!(assignment instanceof Miss)) return assignment;
  game.notes.add(
    'jc-path-failed',
    () => `${explainFailedSetter(assignment, game.order, origin).message} Nothing was changed.`,
  );
  return undefined;
}

export function assign(game: Game, root: Container, path: string, value: Value, create: boolean): boolean {
  const assignment = plan(game, root, path, value, create);
  if (assignment) game.put(assignment.container, assignment.key, assignment.value);
  return assignment !== undefined;
}

function reportMiss({ notes, order }: Game, miss: Miss, outcome: string, origin?: string): void {
  notes.add('jc-path-failed', () => `${explainMiss(miss, order, origin).message} ${outcome}`);
}

function reportWarnings({ notes }: Game, path: string, solution?: Solution): void {
  for (const { code, message } of pathWarnings(path, solution)) {
    notes.add(code === 'path-cut' ? 'jc-path-failed' : 'jc-plugin-differs', message);
  }
}
