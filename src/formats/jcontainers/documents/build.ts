import type { Span } from '../../../core/diagnostics/positions.ts';
import { quote } from '../../../core/diagnostics/wording.ts';
import type { Steps } from '../../../core/files/steps.ts';
import { JsonTokens } from '../../../core/json/tokens.ts';
import { JArray, KeyedMap, type Container, type MapKind, type Slots, type Value } from '../model/containers.ts';
import { foldCase } from '../model/text.ts';
import { isReachable } from '../paths/steps.ts';
import { DOCUMENT_RULES as RULES } from '../rules.ts';
import { checkKeys } from './key-checks.ts';
import { MEMBERS_PER_STEP, mergeMembers, type Member } from './members.ts';
import type { Reference } from './references.ts';
import { REFERENCE_PREFIX, type NamedPlugin, type Report } from './report.ts';
import { checkEscapes, readNumber, readSpecialString } from './scalars.ts';

const UNDERSCORE = 0x5f;
const NO_NAMES: readonly string[] = [];
/** A few milliseconds of work. */
const TOKENS_PER_STEP = 16_384;
/** A container takes about as much memory as this many other values. */
const CONTAINER_WEIGHT = 6;
/** Names past this many are not remembered: a document with so many has few repeats to gain from. */
const MAX_KNOWN_NAMES = 4096;
/** An object with more members is a table, whose keys seldom recur. */
const MAX_RECORD_MEMBERS = 64;

/** What is known of a member's name, so that a name that recurs is examined and stored once. */
interface Name {
  readonly text: string;
  /** Shared by the names that differ only in case: the last object that had one of them. */
  readonly seen: { inObjectAt: number };
  /** Those of the last object that began with it, for the next to share if it has the same. */
  keys: readonly string[];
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
  readonly #tokens: JsonTokens<NamedPlugin>;
  #tokenCount = 0;
  #containerCount = 0;
  /** Of each open container: where it starts, and its first place in `#values`. */
  readonly #starts: number[] = [];
  readonly #firstValues: number[] = [];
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
    this.#tokens = new JsonTokens(text, report.formPrefixes);
    this.#rootStart = text.search(/\S/);
  }

  /** Grows with the memory that the values so far take. */
  get weight(): number {
    return this.#tokenCount + this.#containerCount * CONTAINER_WEIGHT;
  }

  /** Gives undefined if the text is not strict JSON. */
  *build(): Steps<Built | undefined> {
    for (;;) {
      const stop = this.#readOn();
      if (stop === 'end') return { root: this.#values[0] as Value, references: this.#references };
      if (stop === 'invalid') return undefined;
      if (stop === 'pause') yield;
      else {
        const value = yield* stop;
        this.#values[this.#valueCount++] = value;
      }
    }
  }

  /** Reads up to the next pause, or to the end of an object that needs steps of its own. */
  #readOn(): 'pause' | 'end' | 'invalid' | Steps<Value> {
    const tokens = this.#tokens;
    const starts = this.#starts;
    const firstValues = this.#firstValues;
    while (++this.#tokenCount % TOKENS_PER_STEP !== 0) {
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
        case 'close': {
          const start = starts.pop()!;
          const firstValue = firstValues.pop()!;
          const container = this.#closeCommon(start, firstValue);
          this.#containerCount++;
          if (!container) return this.#closeObject(start, firstValue);
          value = container;
          break;
        }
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
          return 'end';
        case 'invalid':
          return 'invalid';
      }
      this.#values[this.#valueCount++] = value;
    }
    return 'pause';
  }

  #readString(): Value {
    const tokens = this.#tokens;
    const plain = tokens.known && this.#report.plainForm(tokens.known, tokens.start, tokens.end);
    if (plain) return plain;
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
    const name = { text, seen: this.#seenByFolded.get(folded) ?? { inObjectAt: -1 }, keys: [] };
    this.#seenByFolded.set(folded, name.seen);
    this.#namesByText.set(text, name);
    return name;
  }

  /** Undefined, with nothing changed, for an object whose names need a closer look. */
  #closeCommon(start: number, firstValue: number): Container | undefined {
    const count = this.#valueCount - firstValue;
    const isArray = this.#text[start] === '[';
    if (!isArray && !this.#areKnownAndDistinct(this.#nameCount - count, count, start)) return undefined;
    const values = this.#takeValues(firstValue);
    const container = isArray
      ? new JArray(values, start)
      : new KeyedMap('JMap', this.#takeKnownNames(count), values, start);
    return this.#placeReferences(container, firstValue);
  }

  *#closeObject(start: number, firstValue: number): Steps<Value> {
    const values = this.#takeValues(firstValue);
    const names = this.#takeNames(values.length);
    const slots = yield* indexIfPlain(names);
    if (!slots) return yield* this.#closeUnusual(names, values, this.#nameCount, firstValue, start);
    return this.#placeReferences(new KeyedMap('JMap', names, values, start, slots), firstValue);
  }

  #takeValues(first: number): Value[] {
    const values = this.#values.slice(first, this.#valueCount);
    this.#valueCount = first;
    return values;
  }

  #takeKnownNames(count: number): readonly string[] {
    if (count === 0) return NO_NAMES;
    const first = this.#nameCount - count;
    const leader = this.#knownNames[first]!;
    let same = leader.keys.length === count;
    for (let at = 1; same && at < count; at++) same = leader.keys[at] === this.#names[first + at];
    if (same) this.#nameCount = first;
    else leader.keys = this.#takeNames(count);
    return leader.keys;
  }

  #takeNames(count: number): string[] {
    this.#nameCount -= count;
    return this.#names.slice(this.#nameCount, this.#nameCount + count);
  }

  #areKnownAndDistinct(firstName: number, count: number, start: number): boolean {
    for (let at = firstName; at < firstName + count; at++) {
      const seen = this.#knownNames[at]?.seen;
      if (!seen || seen.inObjectAt === start) return false;
      seen.inObjectAt = start;
    }
    return true;
  }

  *#closeUnusual(names: string[], values: Value[], firstName: number, firstValue: number, start: number): Steps<Value> {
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
    const { keys, winners, slots } = yield* mergeMembers(kind, members, this.#report);
    checkKeys(keys, winners, this.#report.reporter);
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
      this.#report.reporter.add(RULES['jc-ignored-marker'], marker, message);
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
    else this.#report.reporter.add(rule, marker, `${cause} The whole object is read as none.`);
    return undefined;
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
function* indexIfPlain(names: readonly string[]): Steps<Slots | undefined> {
  const slots: Slots = new Map();
  for (const name of names) {
    const slot = slots.size;
    if (!isOrdinary(name) || slots.set(foldCase(name), slot).size === slot) return undefined;
    if (slots.size % MEMBERS_PER_STEP === 0) yield;
  }
  return slots;
}

/** Whether no rule and no marker has an interest in the name. */
function isOrdinary(name: string): boolean {
  return isReachable(name) && name !== 'typeName' && !name.startsWith('__');
}
