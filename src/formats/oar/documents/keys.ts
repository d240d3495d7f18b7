import type { Reporter } from '../../../core/diagnostics/reporter.ts';
import { didYouMean } from '../../../core/diagnostics/suggest.ts';
import { quote } from '../../../core/diagnostics/wording.ts';
import {
  describeKind,
  type JsonMember,
  type JsonNode,
  type JsonNumber,
  type JsonObject,
} from '../../../core/json/nodes.ts';
import { RULES } from '../rules.ts';

export type JsonKind = Exclude<JsonNode['kind'], 'null'>;
type NodeOf<Kind> = Extract<JsonNode, { kind: Kind }>;

const WANTED = {
  string: 'a string',
  number: 'a number',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
};

/** What people and editors write for themselves. */
const REMARK = /^(?:[$_#]|\/\/|(?:comment|note|description|author|version)s?$)/i;

export function isInt32(node: JsonNumber): boolean {
  return node.integer && node.value === (node.value | 0);
}

/** An object as OAR reads it: keys are exact, the first of two counts, and one of the wrong type is absent. */
export class Keys {
  readonly node: JsonObject;
  readonly reporter: Reporter;
  readonly #members = new Map<string, JsonMember>();
  readonly #asked = new Set<string>();

  constructor(node: JsonObject, reporter: Reporter) {
    this.node = node;
    this.reporter = reporter;
    for (const member of node.members) {
      const { key } = member;
      if (!this.#members.has(key.value)) this.#members.set(key.value, member);
      else if (!REMARK.test(key.value)) {
        reporter.add(RULES['oar-repeated-key'], key, `${quote(key.value)} is given twice. OAR reads only the first.`);
      }
    }
  }

  /** Whatever its type. */
  any(key: string): JsonNode | undefined {
    this.#asked.add(key);
    return this.#members.get(key)?.value;
  }

  get<Kind extends JsonKind>(key: string, kind: Kind, consequence = 'OAR ignores it.'): NodeOf<Kind> | undefined {
    const value = this.any(key);
    if (value === undefined || value.kind === kind) return value as NodeOf<Kind> | undefined;
    const message = `${quote(key)} must be ${WANTED[kind]}, but is ${describeKind(value)}. ${consequence}`;
    const quoted = value.kind === 'string' && (kind === 'boolean' || kind === 'number');
    const hint = quoted
      ? 'Write it without quotes.'
      : kind === 'array'
        ? 'Put it in [ and ].'
        : `Write ${WANTED[kind]}.`;
    this.reporter.add(RULES['oar-wrong-type'], value, message, hint);
    return undefined;
  }

  /** A list of conditions, whose key is `conditions` at the top and `Conditions` within a condition. */
  conditions(key: string): readonly JsonNode[] | undefined {
    const list = this.get(key, 'array', 'OAR reads no conditions from it.');
    for (const [written, member] of this.#members.has(key) ? [] : this.#members) {
      if (written.toLowerCase() !== key.toLowerCase()) continue;
      this.#asked.add(written);
      const message = `OAR reads ${quote(key)} here, not ${quote(written)}, so it sees none of these conditions.`;
      this.reporter.add(RULES['oar-conditions-key'], member.key, message, `Write ${quote(key)}.`);
    }
    return list?.items;
  }

  /** Keeps a key that is not read from being reported, if it says no more than this. */
  allow(key: string, harmless: string): void {
    const value = this.#members.get(key)?.value;
    if (value?.kind === 'string' && value.value === harmless) this.#asked.add(key);
  }

  /** For a key that is missing: the one that was probably meant for it. */
  misspellingOf(key: string): JsonMember | undefined {
    const found = [...this.#members].find(([written]) => !this.#asked.has(written) && didYouMean(written, [key]));
    if (found) this.#asked.add(found[0]);
    return found?.[1];
  }

  /** Those that nothing has asked for. */
  rest(): JsonMember[] {
    return [...this.#members.values()].filter(({ key }) => !this.#asked.has(key.value) && !REMARK.test(key.value));
  }

  /** Call it last. */
  reportUnknown(owner: string): void {
    for (const { key } of this.rest()) {
      const hint = (): string | undefined => didYouMean(key.value, this.#asked);
      this.reporter.add(
        RULES['oar-unknown-key'],
        key,
        `${owner} has no key ${quote(key.value)}, so OAR ignores it.`,
        hint,
      );
    }
  }

  /** Its opening brace, where something that it lacks is reported. */
  get opening(): { start: number; end: number } {
    return { start: this.node.start, end: this.node.start + 1 };
  }
}

/** The entries of a list that are objects with these strings. OAR skips the others. */
export function* completeEntries(
  items: readonly JsonNode[] | undefined,
  required: readonly string[],
  noun: string,
  reporter: Reporter,
): Iterable<Keys> {
  for (const item of items ?? []) {
    if (item.kind !== 'object') {
      reporter.add(
        RULES['oar-entry-incomplete'],
        item,
        `This ${noun} is ${describeKind(item)}, so OAR skips it.`,
        'Write an object.',
      );
      continue;
    }
    const keys = new Keys(item, reporter);
    const lacking = required.find((key) => keys.any(key)?.kind !== 'string');
    if (lacking === undefined) yield keys;
    else {
      const message = `This ${noun} has no ${quote(lacking)} that is a string, so OAR skips it.`;
      reporter.add(RULES['oar-entry-incomplete'], keys.any(lacking) ?? keys.opening, message);
    }
  }
}
