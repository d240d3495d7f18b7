import type { ConfigSet } from '../../../core/config-set.ts';
import { pageFrom, type Page, type PageRequest } from '../../../core/paging.ts';
import { readFilesOf, type ReadFile } from '../files.ts';
import type { LineInfo } from '../schemas.ts';
import type { Entry } from '../syntax/lines.ts';

export function infoOf({ file, document }: ReadFile, { line, key, value }: Entry): LineInfo {
  return { mod: file.mod, path: file.path, line, text: document.text.slice(key.start, value.end) };
}

export function listLines(set: ConfigSet, request: { query: string } & PageRequest): Page<LineInfo> {
  const query = request.query.trim().toLowerCase();
  const lines = readFilesOf(set).flatMap((source) =>
    source.document.lines
      .filter(({ kind }) => kind === 'giving')
      .map((line) => infoOf(source, line))
      .filter(({ path, text }) => path.toLowerCase().includes(query) || text.toLowerCase().includes(query))
      .sort((a, b) => a.line - b.line),
  );
  return pageFrom(lines, request);
}
