import type { Range } from '../../../core/diagnostics/positions.ts';
import { Reporter } from '../../../core/diagnostics/reporter.ts';
import { decodeText } from '../../../core/files/text.ts';
import { damageOf } from '../damage.ts';
import type { Mention } from '../declaration.ts';
import { BEHAVIOR_RULES } from '../rules/table.ts';
import { memberOf, type XmlElement } from '../xml.ts';

/** A graph's lists that say which names it has. The last three pair by position. */
export const LISTS = ['eventNames', 'variableNames', 'variableInfos', 'wordVariableValues'] as const;

export type ListName = (typeof LISTS)[number];

/** A name, a type or a word. */
export interface Item {
  readonly text: string;
  readonly range: Range;
}

/** What one file does to one list. */
export interface ListEdit {
  readonly growth: number;
  /** By a key that is the same for a variable's name, type and word. Of a list of names, only the new ones. */
  readonly items: ReadonlyMap<string, Item>;
  /** Of a list of names: what stood at each new one's position, and the names that are gone. */
  readonly displaced?: ReadonlyMap<string, string>;
  readonly removed?: readonly Item[];
}

/** One file of a patch, in either engine's form. */
export interface PatchFile {
  readonly edits: Partial<Record<ListName, ListEdit>>;
  /** The graphs and animations that it brings in, relative to the project's folder. */
  readonly references: string[];
  readonly clips: string[];
  /** Names that it uses without declaring them. */
  readonly uses: Mention[];
  readonly reporter: Reporter;
}

/** @param read Fills in the file. What it throws as `Unreadable` is reported. */
export function readPatchFile(bytes: Uint8Array, read: (text: string, file: PatchFile) => void): PatchFile {
  const { text } = decodeText(bytes);
  const reporter = new Reporter(text);
  const file: PatchFile = { edits: {}, references: [], clips: [], uses: [], reporter };
  try {
    read(text, file);
  } catch (error) {
    const { kind, reason, offset } = damageOf(error);
    const span = { start: offset, end: offset };
    if (kind === 'corrupt')
      reporter.add(
        BEHAVIOR_RULES['behavior-patch-corrupt'],
        span,
        `The patch is damaged at offset ${offset}: ${reason}.`,
      );
    else reporter.add(BEHAVIOR_RULES['behavior-not-read'], span, `The file is not read, because ${reason}.`);
    return { edits: {}, references: [], clips: [], uses: [], reporter };
  }
  for (const { 0: whole, 1: kind, 2: name, index } of text.matchAll(/\$(event|variable)ID\[([^\]\r\n]{1,200})\]\$/g)) {
    const range = reporter.lines.rangeOf({ start: index, end: index + whole.length });
    file.uses.push({ kind: kind as Mention['kind'], name: name!, range });
  }
  return file;
}

export function itemOf(list: ListName, element: XmlElement, { lines }: Reporter): Item {
  if (list.endsWith('Names')) return { text: element.text, range: lines.rangeOf(element) };
  const value = memberOf(element, list === 'variableInfos' ? 'type' : 'value') ?? element;
  return { text: value.text.trim(), range: lines.rangeOf(value) };
}

/** What a generator brings in. */
export function pathIn(object: XmlElement | undefined): ['references' | 'clips', string] | undefined {
  const [graph, animation] = ['behaviorName', 'animationName'].map((name) => memberOf(object, name)?.text.trim());
  return graph ? ['references', graph] : animation ? ['clips', animation] : undefined;
}
