import { readFileSync } from 'node:fs';

export const recordUrl = (name: string) => new URL(`../../fixtures/released/${name}`, import.meta.url);

export const readRecord = (name: string) => JSON.parse(readFileSync(recordUrl(name), 'utf8'));

/** JSON with one line for each entry at this depth: small, and a diff still shows what changed. */
export function compactJson(value: unknown, depth: number, indent = ''): string {
  if (depth === 0 || typeof value !== 'object' || !value || Object.keys(value).length === 0)
    return JSON.stringify(value);
  const isList = Array.isArray(value);
  const lines = Object.entries(value).map(
    ([key, entry]) =>
      `${indent} ${isList ? '' : `${JSON.stringify(key)}: `}${compactJson(entry, depth - 1, `${indent} `)}`,
  );
  return `${isList ? '[' : '{'}\n${lines.join(',\n')}\n${indent}${isList ? ']' : '}'}`;
}
