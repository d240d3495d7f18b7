import { LineIndex, type Span } from '../../../core/diagnostics/positions.ts';
import { atBuiltInType, readExpression, readType } from './expressions.ts';
import type { Scanner } from './scanner.ts';
import type { Arithmetic, Branch, Statement } from './tree.ts';

const ASSIGNMENTS = new Set(['=', '+=', '-=', '*=', '/=', '%=']);

/** Words that no statement starts with, so that a block before them must have ended. */
const BLOCK_ENDS = new Set([
  '<end>',
  ...'else elseif endif endwhile endfunction endevent endproperty endstate function event state auto'.split(' '),
]);

/** For a line that starts as in another language. */
const FOREIGN_WORDS = new Map([
  ['for', 'Papyrus has no For. Count in a While loop.'],
  ['foreach', 'Papyrus has no ForEach. Count in a While loop.'],
  ['switch', 'Papyrus has no Switch. Use If and ElseIf.'],
  ['elif', 'Write ElseIf.'],
  ['end', 'Write it as one word, such as EndIf.'],
]);

export function readBlock(tokens: Scanner): Statement[] {
  const body: Statement[] = [];
  tokens.descend();
  while (!BLOCK_ENDS.has(tokens.kind)) body.push(readStatement(tokens));
  tokens.ascend();
  return body.slice();
}

/** @param opener The word that started the block. */
export function closeBlock(tokens: Scanner, closer: string, opener: Span): void {
  if (!tokens.take(closer.toLowerCase())) {
    const { line } = new LineIndex(tokens.text).rangeOf(opener);
    const started = `the ${tokens.text.slice(opener.start, opener.end)} of line ${line}`;
    tokens.unexpected(`${closer} for ${started}`, `Add ${closer} where ${started} ends.`);
  }
  tokens.endLine();
}

function readStatement(tokens: Scanner): Statement {
  const opener = { start: tokens.start, end: tokens.end };
  if (tokens.take('while')) {
    const { condition, body } = readBranch(tokens);
    closeBlock(tokens, 'EndWhile', opener);
    return { kind: 'while', condition, body };
  }
  if (tokens.take('if')) {
    const branches = [readBranch(tokens)];
    while (tokens.take('elseif')) branches.push(readBranch(tokens));
    const hasElse = tokens.take('else');
    if (hasElse) tokens.endLine(tokens.at('if') ? 'Write ElseIf as one word.' : undefined);
    const otherwise = hasElse ? readBlock(tokens) : [];
    closeBlock(tokens, 'EndIf', opener);
    return { kind: 'if', branches, otherwise };
  }
  const hint = tokens.at('<name>') ? FOREIGN_WORDS.get(tokens.word.key) : undefined;
  const statement = readSimpleStatement(tokens);
  tokens.endLine(hint);
  return statement;
}

function readBranch(tokens: Scanner): Branch {
  const condition = readExpression(tokens);
  tokens.endLine(tokens.at('=') ? 'Compare with ==.' : undefined);
  return { condition, body: readBlock(tokens) };
}

function readSimpleStatement(tokens: Scanner): Statement {
  const { start } = tokens;
  if (tokens.take('return')) {
    const value = tokens.atLineEnd() ? undefined : readExpression(tokens);
    return { kind: 'return', start, end: tokens.previousEnd, value };
  }
  if (atDeclaration(tokens)) {
    const type = readType(tokens);
    const isHeader = tokens.at('function');
    const name = isHeader
      ? tokens.unexpected('EndFunction or EndEvent before the next function')
      : tokens.name('a name for the variable');
    const value = tokens.take('=') ? readExpression(tokens) : undefined;
    if (tokens.dialect === 'fallout4' && tokens.at('<name>') && tokens.word.key === 'const') tokens.next();
    return { kind: 'declare', start, end: tokens.previousEnd, type, name, value };
  }
  const target = readExpression(tokens);
  const { kind } = tokens;
  if (!ASSIGNMENTS.has(kind)) return { kind: 'evaluate', start, end: tokens.previousEnd, value: target };
  tokens.next();
  const value = readExpression(tokens);
  const operator = kind === '=' ? undefined : (kind[0] as Arithmetic);
  return { kind: 'assign', start, end: tokens.previousEnd, target, operator, value };
}

function atDeclaration(tokens: Scanner): boolean {
  if (!tokens.at('<name>')) return atBuiltInType(tokens);
  const following = tokens.text[tokens.end];
  return following !== '.' && following !== '(' && (tokens.isFollowedBy('<name>') || tokens.isFollowedBy('[', ']'));
}
