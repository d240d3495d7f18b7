/** One measured ratio, and the bound that it is held to, if it has one. */
export interface Row {
  readonly name: string;
  readonly ratio: number;
  readonly target?: { readonly atLeast: number } | { readonly atMost: number };
  /** The figures behind the ratio. */
  readonly detail: string;
}

/** Throws if an answer that it measures is wrong. */
export type Benchmark = () => Row[] | Promise<Row[]>;

export function median(values: readonly number[]): number {
  return percentile(values, 0.5);
}

export function percentile(values: readonly number[], fraction: number): number {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * fraction))]!;
}

export async function timeMs(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

type Measurements<Name extends string> = Record<Name, () => number | Promise<number>>;

/** Each measurement's figure in each round. They take turns, after one round to warm up, so that noise falls on all alike. */
export async function samplesOf<Name extends string>(
  measurements: Measurements<Name>,
  rounds: number,
): Promise<Record<Name, number[]>> {
  const entries = Object.entries<() => number | Promise<number>>(measurements);
  const samples = entries.map((): number[] => []);
  for (let round = 0; round <= rounds; round++) {
    for (const [index, [, measure]] of entries.entries()) samples[index]!.push(await measure());
  }
  return Object.fromEntries(entries.map(([name], index) => [name, samples[index]!.slice(1)])) as Record<Name, number[]>;
}

export async function medians<Name extends string>(
  measurements: Measurements<Name>,
  rounds = 7,
): Promise<Record<Name, number>> {
  const samples = Object.entries<number[]>(await samplesOf(measurements, rounds));
  return Object.fromEntries(samples.map(([name, values]) => [name, median(values)])) as Record<Name, number>;
}

/** Round by round. A shared machine changes speed, so two medians can come from a quick spell and a slow one. */
export function medianRatio(above: readonly number[], below: readonly number[]): number {
  return median(above.map((value, round) => value / below[round]!));
}

/** Numbers in [0, 1), the same for the same seed. */
export function seededRandom(seed: number): () => number {
  let state = seed >>> 0;
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}
