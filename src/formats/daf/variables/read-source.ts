import type { Span } from '../../../core/diagnostics/positions.ts';
import { closest } from '../../../core/diagnostics/suggest.ts';
import { quote } from '../../../core/diagnostics/wording.ts';
import { CONDITION_FUNCTIONS } from '../../../core/forms/condition-functions.ts';
import { parseIdentifier } from '../../../core/forms/identifier.ts';
import {
  describeKind,
  type JsonArray,
  type JsonNode,
  type JsonNumber,
  type JsonString,
} from '../../../core/json/nodes.ts';
import type { GraphType } from '../../../core/snapshot/schemas.ts';
import type { Condition, GraphRead, Literal, Source } from './definition.ts';
import { readCall } from './read-call.ts';
import { refuse, spanOf, type Reader } from './reader.ts';

const RECORD_TYPES = { global: ['GLOB'], perk: ['PERK'] };

/** What `value` and `else` accept. */
export function readSource(reader: Reader, node: JsonNode): Source {
  if (node.kind === 'number') return readNumber(reader, node);
  if (node.kind === 'boolean') return { kind: 'literal', value: Number(node.value), ...spanOf(node) };
  if (node.kind === 'string') return readName(reader, node, 'global');
  const first = node.kind === 'array' ? node.items[0] : undefined;
  if (node.kind === 'array' && first?.kind === 'string') return readGraphRead(reader, node, first) ?? placeholder(node);
  if (node.kind === 'array' && first?.kind === 'number') return readCall(reader, node, first) ?? placeholder(node);
  const problem =
    node.kind === 'array'
      ? "This list starts with neither a graph variable's name nor a function's number."
      : `A value cannot be ${describeKind(node)}.`;
  refuse(reader, 'daf-variables-invalid-field', node, problem);
  return placeholder(node);
}

export function placeholder(span: Span): Literal {
  return { kind: 'literal', value: 0, ...spanOf(span) };
}

export function readNumber(reader: Reader, node: JsonNumber): Literal {
  // An integer has no negative zero.
  const value = node.integer && node.value === 0 ? 0 : Math.fround(node.value);
  if (Number.isFinite(value)) return { kind: 'literal', value, ...spanOf(node) };
  if (Number.isFinite(node.value)) {
    refuse(reader, 'daf-variables-number-too-large', node, `${node.value} is too large for a 32-bit float.`);
  }
  return placeholder(node);
}

/** An earlier definition, or else a form. */
export function readName(reader: Reader, node: JsonString, role: 'global' | 'perk'): Condition {
  const span = spanOf(node);
  const definition = reader.earlier.get(node.value);
  if (definition) return { kind: 'reference', definition, ...span };
  const form = parseIdentifier(node.value);
  reader.forms.push({ form, span, role, types: RECORD_TYPES[role], definition: reader.definitions.length });
  return { kind: 'form', form, ...span };
}

export function readGraphType(reader: Reader, node: JsonNode): GraphType | undefined {
  const type = ([0, 1, 2] as const).find((candidate) => node.kind === 'number' && node.value === candidate);
  if (node.kind === 'number' && type !== undefined && !node.integer) {
    const problem = 'A type is an integer, with no decimal point or exponent.';
    refuse(reader, 'daf-variables-invalid-type', node, problem, `Write ${type}.`);
  } else if (type === undefined) {
    const written = node.kind === 'number' ? String(node.value) : describeKind(node);
    refuse(reader, 'daf-variables-invalid-type', node, `A type is 0, 1 or 2, not ${written}.`);
  }
  return type;
}

function readGraphRead(reader: Reader, node: JsonArray, name: JsonString): GraphRead | undefined {
  if (node.items.length !== 2) {
    const problem = "A graph read is a variable's name and its type, and nothing else.";
    refuse(reader, 'daf-variables-invalid-graph-read', node, problem, () => functionHint(name.value));
    return undefined;
  }
  const type = readGraphType(reader, node.items[1]!);
  if (name.value === '') refuse(reader, 'daf-variables-invalid-graph-read', name, 'This graph read has no name.');
  if (type === undefined || name.value === '') return undefined;
  return { kind: 'graph', name: name.value, type, ...spanOf(node) };
}

/** `["GetScale"]` is a call by name. */
function functionHint(written: string): string | undefined {
  const functions = new Map([...CONDITION_FUNCTIONS.values()].map(({ name, id }) => [name, id]));
  const name = functions.has(written) ? written : closest(written, functions.keys());
  return name && `A function is called by its number: write ${functions.get(name)} in place of ${quote(written)}.`;
}
