import { closest } from '../../../core/diagnostics/suggest.ts';
import { countOf, listOf, quote, startOf } from '../../../core/diagnostics/wording.ts';
import {
  isContainer,
  spellKey,
  takesKey,
  type Container,
  type Key,
  type KeyedMap,
  type Value,
} from '../model/containers.ts';
import { FORM_PREFIX } from '../model/form.ts';
import type { LoadOrder } from '../model/load-order.ts';
import { foldCase } from '../model/text.ts';
import { describeValue, nameOfType, type ReadType } from '../model/values.ts';
import type { Reason, Warning } from '../schemas.ts';
import type { Miss } from './follow.ts';
import { OPERATORS, type Solution } from './solve.ts';
import { isReachable, isTooLong, MAX_PATH_BYTES } from './steps.ts';

const MAX_LISTED_KEYS = 50;
const MAX_LISTED_KEY_LENGTH = 200;
/** In a larger map, only the keys that sort near the missing one are searched for a misspelling. */
const MAX_COMPARED_KEYS = 200;

const STEP_EXAMPLES = {
  JArray: 'an index, such as [0]',
  JMap: 'a key, such as .name',
  JIntMap: 'a number, such as [7]',
  JFormMap: `a form, such as [${FORM_PREFIX}Skyrim.esm|0x14]`,
} as const;

/** @param origin What to call the container at which the path starts. */
export function explainMiss(miss: Miss, order: LoadOrder, origin = 'The root'): Reason {
  const { path, step, holder } = miss;
  const reached = path.slice(0, step.start);
  const written = path.slice(step.start, step.end);
  const subject = reached === '' ? origin : quote(reached);
  const reason = (code: Reason['code'], message: string, more?: Partial<Reason>): Reason => ({
    code,
    message,
    reached,
    step: written,
    ...(isContainer(holder) && holder.kind !== 'JArray' && { keys: listedKeys(holder, order) }),
    ...more,
  });

  if (step.key === undefined && miss.operator) {
    const names = OPERATORS.map(({ name }) => `@${name}`);
    const message = `${quote(written)} is no operator. There are ${listOf(names)}, and a name runs to the next dot.`;
    return reason('unknown-operator', message);
  }
  if (step.key === undefined) return reason('malformed-path', explainMalformed(written));
  if (!isContainer(holder)) {
    return reason('not-a-container', `${subject} is ${describeValue(holder)}, so it has no ${quote(written)}.`);
  }
  if (!takesKey(holder, step.key)) {
    const message = `${subject} is a ${holder.kind}, which takes ${STEP_EXAMPLES[holder.kind]}, not ${quote(written)}.`;
    return reason('wrong-container', message + markerAdvice(holder, step.key));
  }
  if (holder.kind === 'JArray') {
    const { length } = holder.values;
    const range = length === 0 ? 'is empty' : `has ${countOf(length, 'value')}, at [0] to [${length - 1}]`;
    return reason('index-out-of-range', `${subject} ${range}, so it has no ${quote(written)}.`);
  }

  const wanted = spellKey(step.key);
  const lacks = `${subject} has no key ${quote(wanted)}.`;
  if (typeof step.key === 'object' && !order.loads(step.key.plugin)) {
    return reason('no-such-key', `${lacks} The load order lacks ${quote(step.key.plugin)}.`);
  }
  const from = Math.max(0, holder.sortedKeys(order).rankOf(step.key) - MAX_COMPARED_KEYS / 2);
  const nearby = holder.kind === 'JMap' ? holder.sortedKeys(order).slice(from, from + MAX_COMPARED_KEYS) : [];
  const rest = foldCase(path.slice(step.start + 1));
  const meant = nearby.map(spellKey).find((key) => key !== '' && !isReachable(key) && rest.startsWith(foldCase(key)));
  if (meant !== undefined) {
    const message = `${lacks} It has ${quote(meant)}, but in a path a key ends at a dot or a [. Read it with a JMap getter.`;
    return reason('unreachable-key', message);
  }
  const suggestion = closest(wanted, nearby.filter(isReachable).map(spellKey));
  if (suggestion === undefined) return reason('no-such-key', `${lacks} ${describeKeys(holder, order)}`);
  return reason('no-such-key', `${lacks} Did you mean ${quote(suggestion)}?`, {
    suggestion: `${reached}.${suggestion}${path.slice(step.end)}`,
  });
}

export function explainFailedSetter(miss: Miss, order: LoadOrder, origin?: string): Reason {
  const reason = explainMiss(miss, order, origin);
  const { key } = miss.step;
  const creatable = reason.code === 'no-such-key' && (typeof key !== 'object' || order.loads(key.plugin));
  return creatable ? { ...reason, message: `${reason.message} Only createMissingKeys adds a key.` } : reason;
}

function explainMalformed(written: string): string {
  if (written === '') return 'The path is empty, and this needs at least one step.';
  if (written === '.') return 'A dot in the path has no key after it.';
  if (written.startsWith('@')) return `${quote(written)} is no step here: operators work only when solving a value.`;
  if (!written.startsWith('['))
    return `${quote(written)} is no step. A key needs a dot in front: ${quote(`.${written}`)}.`;
  if (!written.endsWith(']')) return `The [ of ${quote(written)} is never closed.`;
  return written.startsWith(`[${FORM_PREFIX}`)
    ? `${quote(written)} names no form. It needs a plugin that loads and a number: [${FORM_PREFIX}Skyrim.esm|0x14].`
    : `${quote(written)} holds neither a 32-bit number nor a form. Keys are written after a dot, without quotes.`;
}

function markerAdvice(holder: Container, key: Key): string {
  if (holder.kind !== 'JMap' || typeof key === 'string') return '';
  if (typeof key === 'number') return holder.get(String(key)) === undefined ? '' : ` Write .${key} instead.`;
  return ' To key it by forms, give it "__metaInfo": {"typeName": "JFormMap"}.';
}

function listedKeys(map: KeyedMap, order: LoadOrder): string[] {
  const keys = map.sortedKeys(order).slice(0, MAX_LISTED_KEYS);
  return keys.map((key) => startOf(spellKey(key), MAX_LISTED_KEY_LENGTH));
}

function describeKeys(map: KeyedMap, order: LoadOrder): string {
  const shown = map.sortedKeys(order).slice(0, 8);
  const hidden = map.keys.length - shown.length;
  const names = shown.map((key) => quote(spellKey(key)));
  return names.length === 0
    ? 'It is empty.'
    : `It has ${listOf(hidden > 0 ? [...names, `${hidden} more`] : names, 'and', 9)}.`;
}

/** Why a value that was found gives the type's zero. */
export function explainZero(value: Value, type: ReadType | 'any', emptiness?: Solution['nothingToCompare']): Reason {
  const outcome = type === 'any' ? '' : ` That gives the zero of ${nameOfType(type)}, whatever the default.`;
  if (emptiness) {
    const cause =
      emptiness === 'no-side'
        ? 'On a map, an operator must be followed by .value or .key.'
        : 'The operator found no number of its kind.';
    return { code: 'nothing-to-compare', message: `${cause} Its result is none.${outcome}` };
  }
  if (value === null || type === 'any') return { code: 'none', message: `The value is none (null).${outcome}` };
  return { code: 'wrong-type', message: `The value is ${describeValue(value)}, not ${nameOfType(type)}.${outcome}` };
}

export function pathWarnings(path: string, solution?: Solution): Warning[] {
  const warnings: Warning[] = [];
  if (isTooLong(path)) {
    warnings.push({ code: 'path-cut', message: `JContainers reads only the first ${MAX_PATH_BYTES} bytes of a path.` });
  }
  if (solution?.operatorAfterKey) {
    const message =
      'The manual allows an operator straight after a key, but the plugin takes the @ as part of the key, and misses. ' +
      'In the game, get the container with solveObj, then start a second path with the operator.';
    warnings.push({ code: 'operator-after-key', message });
  }
  return warnings;
}
