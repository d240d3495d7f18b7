import { perSet, type ConfigSet } from '../../core/config-set.ts';
import { perContent } from '../../core/files/content-cache.ts';
import { foldPath, type ModFile } from '../../core/files/mod-file.ts';
import { finishInTurns } from '../../core/files/steps.ts';
import { decodeText } from '../../core/files/text.ts';
import { hasBytes, type StoredFile } from '../../core/files/tree.ts';
import { knownFormats } from '../../core/format.ts';
import type { Use } from '../../core/forms/use.ts';
import { changesBetween, type Changes } from './documents/changes.ts';
import { missingFrom } from './documents/missing-plugins.ts';
import { isOtherTools } from './documents/owners.ts';
import { mentionsIn, readDocument, readIfModest, type Document } from './documents/read.ts';
import { LoadOrder, UNKNOWN_ORDER } from './model/load-order.ts';

/** How far into a file to look for its first bracket. */
const SNIFFED_BYTES = 4096;
const DOCUMENT_GROWTH = 6;
const JC_DATA = /(?:^|\/)JCData\//i;
/** In any letter case: a misspelled one shows as well whom the file is meant for. */
const MARKER = /__(?:formData|metaInfo|reference\|)/i;
const COLON_FOLLOWS = /\s*:/y;

const readAtOnce = perContent((bytes): Document => readDocument(bytes), DOCUMENT_GROWTH);
const readAhead = new WeakMap<Uint8Array, Document>();
let lastReading: Promise<unknown> = Promise.resolve();

const readingOf = perContent((bytes): Promise<Document | undefined> => {
  const reading = lastReading.then(() => finishInTurns(readIfModest(bytes)));
  // Its callers get the result or the failure. The queue must hold on to neither.
  lastReading = Promise.allSettled([reading]).then(() => undefined);
  return reading;
}, DOCUMENT_GROWTH);

/** Any stored file, as JContainers would read it if every plugin loaded. */
export function documentOf(file: Pick<StoredFile, 'sha256' | 'bytes'>): Document {
  return readAhead.get(file.bytes) ?? readAtOnce(file);
}

/**
 * For a server: reads a large file in turns of the event loop, one file at a time. True if paths in it can then be
 * solved without any more reading.
 */
export async function readInTurns(set: ConfigSet, file: StoredFile): Promise<boolean> {
  const document = await readingOf(file);
  if (document) readAhead.set(file.bytes, document);
  return document !== undefined && missingFrom(document, loadOrderOf(set)).length === 0;
}

export const loadOrderOf = perSet(({ loadOrder }) => (loadOrder ? new LoadOrder(loadOrder) : UNKNOWN_ORDER));

/** Whether a file is JSON that no other format claims. Paths can be solved in any stored file. */
export function isDocument<File extends ModFile>(file: File): file is StoredFile<File> {
  if (!hasBytes(file) || isAnothers(file.path)) return false;
  if (foldPath(file.path).endsWith('.json')) return true;
  return /^\s*(?:[{[]|$)/.test(decodeText(file.bytes.subarray(0, SNIFFED_BYTES)).text) && documentOf(file).recognised;
}

function isAnothers(path: string): boolean {
  return knownFormats().some((format) => format.name !== 'jcontainers' && format.claims(path));
}

export const documentsIn = perSet((set): StoredFile[] => set.tree.nonAssets().filter(isDocument));

/** The documents that JContainers is known to read, and those that any tool may read. Other tools' are in neither list. */
export const checkedDocumentsIn = perSet((set): { own: StoredFile[]; unclaimed: StoredFile[] } => {
  const scripted = new Set(knownFormats().flatMap((format) => [...(format.scriptReads?.(set) ?? [])]));
  const read = [...scripted].map((path) => set.tree.get(path)).filter(hasBytes);
  const files = [...new Set([...documentsIn(set), ...read.filter(({ path }) => !isAnothers(path))])];
  const [own, unclaimed]: [StoredFile[], StoredFile[]] = [[], []];
  for (const file of files.filter((each) => !isOtherTools(set, each))) {
    const isOwn = scripted.has(foldPath(file.path)) || JC_DATA.test(file.path) || MARKER.test(documentOf(file).text);
    (isOwn ? own : unclaimed).push(file);
  }
  return { own, unclaimed };
});

/** The paths whose values differ between two files. Undefined unless JContainers can read both. */
export function changedPaths(before: ModFile, after: ModFile): Changes | undefined {
  const [left, right] = [before, after].map((file) => (hasBytes(file) ? documentOf(file).root : undefined));
  return left && right && changesBetween(left, right);
}

export function* documentUses(set: ConfigSet): Iterable<Use> {
  for (const file of checkedDocumentsIn(set).own) {
    const document = documentOf(file);
    const { reporter, text } = document;
    const plugins = new Set<string>();
    for (const { form, start, end } of mentionsIn(document)) {
      COLON_FOLLOWS.lastIndex = end;
      const role = COLON_FOLLOWS.test(text) ? 'form map key' : 'form value';
      const place = { path: file.path, mod: file.mod, role, ...reporter.lines.rangeOf({ start, end }) };
      yield { kind: 'form', key: form.key, text: text.slice(start + 1, end - 1), ...place };
      const plugin = form.plugin.toLowerCase();
      if (!plugins.has(plugin)) yield { kind: 'plugin', key: plugin, text: form.plugin, ...place };
      plugins.add(plugin);
    }
  }
}
