/** The number whose JSON is the shortest decimal that reads back as this 32-bit float: 0.1, not 0.10000000149. */
export function shortestFloat32(value: number): number {
  const float = Math.fround(value);
  const size = Math.abs(float);
  if (!(size >= 1e-4 && size < 2 ** 24)) return throughText(float);
  // At everyday sizes, scaling by a power of ten is exact, and dividing by it gives what parsing the decimal would.
  // Six digits always survive a float, so rounding to six also finds every shorter decimal.
  let scale = size >= 1e3 ? 1 : size >= 10 ? 1e3 : 1e5;
  while (size * scale < 1e5) scale *= 10;
  for (; ; scale *= 10) {
    const decimal = Math.floor(size * scale + 0.5) / scale;
    if (Math.fround(decimal) === size) return float < 0 ? -decimal : decimal;
  }
}

function throughText(float: number): number {
  if (float === 0 || !Number.isFinite(float)) return float;
  for (let digits = 1; digits < 9; digits++) {
    const candidate = Number(float.toPrecision(digits));
    if (Math.fround(candidate) === float) return candidate;
  }
  return Number(float.toPrecision(9));
}
