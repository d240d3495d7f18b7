// Finds what a snapshot itself says of a fact.
import type { FormCatalog } from '../../../core/forms/catalog.ts';
import { parseIdentifier } from '../../../core/forms/identifier.ts';
import type { Snapshot } from '../../../core/snapshot/schemas.ts';
import type { Entry, Step } from '../conditions/facts.ts';

type Holder = Readonly<Record<string, unknown>>;

/** A part of the snapshot, and its JSON Pointer. */
export interface Part {
  readonly holder: Holder;
  readonly pointer: string;
}

const NOWHERE: readonly Part[] = [];

export class SnapshotReader {
  readonly #top: readonly Part[];
  readonly #catalog: FormCatalog;
  readonly #positions = new Map<readonly Holder[], Map<string, number[]>>();

  constructor(snapshot: Snapshot, catalog: FormCatalog) {
    this.#top = [{ holder: snapshot, pointer: '' }];
    this.#catalog = catalog;
  }

  /** A list may have several entries with the same keys, as when missing facts are added one by one. They add up. */
  partsAt(path: readonly Step[], depth = path.length): readonly Part[] {
    let parts = this.#top;
    for (let at = 0; at < depth && parts.length > 0; at++) {
      const step = path[at]!;
      parts = parts.length === 1 ? this.#within(parts[0]!, step) : parts.flatMap((part) => this.#within(part, step));
    }
    return parts;
  }

  /** A field of what the first `depth` steps lead to. Undefined if it is not given. */
  valueAt(path: readonly Step[], depth: number, name: string): unknown {
    for (const { holder } of this.partsAt(path, depth)) if (holder[name] !== undefined) return holder[name];
    return undefined;
  }

  #within({ holder, pointer }: Part, step: Step): readonly Part[] {
    if (typeof step === 'string') {
      return holder[step] ? [{ holder: holder[step] as Holder, pointer: `${pointer}/${step}` }] : NOWHERE;
    }
    const list = holder[step.list] as readonly Holder[] | undefined;
    if (!list) return NOWHERE;
    const wanted = Object.values(step.by).map((key) => (typeof key === 'object' ? key.key : fold(key)));
    const positions = this.#positionsIn(list, step).get(wanted.join()) ?? [];
    return positions.map((position) => ({ holder: list[position]!, pointer: `${pointer}/${step.list}/${position}` }));
  }

  #positionsIn(list: readonly Holder[], { by }: Entry): ReadonlyMap<string, readonly number[]> {
    let positions = this.#positions.get(list);
    if (positions) return positions;
    this.#positions.set(list, (positions = new Map<string, number[]>()));
    const keyOf = (entry: Holder, name: string): string =>
      name === 'form'
        ? this.#catalog.keyOf(parseIdentifier(entry[name] as string))
        : fold(entry[name] as string | number);
    for (const [position, entry] of list.entries()) {
      const key = Object.keys(by)
        .map((name) => keyOf(entry, name))
        .join();
      if (!positions.get(key)?.push(position)) positions.set(key, [position]);
    }
    return positions;
  }
}

function fold(key: string | number): string {
  return typeof key === 'number' ? String(Number.isInteger(key) ? key : Math.fround(key)) : key.toLowerCase();
}
