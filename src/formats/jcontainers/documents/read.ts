import { isUtf8 } from 'node:buffer';
import { WHOLE_FILE, type Span } from '../../../core/diagnostics/positions.ts';
import type { Reporter } from '../../../core/diagnostics/reporter.ts';
import { finish, type Steps } from '../../../core/files/steps.ts';
import { asBuffer, decodeText, sniffUtf16, type DecodedText } from '../../../core/files/text.ts';
import { findProblems } from '../../../core/json/problems.ts';
import { isContainer, type Container } from '../model/containers.ts';
import { UNKNOWN_ORDER, type LoadOrder } from '../model/load-order.ts';
import { Builder, type Built } from './build.ts';
import { resolveReferences, type Reference } from './references.ts';
import { Report, type Mention } from './report.ts';

/** What `readIfModest` takes on: the builder's weight, which is about 100 MB of memory, and references to resolve. */
const MAX_MODEST_WEIGHT = 4_000_000;
const MAX_MODEST_REFERENCES = 10_000;

/** A text as JContainers reads it. Documents are cached and shared: copy the containers before changing them. */
export interface Document {
  readonly text: string;
  /** Undefined if JContainers refuses it. */
  readonly root: Container | undefined;
  readonly reporter: Reporter;
  readonly strictReporter: Reporter;
  /** Whether it is JSON with an object or list at the top, or starts like that and holds a marker. */
  readonly recognised: boolean;
  readonly references: readonly Reference[];
  /** Those that its forms name, in each spelling. */
  readonly plugins: readonly string[];
}

export function readDocument(bytes: Uint8Array, order: LoadOrder = UNKNOWN_ORDER): Document {
  const decoded = decodeText(bytes);
  return read(decoded.text, order, (report) => checkEncoding(decoded, bytes, report));
}

/** As `readDocument`, in steps. It gives up on a file that is not strict JSON in UTF-8, or is costly to hold or finish. */
export function* readIfModest(bytes: Uint8Array): Steps<Document | undefined> {
  if (!isUtf8(bytes) || sniffUtf16(bytes)) return undefined;
  const { text, byteOrderMark } = decodeText(bytes);
  if (byteOrderMark) return undefined;
  const report = new Report(text, UNKNOWN_ORDER);
  const builder = new Builder(text, report);
  const steps = builder.build();
  let step = steps.next();
  for (; !step.done; step = steps.next()) {
    if (builder.weight > MAX_MODEST_WEIGHT) return undefined;
    yield;
  }
  const built = step.value;
  return built && built.references.length <= MAX_MODEST_REFERENCES ? conclude(text, built, report) : undefined;
}

export function readText(text: string, order: LoadOrder = UNKNOWN_ORDER): Document {
  return read(text, order, (report) => {
    if (!text.isWellFormed()) report.refuse(WHOLE_FILE, 'The text holds half of a surrogate pair.', 'Remove it.');
  });
}

/** Every place where the document names a form of a plugin. */
export function mentionsIn({ text, plugins }: Document): Mention[] {
  const mentions: Mention[] = [];
  if (plugins.length > 0) read(text, UNKNOWN_ORDER, (report) => (report.mentions = mentions));
  return mentions.sort((a, b) => a.start - b.start);
}

function read(text: string, order: LoadOrder, prepare: (report: Report) => void): Document {
  const report = new Report(text, order);
  prepare(report);
  return conclude(text, finish(new Builder(text, report).build()), report);
}

function conclude(text: string, built: Built | undefined, report: Report): Document {
  const first = Math.max(0, text.search(/\S/));
  const opensContainer = text[first] === '{' || text[first] === '[';
  if (!built) {
    for (const problem of findProblems(text)) report.refuse(problem, problem.message, problem.hint);
  } else if (!opensContainer) {
    const span = { start: first, end: text.trimEnd().length };
    report.refuse(span, 'The top of the file is neither an object nor a list.', 'Put the value inside { } or [ ].');
  } else if (isContainer(built.root)) resolveReferences(built.root, built.references, report);
  const root = !report.refused && isContainer(built?.root) ? built.root : undefined;
  return {
    text,
    root,
    reporter: report.reporter,
    strictReporter: report.strictReporter,
    recognised: opensContainer && (built !== undefined || report.marked),
    references: root ? built!.references : [],
    plugins: root ? report.plugins : [],
  };
}

function checkEncoding({ encoding, byteOrderMark }: DecodedText, bytes: Uint8Array, report: Report): void {
  const hint = 'Save it as "UTF-8", not "UTF-8 with BOM", "Unicode" or "ANSI".';
  if (encoding === 'utf-16le' || encoding === 'utf-16be') {
    return report.refuse(WHOLE_FILE, 'The file is saved as UTF-16.', hint);
  }
  if (byteOrderMark) report.refuse(WHOLE_FILE, 'The file starts with a byte-order mark.', hint);
  if (encoding === 'windows-1252') {
    report.refuse(
      firstInvalidByte(bytes.subarray(byteOrderMark ? 3 : 0)),
      'This character is not saved as UTF-8.',
      hint,
    );
  }
}

/** Windows-1252 has one character for each byte, so this is a span in the decoded text too. */
function firstInvalidByte(bytes: Uint8Array): Span {
  const mended = Buffer.from(asBuffer(bytes).toString('utf8'));
  const start = bytes.findIndex((byte, at) => byte !== mended[at]);
  return start < 0 ? WHOLE_FILE : { start, end: start + 1 };
}
