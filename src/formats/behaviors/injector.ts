import { WHOLE_FILE, type Span } from '../../core/diagnostics/positions.ts';
import { Reporter } from '../../core/diagnostics/reporter.ts';
import { closest, didYouMean } from '../../core/diagnostics/suggest.ts';
import { countOf, quote } from '../../core/diagnostics/wording.ts';
import { perContent } from '../../core/files/content-cache.ts';
import { decodeText } from '../../core/files/text.ts';
import { describeKind, type JsonNode } from '../../core/json/nodes.ts';
import { parseJson } from '../../core/json/parse.ts';
import type { Declaration } from './declaration.ts';
import { BEHAVIOR_RULES } from './rules/table.ts';

/** The variables' types come first, each at its number. */
const TYPES = ['kBool', 'kInt', 'kFloat', 'kEvent'];

export interface Injection extends Declaration {
  /** In lower case, with backslashes. */
  readonly projectPath: string;
}

/** What Behavior Data Injector takes from one of its files. */
export interface InjectorFile {
  readonly injections: readonly Injection[];
  readonly reporter: Reporter;
}

/** What ends the injector's reading of a file. */
interface Stop {
  readonly span: Span;
  readonly cause: string;
}

export const injectorFileOf = perContent(readInjectorFile, 6);

/** @param folder A project's, relative to Data. */
export function reaches({ projectPath }: Injection, folder: string): boolean {
  return `${folder.replaceAll('/', '\\')}\\`.startsWith(`meshes\\${projectPath}\\`);
}

function readInjectorFile(bytes: Uint8Array): InjectorFile {
  const { text, encoding } = decodeText(bytes);
  const reporter = new Reporter(text);
  const refuse = (span: Span, cause: string, hint?: string): void =>
    reporter.add(
      BEHAVIOR_RULES['behavior-injector-syntax'],
      span,
      `${cause} The injector takes nothing from the file.`,
      hint,
    );
  const { root, problems } = parseJson(text);
  if (encoding !== 'utf-8') refuse(WHOLE_FILE, `The file is saved as ${encoding}.`, 'Save it as UTF-8.');
  for (const problem of problems) refuse(problem, problem.message, problem.hint);
  if (root && root.kind !== 'array')
    refuse(WHOLE_FILE, `The file holds ${describeKind(root)}, not a list.`, 'Put [ and ] around the entries.');
  if (reporter.refused || root?.kind !== 'array') return { injections: [], reporter };

  const injections: Injection[] = [];
  for (const [position, node] of root.items.entries()) {
    const entry = readEntry(node, reporter);
    if (entry && 'cause' in entry) {
      const later = root.items.length - position - 1;
      const lost =
        later > 0
          ? `The injector loses it and the ${countOf(later, 'entry', 'entries')} after it.`
          : 'The injector loses it.';
      reporter.add(BEHAVIOR_RULES['behavior-injector-entry'], entry.span, `${entry.cause} ${lost}`);
      break;
    }
    if (entry) injections.push(entry);
  }
  return { injections, reporter };
}

function readEntry(entry: JsonNode, reporter: Reporter): Injection | Stop | undefined {
  const opening = { start: entry.start, end: entry.start + 1 };
  if (entry.kind !== 'object') return { span: opening, cause: `This entry is ${describeKind(entry)}, not an object.` };
  const members = new Map(entry.members.map(({ key, value }) => [key.value, value]));
  const stopAt = (key: string, wanted: string): Stop => {
    const node = members.get(key);
    if (node) return { span: node, cause: `This entry's "${key}" is ${describeKind(node)}, not ${wanted}.` };
    const near = closest(key, members.keys());
    return { span: opening, cause: `This entry has no "${key}"${near === undefined ? '' : `, only ${quote(near)}`}.` };
  };
  const [project, written, name, value] = ['projectPath', 'type', 'name', 'value'].map((key) => members.get(key));
  if (project?.kind !== 'string') return stopAt('projectPath', 'a string');
  if (written?.kind !== 'string') return stopAt('type', 'a string');
  if (name?.kind !== 'string') return stopAt('name', 'a string');
  const type = TYPES.findIndex((known) => known.toLowerCase() === written.value.toLowerCase());
  if (type < 0) {
    const message = `There is no type ${quote(written.value)}, so ${quote(name.value)} is not added.`;
    reporter.add(BEHAVIOR_RULES['behavior-injector-type'], written, message, didYouMean(written.value, TYPES));
    return undefined;
  }
  if (/\/|\\$|^meshes(?:\\|$)|^\\|^$/i.test(project.value)) {
    const meant = project.value.replace(/[\\/]+/g, '\\').replace(/^\\?(?:meshes(?:\\|$))?|\\$/gi, '');
    const message = `${quote(project.value)} matches no project's folder, so ${quote(name.value)} is not added.`;
    reporter.add(
      BEHAVIOR_RULES['behavior-injector-project'],
      project,
      message,
      meant ? `Write ${quote(meant)}.` : undefined,
    );
  }
  const named = { name: name.value, range: reporter.lines.rangeOf(name), projectPath: project.value.toLowerCase() };
  if (type !== 0 && type !== 1 && type !== 2) return { ...named, kind: 'event' };
  if (value?.kind !== 'boolean' && (type === 0 || value?.kind !== 'number'))
    return stopAt('value', type === 0 ? 'true or false' : 'a number');
  return {
    ...named,
    kind: 'variable',
    type,
    value: type === 1 ? Math.trunc(Number(value.value)) : Number(value.value),
  };
}
