import type { Span } from '../../../core/diagnostics/positions.ts';
import { JsonTokens } from '../../../core/json/tokens.ts';
import type { Member } from './members.ts';

export interface Splice extends Span {
  readonly text: string;
}

/** A member or item as the text has it. An item's own span is empty. */
export interface Written extends Member {
  readonly value: Span;
}

/** The members or items of the container that starts at `offset`. */
export function writtenMembers(text: string, offset: number): Written[] {
  const tokens = new JsonTokens(text.slice(offset));
  const members: Written[] = [];
  let key = { name: '', start: 0, end: 0 };
  let start = 0;
  tokens.next();
  for (let depth = 0, token = tokens.next(); depth > 0 || token !== 'close'; token = tokens.next()) {
    if (token === 'key') {
      if (depth === 0) key = { name: tokens.string, start: offset + tokens.start, end: offset + tokens.end };
      continue;
    }
    if (depth === 0) start = offset + tokens.start;
    depth += token === '{' || token === '[' ? 1 : token === 'close' ? -1 : 0;
    if (depth === 0) members.push({ ...key, position: members.length, value: { start, end: offset + tokens.end } });
  }
  return members;
}

/** Adds a member after the last one, spaced as that one is. */
export function append(
  text: string,
  offset: number,
  written: readonly Written[],
  name: string,
  render: (at: number) => string,
): Splice {
  const last = written.at(-1);
  if (last) {
    let blank = last.start;
    while (text.charCodeAt(blank - 1) <= 0x20) blank--;
    const member = name + text.slice(last.end, last.value.start) + render(last.start);
    return { start: last.value.end, end: last.value.end, text: `,${text.slice(blank, last.start)}${member}` };
  }
  const { lineBreak, unit } = layoutOf(text);
  const value = render(offset).replaceAll('\n', `\n${unit}`);
  const line = lineBreak && lineBreak + indentAt(text, offset);
  return { start: offset + 1, end: text.indexOf('}', offset), text: `${line}${unit}${name}: ${value}${line}` };
}

function layoutOf(text: string): { readonly lineBreak: string; readonly unit: string } {
  const [, lineBreak = '', unit = ''] = /(\r?\n)([ \t]{1,8})[^\s]/.exec(text) ?? /(\r?\n)[^\s]/.exec(text) ?? [];
  return { lineBreak, unit };
}

function indentAt(text: string, at: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf('\n', at) + 1, at))![0];
}

/** Gives the writer's JSON the document's own line ends and indentation. A one-line document stays on one line. */
export function matchLayout(json: string, text: string, at: number): string {
  const { lineBreak, unit } = layoutOf(text);
  const line = lineBreak && lineBreak + indentAt(text, at);
  return json.replace(/\n( *)/g, (_, spaces: string) => line + unit.repeat(spaces.length / 2));
}

export function applySplices(text: string, splices: Splice[]): string {
  let edited = '';
  let copied = 0;
  for (const splice of splices.sort((a, b) => a.start - b.start)) {
    edited += text.slice(copied, splice.start) + splice.text;
    copied = splice.end;
  }
  return edited + text.slice(copied);
}
