import { shortestFloat32 } from '../../json/float32.ts';

/**
 * `shortestFloat32` of a 32-bit float, without going through text where the size is an everyday one. There, scaling
 * by a power of ten is exact, and dividing by it gives the same double as parsing the decimal would.
 */
export function shortestDecimal(float: number): number {
  const size = Math.abs(float);
  if (!(size >= 1e-4 && size < 2 ** 24)) return size === 0 ? 0 : shortestFloat32(float);
  // Six digits always survive a float, so rounding to six also finds every shorter decimal.
  let scale = size >= 1e3 ? 1 : size >= 10 ? 1e3 : 1e5;
  while (size * scale < 1e5) scale *= 10;
  for (; ; scale *= 10) {
    const decimal = Math.floor(size * scale + 0.5) / scale;
    if (Math.fround(decimal) === size) return float < 0 ? -decimal : decimal;
  }
}
