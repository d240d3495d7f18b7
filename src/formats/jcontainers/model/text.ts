const NOT_ASCII = /[\x80-\uffff]/;
const CAPITALS = /[A-Z]+/g;

/** JContainers ignores the case of A to Z only. */
export function foldCase(text: string): string {
  const lowered = text.toLowerCase();
  return lowered === text || !NOT_ASCII.test(text) ? lowered : text.replace(CAPITALS, (run) => run.toLowerCase());
}

/** Orders texts as their lower-cased UTF-8 bytes. */
export function compareFolded(a: string, b: string): number {
  const shared = Math.min(a.length, b.length);
  for (let at = 0; at < shared; at++) {
    const left = a.charCodeAt(at);
    const right = b.charCodeAt(at);
    const difference = left === right ? 0 : rankOf(left) - rankOf(right);
    if (difference !== 0) return difference;
  }
  return a.length - b.length;
}

export function equalFolded(a: string, b: string): boolean {
  return a.length === b.length && (a === b || compareFolded(a, b) === 0);
}

function rankOf(unit: number): number {
  if (unit >= 0x41 && unit <= 0x5a) return unit + 0x20;
  // In UTF-8, what UTF-16 writes with surrogates comes after everything else.
  return unit >= 0xd800 && unit <= 0xdfff ? unit + 0x10000 : unit;
}

/** Whether JContainers could read this text back from a file. */
export function isReadable(text: string): boolean {
  return !text.includes('\0') && text.isWellFormed();
}
