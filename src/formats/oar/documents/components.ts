// Reads the components of a condition from JSON.
import type { Span } from '../../../core/diagnostics/positions.ts';
import type { Reporter } from '../../../core/diagnostics/reporter.ts';
import { didYouMean } from '../../../core/diagnostics/suggest.ts';
import { listOf, quote } from '../../../core/diagnostics/wording.ts';
import { describeKind, type JsonString } from '../../../core/json/nodes.ts';
import {
  ACTOR_VALUE_TYPES,
  COMPARISONS,
  GRAPH_VARIABLE_TYPES,
  STATE_SCOPES,
  type Argument,
  type Component,
  type Numeric,
  type WrittenEditorId,
  type WrittenForm,
} from '../conditions/arguments.ts';
import { RULES } from '../rules.ts';
import { isInt32, Keys } from './keys.ts';

const SHAPES = {
  form: '{"pluginName": "Skyrim.esm", "formID": "7"}',
  keyword: '{"editorID": "Name"}, or {"form": {"pluginName": "Skyrim.esm", "formID": "1E711"}}',
  numeric: '{"value": 1}',
  state: '{"scope": "Local"}',
};

export function trimSpaces(text: string): string {
  let [start, end] = [0, text.length];
  while (text[start] === ' ') start++;
  while (end > start && text[end - 1] === ' ') end--;
  return text.slice(start, end);
}

/** Reading stops at the first character that is no hex digit. Undefined if there is none, or too many. */
export function readHex(text: string): number | undefined {
  const id = parseInt(/^[\da-f]*/i.exec(text)![0], 16);
  return id <= 0xffffffff ? id : undefined;
}

/** The form's number, with a warning where a mistyped digit cuts it short. */
export function readFormId(text: string, span: Span, reporter: Reporter): number | undefined {
  const digits = trimSpaces(text).replace(/^0x/i, '');
  const id = readHex(digits);
  const [, read, stop] = /^([\da-f]+)([g-z])/i.exec(digits) ?? [];
  if (id !== undefined && stop)
    reporter.add(
      RULES['oar-form-id-cut'],
      span,
      `${quote(stop)} is no hex digit, so OAR reads this FormID as ${read}.`,
    );
  return id;
}

/** Reads the components of one condition, and remembers whether any was malformed. */
export class ComponentReader {
  faulty = false;
  readonly #keys: Keys;

  constructor(keys: Keys) {
    this.#keys = keys;
  }

  read({ key, type }: Component, fallback: Argument): Argument {
    if (type === 'bool') return this.#keys.get(key, 'boolean')?.value ?? fallback;
    const node = this.#keys.any(key);
    if (node === undefined) return fallback;
    if (type === 'text' || type === 'comparison') {
      if (node.kind !== 'string') {
        this.#malformed(
          node,
          `${quote(key)} must be a string, but is ${describeKind(node)}, so OAR reads ${quote(fallback as string)}.`,
          'Write a string.',
        );
        return fallback;
      }
      return type === 'text' ? node.value : this.#choice(node, COMPARISONS, fallback as string);
    }
    if (type === 'multi') return undefined;
    if (node.kind !== 'object') {
      const consequence = type === 'numeric' ? 'does not read the number' : 'ignores it';
      const shape = type === 'numeric' && node.kind === 'number' ? `{"value": ${node.value}}` : SHAPES[type];
      this.#malformed(
        node,
        `${quote(key)} must be an object, but is ${describeKind(node)}, so OAR ${consequence}.`,
        `Write ${shape}.`,
      );
      return fallback;
    }
    const keys = new Keys(node, this.#keys.reporter);
    if (type === 'form') return this.#form(keys);
    if (type === 'keyword') return this.#keyword(keys);
    return type === 'numeric' ? (this.#numeric(keys) ?? fallback) : this.#scope(keys, fallback as string);
  }

  #form(keys: Keys): WrittenForm | undefined {
    const [plugin, id] = [keys.any('pluginName'), keys.any('formID')];
    if (plugin?.kind !== 'string' || id?.kind !== 'string') {
      const [key, node] = plugin?.kind === 'string' ? ['formID', id] : ['pluginName', plugin];
      const place = node ?? keys.misspellingOf(key)?.key ?? keys.opening;
      return this.#malformed(
        place,
        `This form has no ${quote(key)} that is a string, so it does not resolve.`,
        `Write ${SHAPES.form}.`,
      );
    }
    keys.reportUnknown('A form');
    // OAR's editor writes this for a form that has not been picked.
    if (plugin.value === '' && id.value === '') return undefined;
    const number = readFormId(id.value, id, keys.reporter);
    if (number === undefined) {
      return this.#malformed(
        id,
        `${quote(id.value)} is not a hex FormID, so the form does not resolve.`,
        'Write hex digits, such as "12EB7".',
      );
    }
    return { kind: 'form', plugin: trimSpaces(plugin.value), id: number, span: spanOf(id) };
  }

  #keyword(keys: Keys): WrittenForm | WrittenEditorId | undefined {
    const [name, form] = [keys.get('editorID', 'string'), keys.get('form', 'object')];
    if (!name && !form) {
      if (keys.any('editorID') ?? keys.any('form')) return void (this.faulty = true);
      const place = keys.misspellingOf('editorID')?.key ?? keys.opening;
      return this.#malformed(
        place,
        'This keyword has neither "editorID" nor "form", so it does not resolve.',
        `Write ${SHAPES.keyword}.`,
      );
    }
    keys.reportUnknown('A keyword');
    if (!name) return this.#form(new Keys(form!, keys.reporter));
    return name.value === '' ? undefined : { kind: 'editorId', name: name.value, span: spanOf(name) };
  }

  #numeric(keys: Keys): Numeric | undefined {
    const [value, form] = [keys.get('value', 'number'), keys.get('form', 'object')];
    const [actorValue, actorValueType] = [keys.get('actorValue', 'number'), keys.get('actorValueType', 'string')];
    const [variable, variableType] = [keys.get('graphVariable', 'string'), keys.get('graphVariableType', 'string')];
    let read: Numeric;
    if (value) read = { kind: 'number', value: Math.fround(value.value) };
    else if (form) read = { kind: 'global', form: this.#form(new Keys(form, keys.reporter)) };
    else if (actorValue && actorValueType) {
      if (!isInt32(actorValue)) {
        return this.#malformed(
          actorValue,
          'An actor value is named by a whole number, so OAR misreads this one.',
          'Write it with no decimal point: Health is 24.',
        );
      }
      read = { kind: 'actorValue', id: actorValue.value, type: this.#choice(actorValueType, ACTOR_VALUE_TYPES) };
    } else if (variable && variableType) {
      const type = this.#choice(
        variableType,
        Object.keys(GRAPH_VARIABLE_TYPES) as (keyof typeof GRAPH_VARIABLE_TYPES)[],
      );
      read = { kind: 'graphVariable', name: variable.value, type, span: spanOf(variable) };
    } else if (actorValue ?? variable) {
      const [key, example] = actorValue ? ['actorValueType', 'Value'] : ['graphVariableType', 'Float'];
      return this.#malformed(
        keys.opening,
        `Without ${quote(key)}, OAR does not read this number.`,
        `Add "${key}": "${example}".`,
      );
    } else {
      const message =
        'This has no "value", "form", "actorValue" or "graphVariable" that OAR can use, so it does not read the number.';
      return this.#malformed(keys.rest()[0]?.key ?? keys.opening, message, `Write ${SHAPES.numeric}.`);
    }
    keys.reportUnknown('A number');
    return read;
  }

  #scope(keys: Keys, fallback: string): string {
    const scope = keys.get('scope', 'string');
    keys.get('shouldResetOnLoopOrEcho', 'boolean');
    keys.reportUnknown('A state');
    return scope ? this.#choice(scope, STATE_SCOPES) : fallback;
  }

  #choice<Choice extends string>(node: JsonString, choices: readonly Choice[], fallback = choices[0]!): Choice {
    if (choices.includes(node.value as Choice)) return node.value as Choice;
    const hint = didYouMean(node.value, choices) ?? `Write ${listOf(choices.map(quote), 'or')}.`;
    this.#malformed(node, `OAR does not know ${quote(node.value)}, and reads it as ${quote(fallback)}.`, hint);
    return fallback;
  }

  #malformed(span: Span, message: string, hint: string): undefined {
    this.faulty = true;
    this.#keys.reporter.add(RULES['oar-component-malformed'], span, message, hint);
    return undefined;
  }
}

/** Without the rest of the node, which a cached document need not keep. */
export function spanOf({ start, end }: Span): Span {
  return { start, end };
}
