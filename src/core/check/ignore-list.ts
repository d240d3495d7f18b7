import picomatch from 'picomatch/posix.js';
import type { Span } from '../diagnostics/positions.ts';
import { Reporter } from '../diagnostics/reporter.ts';
import { defineRules } from '../diagnostics/rule.ts';
import { didYouMean } from '../diagnostics/suggest.ts';
import { quote } from '../diagnostics/wording.ts';
import { decodeText } from '../files/text.ts';
import { knownFormats } from '../format.ts';
import { describeKind, type JsonNode, type JsonString } from '../json/nodes.ts';
import { parseJson } from '../json/parse.ts';

export const MAX_IGNORE_ENTRIES = 200;
export const MAX_GLOB_LENGTH = 300;
/** The time to match a glob can grow as a power of their number. */
export const MAX_GLOB_WILDCARDS = 6;

export const IGNORE_RULES = defineRules({
  'ignore-list-invalid': {
    severity: 'warning',
    summary: 'A mod’s `loadstone.json`, or an entry in it, cannot be used, and so silences nothing.',
    fix: 'Write it as {"ignore": [{"code": "jc-unreadable", "path": "Backup/**"}]}. An entry may leave out either key.',
  },
});

interface Entry {
  readonly code?: string;
  readonly matches?: (path: string) => boolean;
}

export interface IgnoreList {
  readonly reporter: Reporter;
  /** @param paths Where the file is installed, and where an installer takes it from. */
  silences(code: string, paths: readonly string[]): boolean;
}

/** Says what is wrong, and gives nothing. */
type Fault = (span: Span, cause: string, hint?: string) => undefined;

export function isIgnoreListPath(path: string): boolean {
  return /^loadstone\.json$/i.test(path);
}

/** A mod's `loadstone.json`. The game never reads it, so any encoding will do. */
export function readIgnoreList(bytes: Uint8Array): IgnoreList {
  const { text } = decodeText(bytes);
  const reporter = new Reporter(text);
  const faultOf =
    (effect: string): Fault =>
    (span, cause, hint) =>
      void reporter.add(IGNORE_RULES['ignore-list-invalid'], span, `${cause} ${effect} silences nothing.`, hint);
  const items = itemsOf(text, faultOf('The file')) ?? [];
  const entries = items.flatMap((item) => entryOf(item, faultOf('The entry')) ?? []);
  return {
    reporter,
    silences: (code, paths) =>
      entries.some(
        (entry) => (entry.code ?? code) === code && paths.some((path) => entry.matches?.(path.normalize()) ?? true),
      ),
  };
}

function itemsOf(text: string, fault: Fault): readonly JsonNode[] | undefined {
  const { root, problems } = parseJson(text);
  const [problem] = problems;
  if (problem) return fault(problem, problem.message, problem.hint);
  const list = membersOf(root!, ['ignore', '$schema'], fault)?.get('ignore');
  if (!list) return undefined;
  if (list.kind !== 'array') return fault(list, `"ignore" is ${describeKind(list)}, not a list.`);
  const excess = list.items[MAX_IGNORE_ENTRIES];
  if (excess) return fault(excess, `There are more than ${MAX_IGNORE_ENTRIES} entries.`, 'Join some with a glob.');
  return list.items;
}

function entryOf(item: JsonNode, fault: Fault): Entry | undefined {
  const members = membersOf(item, ['code', 'path'], fault);
  if (!members) return undefined;
  const given = new Map<string, JsonString>();
  for (const [key, value] of members) {
    if (value.kind !== 'string') return fault(value, `${quote(key)} is ${describeKind(value)}, not a string.`);
    given.set(key, value);
  }
  const [code, glob] = [given.get('code'), given.get('path')];
  if (code && !isWarningOrNote(code, fault)) return undefined;
  const matches = glob && matcherOf(glob, fault);
  return glob && !matches ? undefined : { code: code?.value, matches };
}

function membersOf(node: JsonNode, keys: readonly string[], fault: Fault): Map<string, JsonNode> | undefined {
  if (node.kind !== 'object') return fault(node, `This is ${describeKind(node)}, not an object.`);
  const members = new Map<string, JsonNode>();
  for (const { key, value } of node.members) {
    if (!keys.includes(key.value))
      return fault(key, `${quote(key.value)} is no known key.`, didYouMean(key.value, keys));
    if (members.has(key.value)) return fault(key, `${quote(key.value)} is given twice.`, 'Keep one of them.');
    members.set(key.value, value);
  }
  return members;
}

function isWarningOrNote(written: JsonString, fault: Fault): true | undefined {
  const rules = knownFormats().flatMap((format) => Object.values(format.rules).flat());
  const rule = rules.find(({ code }) => code === written.value);
  if (rule?.severity === 'error') {
    return fault(written, `${quote(rule.code)} is an error.`, 'Only warnings and notes can be silenced.');
  }
  if (rule) return true;
  const codes = rules.map(({ code }) => code);
  const hint = didYouMean(written.value, codes) ?? 'Copy the code from the warning.';
  return fault(written, `No rule has the code ${quote(written.value)}.`, hint);
}

function matcherOf(written: JsonString, fault: Fault): Entry['matches'] {
  const path = written.value
    .normalize()
    .replaceAll('\\', '/')
    .replace(/^\.?\//, '');
  if (path === '') return fault(written, 'The path is empty.', 'Leave "path" out to mean every file.');
  // eslint-disable-next-line no-control-regex
  if (/[\x00-\x1f]/.test(path)) return fault(written, 'The path has a control character.', 'Write / between folders.');
  if (path.length > MAX_GLOB_LENGTH || (path.match(/\*+|\{/g)?.length ?? 0) > MAX_GLOB_WILDCARDS) {
    const cause = `A path may have ${MAX_GLOB_LENGTH} characters, and ${MAX_GLOB_WILDCARDS} of *, ** and {}.`;
    return fault(written, cause, 'Write several simpler entries.');
  }
  // Mods have folders such as "Patch (SE)", which picomatch would read as a regular expression.
  const glob = path.replace(/[()|+]/g, '\\$&').replace(/\/$/, '/**');
  return picomatch([glob, glob.replace(/^data\/(?=.)/i, '')], { nocase: true, noextglob: true, nonegate: true });
}
