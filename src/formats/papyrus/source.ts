import { perSet, type ConfigSet } from '../../core/config-set.ts';
import { LineIndex, WHOLE_FILE } from '../../core/diagnostics/positions.ts';
import { perContent } from '../../core/files/content-cache.ts';
import { sizeInWords } from '../../core/files/limits.ts';
import { foldPath } from '../../core/files/mod-file.ts';
import { decodeText } from '../../core/files/text.ts';
import { hasBytes, type StoredFile } from '../../core/files/tree.ts';
import { pluginCatalogOf } from '../plugins/provides.ts';
import { MAX_SCRIPT_BYTES } from './limits.ts';
import { parseScript, type Parsed } from './syntax/parse.ts';
import type { Dialect, Script } from './syntax/tree.ts';

const SCRIPT_GROWTH = 12;
const TOO_LARGE = `The script has more than ${sizeInWords(MAX_SCRIPT_BYTES)}.`;

/** One content. It is parsed when someone first needs its tree. */
export class ScriptText {
  readonly text: string;
  readonly lines: LineIndex;
  #parsed: Parsed<Script> | undefined;

  constructor(bytes: Uint8Array) {
    this.text = decodeText(bytes).text;
    this.lines = new LineIndex(this.text);
    if (bytes.length > MAX_SCRIPT_BYTES) {
      this.#parsed = { problem: { ...WHOLE_FILE, message: TOO_LARGE, hint: undefined, isLimit: true } };
    }
  }

  get parsed(): Parsed<Script> {
    return (this.#parsed ??= parseScript(this.text));
  }
}

export const textOf = perContent((bytes) => new ScriptText(bytes), SCRIPT_GROWTH);

export function isScriptPath(path: string): boolean {
  return /\.psc$/i.test(path);
}

/** A script's name as its file gives it, without Fallout 4's folders. */
export function stemOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1, -'.psc'.length);
}

/** `Log` for `Games:Shared:Log`. */
export function lastPartOf(name: string): string {
  return name.slice(name.lastIndexOf(':') + 1);
}

export const scriptFilesOf = perSet(({ tree }): StoredFile[] => {
  const files: StoredFile[] = [];
  for (const file of tree.nonAssets()) if (isScriptPath(file.path) && hasBytes(file)) files.push(file);
  return files;
});

/** Of several files with one name, the last mod's comes first, and then the one that lies where the compiler looks. */
const filesByStem = perSet((set) => {
  const isUsual = ({ path }: StoredFile): number => Number(/^(?:scripts\/source|source\/scripts)\//i.test(path));
  const byStem = new Map<string, StoredFile[]>();
  const ranked = scriptFilesOf(set).toSorted(
    (a, b) =>
      b.layer - a.layer || isUsual(b) - isUsual(a) || a.path.length - b.path.length || (a.path < b.path ? -1 : 1),
  );
  for (const file of ranked) {
    const stem = foldPath(stemOf(file.path));
    if (!byStem.get(stem)?.push(file)) byStem.set(stem, [file]);
  }
  return byStem;
});

/** The file of the script with this name in lower case. */
export function scriptFileNamed(set: ConfigSet, key: string): StoredFile | undefined {
  const files = filesByStem(set).get(lastPartOf(key));
  const declaring = files?.find((file) => textOf(file).parsed.tree?.name.key === key);
  if (declaring || !key.includes(':')) return declaring ?? files?.[0];
  return files?.find(({ path }) => `/${foldPath(path)}`.endsWith(`/${key.replaceAll(':', '/')}.psc`));
}

export function scriptNamed(set: ConfigSet, key: string): Script | undefined {
  const file = scriptFileNamed(set, key);
  return file && textOf(file).parsed.tree;
}

/** By its plugins, or else by what its scripts show. */
export const gameOf = perSet((set): { readonly game: Dialect } => {
  const { game } = pluginCatalogOf(set);
  if (game) return { game: game === 'fallout4' ? 'fallout4' : 'skyrim' };
  const showsFallout = (file: StoredFile): boolean =>
    /(?:^|\/)source\/user\//i.test(file.path) || textOf(file).parsed.tree?.dialect === 'fallout4';
  return { game: scriptFilesOf(set).some(showsFallout) ? 'fallout4' : 'skyrim' };
});
