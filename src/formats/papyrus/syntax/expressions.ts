import type { Scanner } from './scanner.ts';
import type { Call, Expression, Literal, Operator, Type, Word } from './tree.ts';
import { TYPE_WORDS } from './words.ts';

/** Loosest first. */
const LEVELS = new Map(
  [['||'], ['&&'], ['==', '!=', '<', '<=', '>', '>='], ['+', '-'], ['*', '/', '%']].flatMap((operators, level) =>
    operators.map((operator) => [operator, level] as const),
  ),
);
const TYPE_KINDS = new Set([...TYPE_WORDS, 'var']);
const NOTHING: readonly never[] = [];
const CONTINUE_HINT = 'To go on in the next line, end this one with a backslash.';
const UNCLOSED_HINT = `Close the bracket. ${CONTINUE_HINT}`;

export function atBuiltInType({ kind }: Scanner): boolean {
  return TYPE_KINDS.has(kind);
}

function readTypeName(tokens: Scanner, wanted: string): Word {
  const { word } = tokens;
  if (!atBuiltInType(tokens) && !tokens.at('<name>')) tokens.unexpected(wanted);
  tokens.next();
  return word;
}

export function readType(tokens: Scanner, wanted = 'a type'): Type {
  const { text, key } = readTypeName(tokens, wanted);
  const isArray = tokens.take('[');
  if (isArray) tokens.expect(']', '"]"', 'A type has no size. Write: Int[] list = New Int[5]');
  return { text, key, isArray };
}

/** Undefined, with nothing taken, if there is none here. */
export function readLiteral(tokens: Scanner): Literal | undefined {
  const { start } = tokens;
  const isNegative = tokens.at('-') && (tokens.isFollowedBy('<int>') || tokens.isFollowedBy('<float>'));
  if (isNegative) tokens.next();
  const { kind, value, end } = tokens;
  let literal: Literal;
  if (kind === '<int>') literal = { kind: 'int', start, end, value: (isNegative ? -Number(value) : Number(value)) | 0 };
  else if (kind === '<float>')
    literal = { kind: 'float', start, end, value: isNegative ? -Number(value) : Number(value) };
  else if (kind === '<string>') literal = { kind: 'string', start, end, value: value as string };
  else if (kind === 'true' || kind === 'false') literal = { kind: 'bool', start, end, value: kind === 'true' };
  else if (kind === 'none') literal = { kind: 'none', start, end, value: null };
  else return undefined;
  tokens.next();
  return literal;
}

export function readExpression(tokens: Scanner, loosest = 0): Expression {
  const { start } = tokens;
  tokens.descend();
  let left = readUnary(tokens);
  for (let level = LEVELS.get(tokens.kind) ?? -1; level >= loosest; level = LEVELS.get(tokens.kind) ?? -1) {
    const operators = [takeOperator(tokens)];
    const operands = [left, readExpression(tokens, level + 1)];
    while (LEVELS.get(tokens.kind) === level) {
      operators.push(takeOperator(tokens));
      operands.push(readExpression(tokens, level + 1));
    }
    left = { kind: 'chain', start, end: tokens.previousEnd, operands, operators };
  }
  tokens.ascend();
  return left;
}

function takeOperator(tokens: Scanner): Operator {
  const operator = tokens.kind as Operator;
  tokens.next();
  return operator;
}

function readUnary(tokens: Scanner): Expression {
  const { start, kind } = tokens;
  const literal = readLiteral(tokens);
  if (literal || (kind !== '-' && kind !== '!')) return readSuffixes(tokens, start, literal ?? readAtom(tokens));
  tokens.next();
  tokens.descend();
  const operand = readUnary(tokens);
  tokens.ascend();
  return { kind: kind === '-' ? 'negate' : 'not', start, end: tokens.previousEnd, operand };
}

/** Members, indexes and calls, then casts. */
function readSuffixes(tokens: Scanner, start: number, atom: Expression): Expression {
  let target = atom;
  let levels = 0;
  for (; tokens.at('.') || tokens.at('['); levels++) {
    tokens.descend();
    if (tokens.take('[')) {
      const index = readExpression(tokens);
      tokens.expect(']');
      target = { kind: 'index', start, end: tokens.previousEnd, target, index };
      continue;
    }
    tokens.next();
    const nameStart = tokens.start;
    const name = tokens.name('the name of a function or property');
    target = tokens.at('(')
      ? readCall(tokens, start, target, name, nameStart)
      : { kind: 'member', start, end: tokens.previousEnd, target, name };
  }
  for (; tokens.at('as') || tokens.at('is'); levels++) {
    tokens.descend();
    const kind = tokens.kind as 'as' | 'is';
    tokens.next();
    const type = readType(tokens);
    target = { kind, start, end: tokens.previousEnd, operand: target, type };
  }
  tokens.ascend(levels);
  return target;
}

function readAtom(tokens: Scanner): Expression {
  const { start, word: name } = tokens;
  if (tokens.take('<name>')) {
    if (!tokens.at('(')) return { kind: 'name', start, end: tokens.previousEnd, name };
    return readCall(tokens, start, undefined, name, start);
  }
  if (tokens.take('(')) {
    const inner = readExpression(tokens);
    tokens.expect(')', '")"', tokens.atLineEnd() ? UNCLOSED_HINT : undefined);
    return inner;
  }
  if (!tokens.take('new')) tokens.unexpected('a value', hintForValue(tokens));
  const mayBeStruct = tokens.dialect === 'fallout4' && tokens.at('<name>');
  const { text, key } = readTypeName(tokens, 'a type');
  let size: Expression | undefined;
  if (!mayBeStruct || tokens.at('[')) {
    tokens.expect('[', '"[" and a size');
    size = readExpression(tokens);
    tokens.expect(']');
  }
  return { kind: 'new', start, end: tokens.previousEnd, type: { text, key, isArray: size !== undefined }, size };
}

function hintForValue(tokens: Scanner): string | undefined {
  if (tokens.atLineEnd()) return `Finish the expression. ${CONTINUE_HINT}`;
  if (tokens.at('+') && tokens.text[tokens.start - 1] === '+') return 'There is no ++. Write: count += 1';
  if (tokens.at('/')) return 'A comment starts with a semicolon.';
  if (tokens.at('[')) return 'An array has no literal. Make it with New, then set each element.';
  return tokens.at('.') ? 'A float needs a digit before its point: 0.5' : undefined;
}

function readCall(tokens: Scanner, start: number, target: Expression | undefined, name: Word, nameStart: number): Call {
  tokens.next();
  const args: Expression[] = [];
  let names: (Word | undefined)[] | undefined;
  for (let more = !tokens.at(')'); more; more = tokens.take(',')) {
    const argumentStart = tokens.start;
    const first = readExpression(tokens);
    const isNamed = first.kind === 'name' && first.start === argumentStart && tokens.take('=');
    if (isNamed) (names ??= [])[args.length] = first.name;
    args.push(isNamed ? readExpression(tokens) : first);
  }
  tokens.expect(')', 'a comma or ")"', tokens.atLineEnd() ? UNCLOSED_HINT : undefined);
  // An array that has grown keeps room for sixteen more, which a large mod's trees would hold for nothing.
  const kept = args.length === 0 ? NOTHING : args.slice();
  return { kind: 'call', start, end: tokens.previousEnd, target, name, nameStart, args: kept, names: names ?? NOTHING };
}
