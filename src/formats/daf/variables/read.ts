import type { Reporter } from '../../../core/diagnostics/reporter.ts';
import { didYouMean } from '../../../core/diagnostics/suggest.ts';
import { quote } from '../../../core/diagnostics/wording.ts';
import {
  describeKind,
  type JsonMember,
  type JsonNode,
  type JsonObject,
  type JsonString,
} from '../../../core/json/nodes.ts';
import type { Condition, Definition, FormMention } from './definition.ts';
import { isOperationName } from './operations.ts';
import { readPost } from './read-post.ts';
import { placeholder, readGraphType, readName, readSource } from './read-source.ts';
import { refuse, spanOf, type Reader } from './reader.ts';
import { VARIABLE_RULES } from './rules/table.ts';

const FIELDS = ['value', 'type', 'target', 'conditions', 'else', 'post'];

export interface ReadDefinitions {
  readonly definitions: readonly Definition[];
  readonly byName: ReadonlyMap<string, Definition>;
  readonly forms: readonly FormMention[];
}

/** Reads on past every mistake, so that one pass finds them all. A broken part is read as 0. */
export function readDefinitions(root: JsonNode | undefined, reporter: Reporter): ReadDefinitions {
  const names = new Set(root?.kind === 'object' ? root.members.map(({ key }) => key.value) : []);
  const reader: Reader = { reporter, definitions: [], earlier: new Map(), names, forms: [] };
  if (root && root.kind !== 'object') {
    const problem = `The file holds ${describeKind(root)}, not an object of definitions.`;
    refuse(reader, 'daf-variables-not-an-object', { start: root.start, end: root.start + 1 }, problem);
  }
  for (const { key, value } of root?.kind === 'object' ? root.members : []) {
    if (key.value === '') refuse(reader, 'daf-variables-empty-name', key, 'This definition has no name.');
    const first = reader.earlier.get(key.value);
    if (first) {
      const { line } = reporter.lines.rangeOf(first.span);
      refuse(reader, 'daf-variables-repeated-key', key, `${quote(key.value)} is already defined on line ${line}.`);
    }
    const definition = readDefinition(reader, key, value);
    reader.definitions.push(definition);
    if (!first) reader.earlier.set(key.value, definition);
  }
  return { definitions: reader.definitions, byName: reader.earlier, forms: reader.forms };
}

function readDefinition(reader: Reader, key: JsonString, node: JsonNode): Definition {
  const fields = node.kind === 'object' ? readFields(reader, key, node) : readShorthand(reader, key, node);
  const [value, type, target, conditionList, otherwise, post] = FIELDS.map((field) => fields.get(field));
  const conditions = conditionList ? readConditions(reader, conditionList.value) : [];
  const list = conditionList?.value;
  if (otherwise && (!list || (list.kind === 'array' && list.items.length === 0))) {
    const message = `${quote(key.value)} has no conditions, so its "else" is never used.`;
    reader.reporter.add(VARIABLE_RULES['daf-variables-else-without-conditions'], otherwise.key, message);
  }
  return {
    name: key.value,
    span: spanOf(key),
    index: reader.definitions.length,
    type: type && (readGraphType(reader, type.value) ?? 2),
    subject: target && readTarget(reader, target.value) ? 'target' : 'actor',
    conditions,
    value: value ? readSource(reader, value.value) : placeholder(node),
    post: post ? readPost(reader, post.value) : [],
    else: otherwise && readSource(reader, otherwise.value),
  };
}

function readShorthand(reader: Reader, key: JsonString, node: JsonNode): Map<string, JsonMember> {
  if (node.kind === 'number' || node.kind === 'boolean') return new Map([['value', { key, value: node }]]);
  const problem = `${quote(key.value)} is ${describeKind(node)}, but a definition is a number, true, false or an object.`;
  const hint = node.kind === 'string' ? `Write {"value": ${quote(node.value)}}.` : undefined;
  refuse(reader, 'daf-variables-invalid-definition', node, problem, hint);
  return new Map();
}

function readFields(reader: Reader, name: JsonString, node: JsonObject): Map<string, JsonMember> {
  const fields = new Map<string, JsonMember>();
  for (const member of node.members) {
    const field = member.key.value;
    if (fields.has(field)) {
      refuse(reader, 'daf-variables-repeated-key', member.key, `${quote(name.value)} has ${quote(field)} twice.`);
      continue;
    }
    fields.set(field, member);
    if (FIELDS.includes(field)) continue;
    refuse(reader, 'daf-variables-unknown-field', member.key, `${quote(field)} is not a field of a definition.`, () =>
      isOperationName(field) ? `Move it into "post": {${quote(field)}: …}.` : didYouMean(field, FIELDS),
    );
  }
  if (!fields.has('value')) refuse(reader, 'daf-variables-missing-value', name, `${quote(name.value)} has no "value".`);
  return fields;
}

function readTarget(reader: Reader, node: JsonNode): boolean {
  if (node.kind === 'boolean') return node.value;
  refuse(reader, 'daf-variables-invalid-field', node, `"target" is ${describeKind(node)}.`, 'Write true or false.');
  return false;
}

function readConditions(reader: Reader, node: JsonNode): Condition[] {
  if (node.kind !== 'array') {
    const hint = `Put it in brackets: [${node.kind === 'string' ? quote(node.value) : '"name"'}].`;
    refuse(reader, 'daf-variables-invalid-field', node, `"conditions" is ${describeKind(node)}, not a list.`, hint);
  }
  const items = node.kind === 'array' ? node.items : node.kind === 'string' ? [node] : [];
  return items.flatMap((item) => {
    if (item.kind === 'string') return [readName(reader, item, 'perk')];
    const problem = `A condition is the name of an earlier definition or of a perk, not ${describeKind(item)}.`;
    refuse(reader, 'daf-variables-invalid-field', item, problem, 'Put it in a helper above, and name the helper here.');
    return [];
  });
}
