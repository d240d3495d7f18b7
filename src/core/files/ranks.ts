/**
 * Rising numbers for a list, some of whose items had one before. Those that are still in order keep theirs, and the
 * rest get fractions in between.
 */
export function ranksKeeping(before: readonly (number | undefined)[]): number[] {
  const kept = longestRise(before);
  const ranks: number[] = [];
  for (const end of [...kept, before.length]) {
    const gap = end - ranks.length;
    const high = before[end] ?? (ranks.at(-1) ?? -1) + gap + 1;
    const low = ranks.at(-1) ?? high - gap - 1;
    for (let step = 1; step <= gap; step++) ranks.push(low + ((high - low) * step) / (gap + 1));
    if (end < before.length) ranks.push(high);
  }
  // Fractions run out after some fifty insertions in one place.
  return ranks.every((rank, at) => at === 0 || rank > ranks[at - 1]!) ? ranks : [...before.keys()];
}

/** The positions of as many of the numbers as are in rising order. */
function longestRise(numbers: readonly (number | undefined)[]): number[] {
  /** For each length, where the rise of that length with the lowest end ends. */
  const ends: number[] = [];
  const previous = new Map<number, number | undefined>();
  for (const [at, number] of numbers.entries()) {
    if (number === undefined) continue;
    const shorter = ends.findLastIndex((end) => numbers[end]! < number);
    previous.set(at, ends[shorter]);
    ends[shorter + 1] = at;
  }
  const rise: number[] = [];
  for (let at = ends.at(-1); at !== undefined; at = previous.get(at)) rise.push(at);
  return rise.reverse();
}
