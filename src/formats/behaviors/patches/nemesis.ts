import type { Span } from '../../../core/diagnostics/positions.ts';
import type { Reporter } from '../../../core/diagnostics/reporter.ts';
import { perContent } from '../../../core/files/content-cache.ts';
import { corrupt } from '../damage.ts';
import { memberOf, parseXml, type XmlElement } from '../xml.ts';
import { itemOf, LISTS, pathIn, readPatchFile, type ListEdit, type ListName, type PatchFile } from './edits.ts';

const MARK = /<!--\s{0,8}(MOD_CODE\s[^>]{0,200}?OPEN|ORIGINAL|CLOSE)\s{0,8}-->/g;
/** Their numbers differ from graph to graph. No other object says anything of names. */
const READ_CLASS =
  /class=["']hkb(?:BehaviorGraph(?:String)?Data|VariableValueSet|BehaviorReferenceGenerator|ClipGenerator)["']/;

/** One whole object, with blocks of new lines in it. */
export const nemesisFileOf = perContent((bytes) => readPatchFile(bytes, readObject), 2);

function readObject(text: string, file: PatchFile): void {
  const { added, replaced } = blocksIn(text);
  if (!READ_CLASS.test(text)) return;
  const { elements, unclosed } = parseXml(without(text, replaced));
  if (unclosed?.atEnd) throw corrupt('the file ends too early', text.length);
  const after = elements[0];
  const hasBlocks = added.length > 0;
  const before = hasBlocks ? parseXml(without(text, added)).elements[0] : after;
  for (const list of LISTS) {
    const items = memberOf(after, list)?.children;
    if (items) file.edits[list] = editOf(list, memberOf(before, list)?.children ?? [], items, file.reporter);
  }
  const path = pathIn(after);
  if (path && (!hasBlocks || path[1] !== pathIn(before)?.[1])) file[path[0]].push(path[1]);
}

function blocksIn(text: string): { added: Span[]; replaced: Span[] } {
  const blocks = { added: [] as Span[], replaced: [] as Span[] };
  let open: { side: keyof typeof blocks; start: number; blockStart: number } | undefined;
  for (const { 0: whole, 1: mark, index } of text.matchAll(MARK)) {
    const start = index + whole.length;
    if (mark!.startsWith('MOD_CODE')) {
      if (open) break;
      open = { side: 'added', start, blockStart: index };
    } else if (open) {
      blocks[open.side].push({ start: open.start, end: index });
      open = mark === 'CLOSE' ? undefined : { ...open, side: 'replaced', start };
    }
  }
  if (open) throw corrupt('this MOD_CODE block has no <!-- CLOSE -->', open.blockStart);
  return blocks;
}

/** Blanks take their place, so that every offset stays the file's. They go into the mark, to be no part of a value. */
function without(text: string, spans: readonly Span[]): string {
  let result = '';
  let at = 0;
  for (const { start, end } of spans) {
    result += `${text.slice(at, start - '-->'.length)}${' '.repeat(end - start)}-->`;
    at = end;
  }
  return result + text.slice(at);
}

function editOf(
  list: ListName,
  before: readonly XmlElement[],
  after: readonly XmlElement[],
  reporter: Reporter,
): ListEdit {
  const growth = after.length - before.length;
  const itemsOf = (entries: [number, XmlElement][]): ListEdit['items'] =>
    new Map(entries.map(([position, element]) => [String(position), itemOf(list, element, reporter)]));
  if (!list.endsWith('Names')) return { growth, items: itemsOf([...after.entries()]) };
  const onlyIn = (some: readonly XmlElement[], others: readonly XmlElement[]): [number, XmlElement][] => {
    const known = new Set(others.map(({ text }) => text.toLowerCase()));
    return [...some.entries()].filter(([, { text }]) => !known.has(text.toLowerCase()));
  };
  const added = onlyIn(after, before);
  return {
    growth,
    items: itemsOf(added),
    displaced: new Map(
      added.flatMap(([position]) => (before[position] ? [[String(position), before[position].text]] : [])),
    ),
    removed: [...itemsOf(onlyIn(before, after)).values()],
  };
}
