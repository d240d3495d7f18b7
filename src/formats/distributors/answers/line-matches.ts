import { LRUCache } from 'lru-cache';
import { perSet, type ConfigSet } from '../../../core/config-set.ts';
import { LoadstoneError } from '../../../core/diagnostics/errors.ts';
import { sortDiagnostics } from '../../../core/diagnostics/reporter.ts';
import type { Diagnostic } from '../../../core/diagnostics/schemas.ts';
import { didYouMean } from '../../../core/diagnostics/suggest.ts';
import { countOf, quote } from '../../../core/diagnostics/wording.ts';
import { foldPath } from '../../../core/files/mod-file.ts';
import type { FormRecord } from '../../../core/forms/records.ts';
import { pageFrom, type Page, type PageRequest } from '../../../core/paging.ts';
import { checkReadFile } from '../check.ts';
import { Distribution, ownDistributionOf } from '../distribution.ts';
import { compareFiles, distributorReading, readFilesOf, type ReadFile } from '../files.ts';
import { formFinderOf } from '../linking/form-finder.ts';
import { Names } from '../linking/names.ts';
import type { Line } from '../matching/conditions.ts';
import { DOUBTS, type Verdict } from '../matching/verdict.ts';
import type { LineInfo, LineMatch, LineMatches, LineRequest } from '../schemas.ts';
import { readDocument } from '../syntax/document.ts';
import { explainDropped, explainLine, verdictOn } from './explain.ts';
import { askedRecord, describeRecord } from './records.ts';

/** One line, tried on every record of its type. */
interface Trial {
  readonly distribution: Distribution;
  readonly info: LineInfo;
  readonly diagnostics: Diagnostic[];
  /** Undefined if the game gives nothing by it. */
  readonly line: Line | undefined;
  readonly message: string;
  readonly tried: number;
  readonly matches: readonly (readonly [FormRecord, Verdict])[];
}

const LINE_BREAK = /\r\n?|\n/;

/** So that the next page, or another record's explanation, does not try the line again. */
const trialsOf = perSet(() => new LRUCache<string, Trial>({ max: 2 }));

export function matchLine(set: ConfigSet, request: LineRequest & PageRequest): LineMatches & Page<LineMatch> {
  const key = JSON.stringify([request.path, request.line, request.text]);
  const trial = trialsOf(set).get(key) ?? tryLine(set, request);
  trialsOf(set).set(key, trial);
  const { distribution, info, diagnostics, line, message, tried, matches } = trial;
  const { catalog } = distribution.finder;
  const record = request.form === undefined ? undefined : askedRecord(catalog, request.form);
  const page = pageFrom(matches, request);
  return {
    line: info,
    message,
    dropped: !line,
    diagnostics,
    tried,
    certain: matches.filter(([, verdict]) => verdict === true).length,
    record: record ? describeRecord(catalog, record) : null,
    explanation: !record ? null : line ? explainLine(distribution, line, info, record) : explainDropped(info, message),
    ...page,
    items: page.items.map(([matched, verdict]) => ({
      ...describeRecord(catalog, matched),
      certain: verdict === true,
      reason: typeof verdict === 'string' ? DOUBTS[verdict] : null,
    })),
  };
}

function tryLine(set: ConfigSet, request: LineRequest): Trial {
  const stored = readFilesOf(set).find(({ file }) => foldPath(file.path) === foldPath(request.path));
  const number = request.line ?? 1;
  const texts = textsOf(set, stored, request);
  const source = request.text === undefined ? stored! : draftOf(stored, request.path, texts);
  const files = [...readFilesOf(set).filter((other) => other !== stored), source].sort(compareFiles);
  const distribution =
    source === stored ? ownDistributionOf(set) : new Distribution(files, new Names(formFinderOf(set), files));

  const info = { mod: source.file.mod, path: source.file.path, line: number, text: texts[number - 1]! };
  // The line alone, in its place, so that the cap on findings of one rule cannot hide its own.
  const alone = texts.map((text, at) => (at === number - 1 || /^\s*\[/.test(text) ? text : ''));
  const diagnostics = sortDiagnostics(checkReadFile(draftOf(source, info.path, alone), distribution.names));
  const line = distribution.lines.find(
    ({ place, distributor }) => place.line === number && place.path === info.path && distributor === source.distributor,
  );
  if (!line) {
    const written = source.document.lines.find((other) => other.line === number);
    const message =
      written?.kind === 'group'
        ? 'An exclusive group matches no records. Ask about a line that gives one of its members.'
        : written || diagnostics.length > 0
          ? 'The game drops this line, so it matches nothing.'
          : 'This line is a comment or has no entry, so it matches nothing.';
    return { distribution, info, diagnostics, line, message, tried: 0, matches: [] };
  }
  const records = [...distribution.finder.catalog.records([line.written.type!])].filter((record) =>
    distribution.receiverOf(record),
  );
  const judged = records.map((record) => [record, verdictOn(distribution, line, record)] as const);
  const certain = judged.filter(([, verdict]) => verdict === true);
  const undecided = judged.filter(([, verdict]) => typeof verdict === 'string');
  const more = undecided.length > 0 ? `, and may match ${undecided.length} more` : '';
  const timing = line.written.atDeath ? ' It acts only when the NPC dies.' : '';
  const message =
    records.length === 0
      ? `No plugin at hand has a record of type ${line.written.type}, so there is nothing to try the line on.`
      : `The line matches ${certain.length} of ${countOf(records.length, 'record')} of type ${line.written.type}${more}.${timing}`;
  return { distribution, info, diagnostics, line, message, tried: records.length, matches: [...certain, ...undecided] };
}

/** The file's lines, with the request's text in its place. */
function textsOf(set: ConfigSet, stored: ReadFile | undefined, { path, line, text }: LineRequest): string[] {
  if (line === undefined && text === undefined)
    throw new LoadstoneError('invalid-request', 'Give `line`, `text` or both.');
  if (!stored && (text === undefined || !distributorReading(path))) {
    const meant = didYouMean(
      path,
      readFilesOf(set).map(({ file }) => file.path),
    );
    const advice = meant ?? 'They read the files directly in Data whose names hold _KID or _DISTR and end in .ini.';
    throw new LoadstoneError(
      'file-not-found',
      `The source has no file ${quote(path)} that KID or SPID reads. ${advice}`,
    );
  }
  const texts = stored?.document.text.split(LINE_BREAK) ?? [];
  if (line === undefined) return [text!, ...texts];
  if (line > texts.length + (text === undefined ? 0 : 1)) {
    throw new LoadstoneError('invalid-request', `${quote(path)} has only ${countOf(texts.length, 'line')}.`);
  }
  return text === undefined ? texts : texts.toSpliced(line - 1, 1, text);
}

function draftOf(stored: ReadFile | undefined, path: string, texts: readonly string[]): ReadFile {
  const distributor = stored?.distributor ?? distributorReading(path)!;
  return {
    distributor,
    file: stored?.file ?? { mod: null, path },
    document: readDocument(texts.join('\n'), distributor),
  };
}
