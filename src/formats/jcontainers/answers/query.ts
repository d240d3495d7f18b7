import { LoadstoneError } from '../../../core/diagnostics/errors.ts';
import { quote } from '../../../core/diagnostics/wording.ts';
import { Writer } from '../documents/write.ts';
import type { Budget } from '../model/budget.ts';
import { isContainer, KeyedMap, type Value } from '../model/containers.ts';
import { Float } from '../model/float.ts';
import { EXPECTATIONS, scalarFrom, type Scalar } from '../model/given.ts';
import { convert, scalarJson, typeOf, ZEROS } from '../model/values.ts';
import { Miss } from '../paths/follow.ts';
import { readFile, readTypeFor, solveCall, statement } from '../paths/papyrus.ts';
import { explainMiss, explainZero, pathWarnings } from '../paths/reasons.ts';
import { solvePath } from '../paths/solve.ts';
import { cutPath } from '../paths/steps.ts';
import type { Query, Solved, Warning } from '../schemas.ts';
import { checkDepth, missingPluginWarnings, type Subject } from './subject.ts';

/** In the budget's units: listing a map's keys, and searching them for a misspelling. */
const COST_OF_A_MISS = 2000;
const COST_OF_SORTING_A_KEY = 10;

/** What `solveInt` or its kin would give, with the reason if that is a default or a zero. */
export function answerQuery(subject: Subject, query: Query, budget: Budget): Solved {
  const { path, as = 'any' } = query;
  const fallback = fallbackOf(subject, query);
  const solution = solvePath(subject.root, path, budget);
  const { result } = solution;
  const warnings = [...pathWarnings(path, solution), ...missingPluginWarnings(subject)];
  const found = !(result instanceof Miss);
  const readType = as === 'any' ? readTypeFor(found ? result : undefined) : as;
  const papyrus = statement(readType, solveCall(readFile(subject.file.path), cutPath(path), readType, fallback));

  if (!found) {
    const unsorted = result.holder instanceof KeyedMap ? result.holder.unsortedCount : 0;
    budget.spend(COST_OF_A_MISS + unsorted * COST_OF_SORTING_A_KEY);
    const value =
      as === 'any' || as === 'object' ? (query.default ?? null) : scalarJson(fallback ?? (ZEROS[as] as Scalar));
    return { found, type: 'absent', value, reason: explainMiss(result, subject.order), warnings, papyrus };
  }
  const type = typeOf(result);
  const converted = as === 'any' ? result : convert(result, as);
  if (converted === undefined || converted === null) {
    const value = as === 'any' ? null : scalarJson(ZEROS[as] as Scalar);
    return { found, type, value, reason: explainZero(result, as, solution.nothingToCompare), warnings, papyrus };
  }
  return { found, type, value: toJson(converted, subject, budget, warnings), warnings, papyrus };
}

function fallbackOf({ order }: Subject, { path, as = 'any', default: given }: Query): Scalar | undefined {
  if (given === undefined || given === null) return undefined;
  if (as === 'any' || as === 'object') return void checkDepth(given, 'The default');
  const fallback = scalarFrom(given, as, order);
  if (fallback !== undefined) return fallback;
  throw new LoadstoneError('invalid-request', `The default for ${quote(path)} must be ${EXPECTATIONS[as]}.`);
}

function toJson(value: Value, { order }: Subject, budget: Budget, warnings: Warning[]): unknown {
  if (isContainer(value)) {
    const writer = new Writer(order, budget);
    const json: unknown = JSON.parse(writer.write(value));
    warnings.push(...writer.warnings);
    return json;
  }
  if (value instanceof Float && !Number.isFinite(value.value)) {
    warnings.push({ code: 'ambiguous-json', message: 'The float is infinite, which JSON can only give as null.' });
  }
  const json = scalarJson(value);
  if (typeof json === 'string') budget.spend(json.length);
  return json;
}
