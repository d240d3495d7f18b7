import { createRequire } from 'node:module';
import type iconvLite from 'iconv-lite';
import { CODECS } from './encodings.ts';
import type { ModFile } from './mod-file.ts';
import { asBuffer, decodeText } from './text.ts';

/** The code pages that Windows can be set to, each with the older one in which it then writes the names in a zip. */
const ZIP_CODE_PAGES: ReadonlyMap<number, number> = new Map([
  [1252, 437],
  [1251, 866],
  [1250, 852],
  [1253, 737],
  [1254, 857],
  [1255, 862],
  [1256, 720],
  [1257, 775],
  ...[1258, 874, 932, 936, 949, 950, 65001].map((same) => [same, same] as const),
]);

export const CODE_PAGES: readonly number[] = [...ZIP_CODE_PAGES.keys()];
export const DEFAULT_CODE_PAGE = 1252;

export const CODE_PAGE_ADVICE =
  'If the name is written in another language, give the code page of that Windows with --code-page ' +
  '(codePage on a publish), such as 1251 for Russian.';

export function isAsciiName(name: string): boolean {
  return /^[ -~]*$/.test(name);
}

export function decodeInCodePage(bytes: Uint8Array, codePage: number): string {
  // Loaded on demand: its tables would slow down every cold start.
  const iconv = createRequire(import.meta.url)('iconv-lite') as typeof iconvLite;
  return iconv.decode(asBuffer(bytes), codePage === 65001 ? 'utf8' : `cp${codePage}`);
}

export function decodeZipName(bytes: Uint8Array, codePage: number): string {
  return decodeInCodePage(bytes, ZIP_CODE_PAGES.get(codePage)!);
}

/** A list that Windows wrote in its code page, unless an editor has since saved it with a byte-order mark. */
export function decodeList(bytes: Uint8Array, codePage = DEFAULT_CODE_PAGE): string {
  const { text, byteOrderMark } = decodeText(bytes);
  return byteOrderMark || codePage === DEFAULT_CODE_PAGE ? text : decodeInCodePage(bytes, codePage);
}

/** Tells the indexed files which code page their names are in. */
export function withCodePage<File extends ModFile>(files: readonly File[], codePage?: number | null): readonly File[] {
  if (!codePage || codePage === DEFAULT_CODE_PAGE) return files;
  return files.map((file) => (file.index ? { ...file, codePage } : file));
}

export function codePageIn(files: readonly ModFile[]): number | undefined {
  return files.find(({ codePage }) => codePage)?.codePage;
}

/** What a name that was read as Windows-1252 says in another code page. */
export function inCodePage(name: string, codePage = DEFAULT_CODE_PAGE): string {
  if (codePage === DEFAULT_CODE_PAGE || isAsciiName(name)) return name;
  return decodeInCodePage(CODECS['windows-1252'].encode(name), codePage);
}
