import { LoadstoneError } from '../../../core/diagnostics/errors.ts';
import { quote } from '../../../core/diagnostics/wording.ts';
import { MAX_JSON_DEPTH } from '../../../core/json/parse.ts';
import type { Budget } from '../model/budget.ts';
import { entriesOf, isContainer, spellKey, type Container, type Key, type Value } from '../model/containers.ts';
import { Float } from '../model/float.ts';
import { Form, FORM_PREFIX } from '../model/form.ts';
import type { LoadOrder } from '../model/load-order.ts';
import { isReadable } from '../model/text.ts';
import { isReachable, isTooLong, spellStep } from '../paths/steps.ts';
import type { Warning } from '../schemas.ts';
import { writeFloat } from './floats.ts';
import { isMarkerKey } from './members.ts';
import { REFERENCE_PREFIX } from './report.ts';

const MAX_WARNINGS = 20;

/** Where a container is written out in full. Every other place that holds it gets a reference to there. */
export interface Home {
  readonly path: string;
  /** Whether every key on the way can be a step of a path. */
  readonly reachable: boolean;
}

export function homeBelow({ path, reachable }: Home, key: Key): Home {
  return { path: path + spellStep(key), reachable: reachable && isReachable(key) };
}

export const ROOT_HOME: Home = { path: '', reachable: true };

/** A container with its members in order, each either nested in full or left as a value. */
interface Outline {
  readonly container: Container;
  readonly home: Home;
  readonly depth: number;
  entries: [Key, Value][];
  nested: (Outline | undefined)[];
}

interface WriterOptions {
  /** The containers that the surrounding text already has. */
  readonly homes?: Map<Container, Home>;
  readonly spellFloat?: (float: number) => string;
}

/** Writes values as JContainers does. The budget counts characters. */
export class Writer {
  /** What would not read back as it is. */
  readonly warnings: Warning[] = [];
  readonly #order: LoadOrder;
  readonly #budget: Budget;
  readonly #homes: Map<Container, Home>;
  readonly #spellFloat: (float: number) => string;

  constructor(order: LoadOrder, budget: Budget, { homes = new Map(), spellFloat = writeFloat }: WriterOptions = {}) {
    this.#order = order;
    this.#budget = budget;
    this.#homes = homes;
    this.#spellFloat = spellFloat;
  }

  write(value: Value, home: Home = ROOT_HOME): string {
    if (!isContainer(value) || this.#homes.has(value)) return this.#leaf(value, () => home.path);
    const parts: string[] = [];
    const emit = (part: string): void => {
      this.#budget.spend(part.length);
      parts.push(part);
    };
    const breaks = ['\n'];
    const lineAt = (depth: number): string => (breaks[depth] ??= `\n${'  '.repeat(depth)}`);
    const open = [{ outline: this.#outline(value, home), next: 0 }];
    for (let top = open.at(-1); top; top = open.at(-1)) {
      const { container, home, depth, entries, nested } = top.outline;
      const { kind } = container;
      const marked = kind === 'JFormMap' || kind === 'JIntMap';
      const position = top.next++;
      if (position === 0) emit(kind === 'JArray' ? '[' : '{');
      if (position === 0 && marked) {
        emit(`${lineAt(depth)}"__metaInfo": {${lineAt(depth + 1)}"typeName": "${kind}"${lineAt(depth)}}`);
      }
      const entry = entries[position];
      const follows = position > 0 || marked;
      if (!entry) {
        emit((follows ? lineAt(depth - 1) : '') + (kind === 'JArray' ? ']' : '}'));
        open.pop();
        continue;
      }
      const name = kind === 'JArray' ? '' : `${this.key(entry[0], home)}: `;
      const outline = nested[position];
      const leaf = outline ? '' : this.#leaf(entry[1], () => home.path + spellStep(entry[0]));
      emit((follows ? ',' : '') + lineAt(depth) + name + leaf);
      if (outline) open.push({ outline, next: 0 });
    }
    return parts.join('');
  }

  key(key: Key, { path }: Home): string {
    if (typeof key === 'string' && isMarkerKey(key)) {
      this.#warn(
        path + spellStep(key),
        'is no key when it is read back, but a marker, which decides the kind of its map',
      );
    }
    return this.#string(spellKey(key), () => path + spellStep(key));
  }

  /** Breadth first, so that a shared container is written at its shallowest place. */
  #outline(root: Container, home: Home): Outline {
    const queue: Outline[] = [];
    const visit = (container: Container, home: Home, depth: number): Outline => {
      if (depth > MAX_JSON_DEPTH) {
        const message = `The containers nest deeper than ${MAX_JSON_DEPTH}, so JContainers could not read them back.`;
        throw new LoadstoneError('work-limit', message);
      }
      this.#budget.spend(container.values.length);
      this.#homes.set(container, home);
      const outline = { container, home, depth, entries: [], nested: [] };
      queue.push(outline);
      return outline;
    };
    visit(root, home, 1);
    for (const outline of queue) {
      outline.entries = entriesOf(outline.container, this.#order);
      outline.nested = outline.entries.map(([key, value]) =>
        isContainer(value) && !this.#homes.has(value)
          ? visit(value, homeBelow(outline.home, key), outline.depth + 1)
          : undefined,
      );
    }
    return queue[0]!;
  }

  #leaf(value: Value, where: () => string): string {
    if (typeof value === 'number' || value === null) return String(value);
    if (value instanceof Form) return this.#string(value.text, where);
    if (value instanceof Float) {
      if (Number.isFinite(value.value)) return this.#spellFloat(value.value);
      this.#warn(where(), 'is not a finite number, so it is written as null');
      return 'null';
    }
    if (typeof value === 'string') {
      if (value.startsWith(FORM_PREFIX)) this.#warn(where(), 'is a string, but reads back as a form');
      if (value.startsWith(REFERENCE_PREFIX)) this.#warn(where(), 'is a string, but reads back as a reference');
      return this.#string(value, where);
    }
    const { path, reachable } = this.#homes.get(value)!;
    if (!reachable || isTooLong(path)) this.#warn(where(), `refers to ${quote(path)}, which no path can reach`);
    return this.#string(REFERENCE_PREFIX + path, where);
  }

  #string(text: string, where: () => string): string {
    const json = JSON.stringify(text);
    if (json.length === text.length + 2) return json;
    if (!isReadable(text)) this.#warn(where(), 'holds a NUL or half a character, so JContainers refuses the file');
    return json.replace(/\\(?:u(....)|.)/g, (escape, hex?: string) => (hex ? `\\u${hex.toUpperCase()}` : escape));
  }

  #warn(path: string, problem: string): void {
    if (this.warnings.length < MAX_WARNINGS) {
      this.warnings.push({ code: 'ambiguous-json', message: `${quote(path)} ${problem}.` });
    }
  }
}
