import type { NameKind } from '../../core/behavior/names.ts';
import type { Span } from '../../core/diagnostics/positions.ts';
import { Reporter } from '../../core/diagnostics/reporter.ts';
import { perContent } from '../../core/files/content-cache.ts';
import { decodeText } from '../../core/files/text.ts';
import type { GraphType } from '../../core/snapshot/schemas.ts';
import type { Declaration } from './declaration.ts';
import { BEHAVIOR_RULES } from './rules/table.ts';

const ANIMATION_TYPES = new Set('b o s so fu fuo ch ofa pa km +'.split(' '));
const VARIABLE_TYPES = new Map<string, GraphType>([
  ['bool', 0],
  ['int32', 1],
  ['real', 2],
]);

interface Word extends Span {
  readonly text: string;
}

export interface FnisAnimation {
  /** In lower case. `+` continues a sequence. */
  readonly type: string;
  readonly event: string;
  /** Relative to the list. */
  readonly file: Word;
  readonly playsOnce: boolean;
}

export interface FnisList {
  readonly animations: readonly FnisAnimation[];
  /** The mod's own graph has a few more, which FNIS makes up. */
  readonly declarations: readonly Declaration[];
  readonly reporter: Reporter;
}

export const fnisListOf = perContent(readFnisList, 12);

function readFnisList(bytes: Uint8Array): FnisList {
  const { text } = decodeText(bytes);
  const reporter = new Reporter(text);
  const animations: FnisAnimation[] = [];
  const declarations: Declaration[] = [];
  const declare = (kind: NameKind, name: string, span: Span, type?: GraphType, value?: number | null): void => {
    declarations.push({ kind, name, range: reporter.lines.rangeOf(span), type, value });
  };
  for (const line of text.matchAll(/([^'\r\n]+)[^\r\n]*|'[^\r\n]*/g)) {
    const [first, ...rest] = wordsOf(line[1] ?? '', line.index, /[^ \t]+/g);
    if (!first) continue;
    const type = first.text.toLowerCase();
    const refuse = (message: string): void =>
      reporter.add(
        BEHAVIOR_RULES['behavior-fnis-line'],
        { start: first.start, end: (rest.at(-1) ?? first).end },
        message,
      );
    if (type === 'animvar') {
      const [name, written, start] = rest;
      const variableType = VARIABLE_TYPES.get(written?.text.toLowerCase() ?? '');
      const value = Number(start?.text);
      if (name && variableType !== undefined)
        declare('variable', name.text, name, variableType, Number.isFinite(value) ? value : null);
      else refuse('This AnimVar lacks its name, or a type of BOOL, INT32 or REAL.');
    } else if (ANIMATION_TYPES.has(type)) {
      const listed = rest[0]?.text.startsWith('-') ? rest.shift() : undefined;
      const options = listed ? wordsOf(listed.text.slice(1), listed.start + 1, /[^,]+/g) : [];
      const [event, file] = rest;
      if (!event || !file) {
        refuse('This animation lacks its event or its file.');
        continue;
      }
      animations.push({ type, event: event.text, file, playsOnce: options.some((option) => /^a$/i.test(option.text)) });
      declare('event', event.text, event);
      if (type === 'pa' || type === 'km') declare('event', `pa_${event.text}`, event);
      for (const option of options) {
        const [, trigger, variable] = /^(?:T([^/]+)\/|AVI?(.+))/.exec(option.text) ?? [];
        if (trigger) declare('event', trigger, option);
        if (variable) declare('variable', variable, option, 0, 0);
      }
    }
  }
  return { animations, declarations, reporter };
}

function wordsOf(text: string, offset: number, word: RegExp): Word[] {
  return [...text.matchAll(word)].map(({ 0: found, index }) => ({
    text: found,
    start: offset + index,
    end: offset + index + found.length,
  }));
}
