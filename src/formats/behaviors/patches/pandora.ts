import { perContent } from '../../../core/files/content-cache.ts';
import { corrupt } from '../damage.ts';
import { parseWholeXml, type XmlElement } from '../xml.ts';
import { itemOf, LISTS, pathIn, readPatchFile, type Item, type ListName, type PatchFile } from './edits.ts';

const OPERATIONS = new Set(['append', 'insert', 'replace', 'remove']);
const LIST_PATH = new RegExp(`^[^/]*/(${LISTS.join('|')})(?:/Element(\\d+)(/type|/value)?)?/?$`);

/** All that a patch does to one graph, as a list of edits. */
export const pandoraFileOf = perContent((bytes) => readPatchFile(bytes, readEdits), 2);

function readEdits(text: string, file: PatchFile): void {
  const patch = parseWholeXml(text).find(({ tag }) => tag === 'patch');
  if (!patch) throw corrupt('it has no <patch> element', 0);

  const lists = new Map<ListName, { growth: number; items: Map<string, Item>; counts: Map<string, number> }>();
  for (const [operation, edit] of editsIn(patch)) {
    const [, name, position = '', member] = LIST_PATH.exec(edit.attributes.path!) ?? [];
    if (name === undefined) continue;
    const list = name as ListName;
    if (!lists.has(list)) lists.set(list, { growth: 0, items: new Map(), counts: new Map() });
    const state = lists.get(list)!;
    // An edit with no element in it gives one value as its own text.
    const given = operation === 'remove' ? [] : edit.text.trim() ? [edit] : edit.children;
    const drops = position !== '' && (operation === 'remove' || operation === 'replace');
    if (!member) state.growth += given.length - Number(drops);
    const place = operation === 'append' ? operation : `${operation} ${position}`;
    for (const element of given) {
      const count = state.counts.get(place) ?? 0;
      state.counts.set(place, count + 1);
      state.items.set(`${place} ${count}`, itemOf(list, element, file.reporter));
    }
  }
  for (const [list, { growth, items }] of lists) file.edits[list] = { growth, items };

  const pending = [patch];
  for (const element of pending) {
    const path = pathIn(element);
    if (path) file[path[0]].push(path[1]);
    for (const child of element.children) pending.push(child);
  }
}

/** A group holds its edits, or is one itself. */
function* editsIn(patch: XmlElement): Iterable<[operation: string, edit: XmlElement]> {
  for (const group of patch.children) {
    if (!OPERATIONS.has(group.tag)) continue;
    for (const edit of group.attributes.path === undefined ? group.children : [group]) {
      if (edit.attributes.path !== undefined) yield [group.tag, edit];
    }
  }
}
