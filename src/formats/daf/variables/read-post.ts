import { didYouMean } from '../../../core/diagnostics/suggest.ts';
import { quote } from '../../../core/diagnostics/wording.ts';
import { parseIdentifier } from '../../../core/forms/identifier.ts';
import { describeKind, type JsonNode } from '../../../core/json/nodes.ts';
import type { Operand, Operation } from './definition.ts';
import { isOperationName, OPERAND_COUNTS, type OperationName } from './operations.ts';
import { placeholder, readNumber } from './read-source.ts';
import { refuse, spanOf, type Reader } from './reader.ts';

/** What other languages call them. */
const OTHER_NAMES = new Map<string, OperationName>(
  Object.entries({
    plus: 'add',
    sub: 'subtract',
    minus: 'subtract',
    mul: 'multiply',
    mult: 'multiply',
    times: 'multiply',
    div: 'divide',
    power: 'pow',
    ceiling: 'ceil',
    ln: 'log',
    lte: 'le',
    gte: 'ge',
    neq: 'ne',
    equals: 'eq',
  } as const),
);

export function readPost(reader: Reader, node: JsonNode): Operation[] {
  if (node.kind !== 'object') {
    const hint = 'Write it as {"multiply": 2, "add": 1}.';
    refuse(reader, 'daf-variables-invalid-field', node, `"post" is ${describeKind(node)}, not an object.`, hint);
    return [];
  }
  const seen = new Set<string>();
  return node.members.flatMap(({ key, value }) => {
    const name = key.value;
    if (!isOperationName(name)) {
      refuse(reader, 'daf-variables-unknown-operation', key, `${quote(name)} is not an operation.`, () => {
        const meant = OTHER_NAMES.get(name.toLowerCase());
        return meant ? `Did you mean ${quote(meant)}?` : didYouMean(name, Object.keys(OPERAND_COUNTS));
      });
      return [];
    }
    if (seen.has(name)) {
      const hint = 'To apply it again, split the calculation over two definitions.';
      refuse(reader, 'daf-variables-repeated-key', key, `"post" has ${quote(name)} twice.`, hint);
    }
    seen.add(name);
    return [{ name, operands: readOperands(reader, name, value), start: key.start, end: value.end }];
  });
}

function readOperands(reader: Reader, name: OperationName, node: JsonNode): Operand[] {
  const count = OPERAND_COUNTS[name];
  if (count === 1) return [readOperand(reader, node)];
  if (count === 0) {
    if (node.kind !== 'boolean' || !node.value) {
      const hint = `Write "${name}": true, or remove it.`;
      refuse(reader, 'daf-variables-invalid-operand', node, `"${name}" takes true, and nothing else.`, hint);
    }
    return [];
  }
  if (node.kind === 'array' && node.items.length === 2) return node.items.map((item) => readOperand(reader, item));
  const problem = '"clamp" takes a list of exactly two bounds.';
  refuse(reader, 'daf-variables-invalid-operand', node, problem, 'Write "clamp": [lowest, highest].');
  return [placeholder(node), placeholder(node)];
}

function readOperand(reader: Reader, node: JsonNode): Operand {
  if (node.kind === 'number') return readNumber(reader, node);
  if (node.kind !== 'string') {
    const hint = node.kind === 'array' ? 'Put it in a helper above, and name the helper here.' : undefined;
    refuse(reader, 'daf-variables-invalid-operand', node, `An operand cannot be ${describeKind(node)}.`, hint);
    return placeholder(node);
  }
  const name = node.value;
  const definition = reader.earlier.get(name);
  if (definition) return { kind: 'reference', definition, ...spanOf(node) };
  if (reader.names.has(name)) {
    refuse(reader, 'daf-variables-forward-reference', node, `${quote(name)} is not defined above this definition.`);
  } else {
    const problem = `${quote(name)} is neither a number nor an earlier definition.`;
    refuse(reader, 'daf-variables-invalid-operand', node, problem, () => operandHint(reader, name));
  }
  return placeholder(node);
}

function operandHint(reader: Reader, written: string): string | undefined {
  if (parseIdentifier(written).kind !== 'editor') {
    return `A Global cannot be an operand. Put it in a helper above, {"value": ${quote(written)}}, and name that here.`;
  }
  if (written.trim() !== '' && Number.isFinite(Number(written))) return `Remove the quotes: ${Number(written)}.`;
  return didYouMean(written, reader.earlier.keys());
}
