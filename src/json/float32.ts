/** The number whose JSON is the shortest decimal that reads back as this 32-bit float: 0.1, not 0.10000000149. */
export function shortestFloat32(value: number): number {
  const float = Math.fround(value);
  if (!Number.isFinite(float) || (Number.isInteger(float) && Math.abs(float) <= 2 ** 24)) return float;
  for (let digits = 1; digits < 9; digits++) {
    const candidate = Number(float.toPrecision(digits));
    if (Math.fround(candidate) === float) return candidate;
  }
  return Number(float.toPrecision(9));
}
