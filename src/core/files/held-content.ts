// A request of a few bytes can name a pack, or content by its hash, so the limits on bodies do not bound its memory.
import { getHeapStatistics } from 'node:v8';
import { LoadstoneError } from '../diagnostics/errors.ts';
import { sizeInWords } from './limits.ts';
import type { ModFile } from './mod-file.ts';

/** What all requests of one process may hold of mods, while it is loaded and while their jobs wait and run. */
export const MAX_HELD_CONTENT_BYTES = Math.min(1024 ** 3, getHeapStatistics().heap_size_limit / 2);
/** This much is never refused, so that a crowd of large requests cannot shut an editor out. */
const SMALL_BYTES = 1024 * 1024;
const BYTES_PER_ENTRY = 400;

/** Sizes in bytes, each under the object that has it. An object's size never changes. */
export type Holdings = Iterable<readonly [holding: object, bytes: number]>;

const holders = new Map<object, number>();
let heldBytes = 0;

/**
 * Takes room for all of them, or throws `busy`. What several hold counts once, and whoever is alone may hold any amount.
 * @returns What gives the room back. Call it once.
 */
export function hold(holdings: Holdings): () => void {
  const wanted = new Map(holdings);
  let [own, unshared] = [0, 0];
  for (const [holding, bytes] of wanted) {
    own += bytes;
    if (!holders.has(holding)) unshared += bytes;
  }
  if (own <= SMALL_BYTES) return () => {};
  if (unshared > SMALL_BYTES && heldBytes + unshared > Math.max(own, MAX_HELD_CONTENT_BYTES)) throw noRoom();
  heldBytes += unshared;
  for (const holding of wanted.keys()) holders.set(holding, (holders.get(holding) ?? 0) + 1);
  return () => {
    for (const [holding, bytes] of wanted) {
      const others = holders.get(holding)! - 1;
      if (others > 0) holders.set(holding, others);
      else {
        holders.delete(holding);
        heldBytes -= bytes;
      }
    }
  };
}

export async function whileHolding<Result>(holdings: Holdings, work: () => Promise<Result>): Promise<Result> {
  const release = hold(holdings);
  try {
    return await work();
  } finally {
    release();
  }
}

interface Weight {
  /** Of the list without contents. A tree over it takes as much again. */
  readonly entries: number;
  readonly content: number;
}

const weights = new WeakMap<readonly ModFile[], Weight>();

function weightOf(files: readonly ModFile[]): Weight {
  let weight = weights.get(files);
  if (!weight) {
    let [entries, content] = [0, 0];
    for (const file of files) {
      entries += BYTES_PER_ENTRY + 2 * file.path.length;
      content += contentBytesOf(file);
    }
    weights.set(files, (weight = { entries, content }));
  }
  return weight;
}

export function contentBytesOf({ bytes, index }: Pick<ModFile, 'bytes' | 'index'>): number {
  return (bytes ?? index)?.byteLength ?? 0;
}

export function holdingOf(files: readonly ModFile[]): readonly [object, number] {
  const { entries, content } = weightOf(files);
  return [files, entries + content];
}

/** The tree is its own, while other trees may lie over the same lists. */
export function holdingsOfTree(layers: readonly { readonly files: readonly ModFile[] }[]): Holdings {
  const treeBytes = layers.reduce((sum, { files }) => sum + weightOf(files).entries, 0);
  return [[layers, treeBytes], ...layers.map(({ files }) => holdingOf(files))];
}

function noRoom(): LoadstoneError {
  const limit = sizeInWords(MAX_HELD_CONTENT_BYTES);
  return new LoadstoneError(
    'busy',
    `With those of other requests, the mods that this one needs would take more than ${limit} of memory. Try again in a few seconds.`,
  );
}
