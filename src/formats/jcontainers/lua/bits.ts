import { ScriptError } from './engine.ts';

type Operation = (...numbers: number[]) => number | string | boolean;

/** Rounds as both libraries do, a half to the even neighbour, and keeps the low 32 bits. */
function toBits(number: number): number {
  const rounded = Math.round(number);
  return (rounded - number === 0.5 && rounded % 2 !== 0 ? rounded - 1 : rounded) | 0;
}

const and = (...numbers: number[]): number => numbers.reduce((bits, number) => bits & toBits(number), -1);
const or = (...numbers: number[]): number => numbers.reduce((bits, number) => bits | toBits(number), 0);
const xor = (...numbers: number[]): number => numbers.reduce((bits, number) => bits ^ toBits(number), 0);
const rotate = (number: number, left: number): number => (toBits(number) << left) | (toBits(number) >>> -left);

function shift(number: number, left: number): number {
  if (Math.abs(left) >= 32) return 0;
  return (left >= 0 ? toBits(number) << left : toBits(number) >>> -left) >>> 0;
}

function maskOf(field: number, width: number): number {
  if (field < 0 || width < 1 || field + width > 32) throw new ScriptError('the field is not within 32 bits');
  return (-1 >>> (32 - width)) << field;
}

/** By name: how many numbers it needs, and what it does. `bit` is LuaJIT's and signed; `bit32` is Lua 5.2's. */
export const BIT_FUNCTIONS: Readonly<Record<string, readonly [number, Operation]>> = {
  'bit.tobit': [1, toBits],
  'bit.bnot': [1, (number) => ~toBits(number)],
  'bit.band': [1, and],
  'bit.bor': [1, or],
  'bit.bxor': [1, xor],
  'bit.lshift': [2, (number, count) => toBits(number) << toBits(count)],
  'bit.rshift': [2, (number, count) => (toBits(number) >>> toBits(count)) | 0],
  'bit.arshift': [2, (number, count) => toBits(number) >> toBits(count)],
  'bit.rol': [2, (number, count) => rotate(number, toBits(count))],
  'bit.ror': [2, (number, count) => rotate(number, -toBits(count))],
  'bit.bswap': [1, (number) => (rotate(number, 8) & 0x00ff00ff) | (rotate(number, -8) & 0xff00ff00)],
  'bit.tohex': [
    1,
    (number, digits = 8) => {
      const hex = (toBits(number) >>> 0).toString(16).padStart(8, '0');
      const shown = hex.slice(8 - Math.min(8, Math.abs(digits)));
      return digits < 0 ? shown.toUpperCase() : shown;
    },
  ],
  'bit32.bnot': [1, (number) => ~toBits(number) >>> 0],
  'bit32.band': [0, (...numbers) => and(...numbers) >>> 0],
  'bit32.bor': [0, (...numbers) => or(...numbers) >>> 0],
  'bit32.bxor': [0, (...numbers) => xor(...numbers) >>> 0],
  'bit32.btest': [0, (...numbers) => and(...numbers) !== 0],
  'bit32.lshift': [2, shift],
  'bit32.rshift': [2, (number, count) => shift(number, -count)],
  'bit32.arshift': [
    2,
    (number, count) => (count < 0 ? shift(number, -count) : (toBits(number) >> Math.min(count, 31)) >>> 0),
  ],
  'bit32.lrotate': [2, (number, count) => rotate(number, count) >>> 0],
  'bit32.rrotate': [2, (number, count) => rotate(number, -count) >>> 0],
  'bit32.extract': [2, (number, field, width = 1) => (toBits(number) & maskOf(field, width)) >>> field],
  'bit32.replace': [
    3,
    (number, value, field, width = 1) => {
      const mask = maskOf(field, width);
      return ((toBits(number) & ~mask) | ((toBits(value) << field) & mask)) >>> 0;
    },
  ],
};
