// What a mod's and a submod's JSON files have in common.
import { WHOLE_FILE } from '../../../core/diagnostics/positions.ts';
import { Reporter } from '../../../core/diagnostics/reporter.ts';
import { perContent } from '../../../core/files/content-cache.ts';
import { decodeText } from '../../../core/files/text.ts';
import { describeKind } from '../../../core/json/nodes.ts';
import { parseAsRapidJson } from '../../../core/json/rapid-json.ts';
import { RULES } from '../rules.ts';
import { Keys } from './keys.ts';

/** How many bytes a parsed config holds for each of its own. */
export const CONFIG_GROWTH = 8;

export interface Document {
  /** If it says `refused`, OAR drops the file, and the rest is only what was meant. */
  readonly reporter: Reporter;
}

export interface OpenConfig extends Document {
  /** Undefined if the text is too broken to tell what was meant. */
  readonly keys: Keys | undefined;
  readonly text: string;
}

export function openConfig(bytes: Uint8Array): OpenConfig {
  const { text, encoding, byteOrderMark } = decodeText(bytes);
  const reporter = new Reporter(text);
  if (encoding.startsWith('utf-16') || byteOrderMark) {
    const fault = encoding.startsWith('utf-16') ? 'is saved as UTF-16' : 'starts with a byte-order mark';
    reporter.add(RULES['oar-json-encoding'], WHOLE_FILE, `The file ${fault}, so OAR refuses it.`);
  }
  const { root, problems } = parseAsRapidJson(text);
  for (const problem of problems) {
    const [rule, refuser] =
      problem.kind === 'too-deep' ? [RULES['oar-too-deep'], 'Loadstone'] : [RULES['oar-json-syntax'], 'OAR'];
    reporter.add(rule, problem, `${problem.message} ${refuser} refuses the file.`, problem.hint);
  }
  if (root && root.kind !== 'object') {
    const message = `The file must hold an object, but holds ${describeKind(root)}. OAR cannot load it, and may crash.`;
    reporter.add(RULES['oar-json-syntax'], { start: root.start, end: root.start + 1 }, message, 'Start it with {.');
  }
  return { reporter, text, keys: root?.kind === 'object' ? new Keys(root, reporter) : undefined };
}

/** A `user.json` may repeat these keys, and OAR does not read them there. */
export function readName(keys: Keys, required: boolean): string {
  const name = keys.any('name');
  for (const key of ['author', 'description']) {
    if (required) keys.get(key, 'string');
    else keys.any(key);
  }
  if (name?.kind === 'string') return name.value;
  if (required) {
    const fault = name ? `"name" must be a string, but is ${describeKind(name)}` : 'The file has no "name"';
    keys.reporter.add(
      RULES['oar-name-missing'],
      name ?? keys.misspellingOf('name')?.key ?? keys.opening,
      `${fault}, so OAR refuses it.`,
    );
  }
  return '';
}

/** A `config.json` that a `user.json` replaces. */
export const readReplacedConfig = perContent((bytes): Document & { readonly name: string } => {
  const { reporter, keys } = openConfig(bytes);
  return { reporter, name: keys ? readName(keys, true) : '' };
}, 2);
