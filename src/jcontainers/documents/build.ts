import type { Span } from '../../diagnostics/positions.ts';
import { quote } from '../../diagnostics/wording.ts';
import { JsonTokens } from '../../json/tokens.ts';
import { JArray, KeyedMap, type Container, type Key, type MapKind, type Slots } from '../model/containers.ts';
import { FORM_PREFIX } from '../model/form.ts';
import { foldCase } from '../model/text.ts';
import type { Value } from '../model/values.ts';
import { isReachable } from '../paths/steps.ts';
import { DOCUMENT_RULES as RULES } from '../rules.ts';
import { mergeMembers, type Member } from './members.ts';
import type { Reference } from './references.ts';
import { REFERENCE_PREFIX, type Report } from './report.ts';
import { checkEscapes, readNumber, readSpecialString } from './scalars.ts';

const UNDERSCORE = 0x5f;
/** Names past this many are not remembered: a document with so many has few repeats to gain from. */
const MAX_KNOWN_NAMES = 4096;
/** An object with more members is a table, whose keys seldom recur. */
const MAX_RECORD_MEMBERS = 64;

/** What is known of a member's name, so that a name that recurs is examined and stored once. */
interface Name {
  readonly text: string;
  /** Shared by the names that differ only in case: the last object that had one of them. */
  readonly seen: { inObjectAt: number };
}

export interface Built {
  readonly root: Value;
  /** Still to be resolved. */
  readonly references: Reference[];
}

/** Turns strict JSON into values in one pass. The members of the open containers wait on shared stacks. */
export class Builder {
  readonly #text: string;
  readonly #report: Report;
  readonly #tokens: JsonTokens;
  readonly #rootStart: number;
  readonly #values: Value[] = [];
  #valueCount = 0;
  readonly #names: string[] = [];
  /** Start and end of each name. */
  readonly #nameSpans: number[] = [];
  /** Undefined for a name that needs a closer look. */
  readonly #knownNames: (Name | undefined)[] = [];
  #nameCount = 0;
  readonly #namesByText = new Map<string, Name>();
  readonly #seenByFolded = new Map<string, Name['seen']>();
  /** By where an object starts: its `typeName`, which counts only in exactly that spelling. */
  readonly #typeNames = new Map<number, Value>();
  readonly #waiting: (Span & { readonly path: string; readonly index: number })[] = [];
  readonly #references: Reference[] = [];

  constructor(text: string, report: Report) {
    this.#text = text;
    this.#report = report;
    this.#tokens = new JsonTokens(text);
    this.#rootStart = text.search(/\S/);
  }

  /** Undefined if the text is not strict JSON. */
  build(): Built | undefined {
    const tokens = this.#tokens;
    const starts: number[] = [];
    const firstValues: number[] = [];
    for (;;) {
      let value: Value;
      switch (tokens.next()) {
        case 'key':
          this.#addName(this.#valueCount - firstValues[firstValues.length - 1]!);
          continue;
        case 'string':
          value = this.#readString();
          break;
        case 'number':
          value = readNumber(tokens, this.#text, this.#report);
          break;
        case '{':
        case '[':
          starts.push(tokens.start);
          firstValues.push(this.#valueCount);
          continue;
        case 'close':
          value = this.#close(starts.pop()!, firstValues.pop()!);
          break;
        case 'true':
          value = 1;
          break;
        case 'false':
          value = 0;
          break;
        case 'null':
          value = null;
          break;
        case 'end':
          return { root: this.#values[0] as Value, references: this.#references };
        case 'invalid':
          return undefined;
      }
      this.#values[this.#valueCount++] = value;
    }
  }

  #readString(): Value {
    const tokens = this.#tokens;
    const { string } = tokens;
    if (tokens.escaped) checkEscapes(tokens, this.#report);
    if (string === '' || string.charCodeAt(0) !== UNDERSCORE) return string;
    const form = this.#report.form(string, tokens.start, tokens.end);
    if (form) return form;
    if (!string.startsWith(REFERENCE_PREFIX)) return readSpecialString(tokens, this.#report);
    const path = string.slice(REFERENCE_PREFIX.length);
    this.#waiting.push({ path, index: this.#valueCount, start: tokens.start, end: tokens.end });
    return null;
  }

  #addName(position: number): void {
    const tokens = this.#tokens;
    if (tokens.escaped) checkEscapes(tokens, this.#report);
    const name =
      position < MAX_RECORD_MEMBERS ? (this.#namesByText.get(tokens.string) ?? this.#learn(tokens.string)) : undefined;
    const at = this.#nameCount++;
    this.#names[at] = name?.text ?? tokens.string;
    this.#knownNames[at] = name;
    this.#nameSpans[at * 2] = tokens.start;
    this.#nameSpans[at * 2 + 1] = tokens.end;
  }

  #learn(text: string): Name | undefined {
    if (this.#namesByText.size >= MAX_KNOWN_NAMES || !isOrdinary(text)) return undefined;
    const folded = foldCase(text);
    const name = { text, seen: this.#seenByFolded.get(folded) ?? { inObjectAt: -1 } };
    this.#seenByFolded.set(folded, name.seen);
    this.#namesByText.set(text, name);
    return name;
  }

  #close(start: number, firstValue: number): Value {
    const values = this.#values.slice(firstValue, this.#valueCount);
    this.#valueCount = firstValue;
    if (this.#text[start] === '[') return this.#placeReferences(new JArray(values, start), firstValue);
    const firstName = (this.#nameCount -= values.length);
    const names = this.#names.slice(firstName, firstName + values.length);
    let slots: Slots | undefined;
    if (!this.#areKnownAndDistinct(firstName, names.length, start) && !(slots = indexIfPlain(names))) {
      return this.#closeUnusual(names, values, firstName, firstValue, start);
    }
    return this.#placeReferences(new KeyedMap('JMap', names, values, start, slots), firstValue);
  }

  #areKnownAndDistinct(firstName: number, count: number, start: number): boolean {
    for (let at = firstName; at < firstName + count; at++) {
      const seen = this.#knownNames[at]?.seen;
      if (!seen || seen.inObjectAt === start) return false;
      seen.inObjectAt = start;
    }
    return true;
  }

  #closeUnusual(names: string[], values: Value[], firstName: number, firstValue: number, start: number): Value {
    const members = names.map((name, position): Member => {
      const at = (firstName + position) * 2;
      return { name, position, start: this.#nameSpans[at]!, end: this.#nameSpans[at + 1]! };
    });
    const typeName = names.lastIndexOf('typeName');
    if (typeName >= 0) this.#typeNames.set(start, values[typeName] as Value);
    const kind = this.#kindOf(members, start);
    if (!kind) {
      while ((this.#waiting.at(-1)?.index ?? -1) >= firstValue) this.#waiting.pop();
      return null;
    }
    const { keys, winners, slots } = mergeMembers(kind, members, this.#report);
    this.#checkKeys(keys, winners);
    const kept = winners.map(({ position }) => values[position] as Value);
    return this.#placeReferences(new KeyedMap(kind, keys, kept, start, slots), firstValue, winners);
  }

  /** Undefined if the marker makes the object a none. */
  #kindOf(members: readonly Member[], start: number): MapKind | undefined {
    const marker =
      members.findLast(({ name }) => name === '__metaInfo') ?? members.findLast(({ name }) => name === '__formData');
    if (!marker) return 'JMap';
    let at = this.#text.indexOf(':', marker.end) + 1;
    while (this.#text.charCodeAt(at) <= 0x20) at++;
    if (this.#text[at] === 'n') return 'JFormMap';
    if (this.#text[at] !== '{') {
      const message = `${quote(marker.name)} is neither an object nor null, so it marks nothing, and is removed.`;
      this.#report.findings.add(RULES['jc-ignored-marker'], marker, message);
      return 'JMap';
    }
    const typeName = this.#typeNames.get(at);
    if (typeName === 'JFormMap' || typeName === 'JIntMap') return typeName;
    const cause =
      typeof typeName === 'string'
        ? `The marker names ${quote(typeName)}, which is neither JFormMap nor JIntMap.`
        : 'The marker has no "typeName".';
    const rule = RULES['jc-unknown-marker'];
    if (start === this.#rootStart) this.#report.refuse(marker, cause, rule.fix);
    else this.#report.findings.add(rule, marker, `${cause} The whole object is read as none.`);
    return undefined;
  }

  #checkKeys(keys: readonly Key[], members: readonly Member[]): void {
    const { findings } = this.#report;
    let formKeyReported = false;
    keys.forEach((key, slot) => {
      const member = members[slot]!;
      if (typeof key === 'string' && key.startsWith(FORM_PREFIX)) {
        const message = 'This key looks like a form, but its object has no JFormMap marker, so it is only a string.';
        if (!formKeyReported) findings.add(RULES['jc-missing-marker'], member, message);
        formKeyReported = true;
      } else if (key === '') {
        findings.add(RULES['jc-unreachable-key'], member, 'Nothing can read an empty key.', 'Give it a name.');
      } else if (!isReachable(key)) {
        const cause = typeof key === 'string' ? 'a key ends at a dot or a [' : 'a form ends at the first ]';
        findings.add(
          RULES['jc-unreachable-key'],
          member,
          `No path can reach ${quote(member.name)}: in a path, ${cause}.`,
        );
      } else if (typeof key === 'string' && /^__(?:metainfo|formdata)$/i.test(key)) {
        const message = `${quote(key)} is an ordinary key, not a marker, because of its letter case.`;
        findings.add(RULES['jc-misspelled-marker'], member, message, 'Write "__metaInfo".');
      }
    });
  }

  /** Gives the container the references among its members. Without `winners`, every member has kept its position. */
  #placeReferences(holder: Container, firstValue: number, winners?: readonly Member[]): Container {
    const waiting = this.#waiting;
    let slots: Map<number, number> | undefined;
    while (waiting.length > 0 && waiting.at(-1)!.index >= firstValue) {
      const { path, index, start, end } = waiting.pop()!;
      slots ??= winners && new Map(winners.map(({ position }, slot) => [position, slot]));
      const slot = slots ? slots.get(index - firstValue) : index - firstValue;
      if (slot !== undefined) this.#references.push({ path, holder, slot, start, end });
    }
    return holder;
  }
}

/** Undefined unless the names are ordinary and distinct. */
function indexIfPlain(names: readonly string[]): Slots | undefined {
  const slots: Slots = new Map();
  const isPlain = (name: string, slot: number): boolean =>
    isOrdinary(name) && slots.set(foldCase(name), slot).size > slot;
  return names.every(isPlain) ? slots : undefined;
}

/** Whether no rule and no marker has an interest in the name. */
function isOrdinary(name: string): boolean {
  return isReachable(name) && name !== 'typeName' && !name.startsWith('__');
}
