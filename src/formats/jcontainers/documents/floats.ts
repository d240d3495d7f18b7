import { shortestFloat32 } from '../../../core/json/float32.ts';

/** C's `%.17g`, with a point added to a whole number so that it reads back as a float. */
export function writeFloat(float: number): string {
  if (Number.isInteger(float) && Math.abs(float) < 1e15) return Object.is(float, -0) ? '-0.0' : `${float}.0`;
  const magnitude = Math.abs(float);
  const longer = magnitude.toExponential(30);
  // C rounds an exact half to the even digit, where JavaScript rounds it up.
  const roundsDown = /^\d\.\d{15}[02468]50+e/.test(longer);
  const [mantissa, power] = (roundsDown ? longer : magnitude.toExponential(16)).split('e') as [string, string];
  const digits = mantissa.slice(0, 18).replace('.', '').replace(/0+$/, '');
  const exponent = Number(power);
  const sign = float < 0 ? '-' : '';
  if (exponent < -4 || exponent >= 17)
    return `${sign}${digits[0]}${digits[1] ? '.' : ''}${digits.slice(1)}e${exponent}`;
  if (exponent < 0) return `${sign}0.${'0'.repeat(-exponent - 1)}${digits}`;
  return `${sign}${digits.slice(0, exponent + 1).padEnd(exponent + 1, '0')}.${digits.slice(exponent + 1) || '0'}`;
}

/** For a file that people edit: `0.1` is the same 32-bit float as JContainers' own `0.10000000149011612`. */
export function tidyFloat(float: number): string {
  const shortest = Object.is(float, -0) ? '-0' : String(shortestFloat32(float));
  return /[.e]/.test(shortest) ? shortest : `${shortest}.0`;
}
