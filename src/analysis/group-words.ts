import type { Conflict } from './schemas.ts';

/** For the first finding of a grouped list's item: what the item is about, and how large. Undefined for a lone one. */
export function headlineOf({ group }: Conflict): string | undefined {
  if (!group?.members) return undefined;
  const { size, exact, partyCount } = group.members;
  const count = (number: number): string => `${number.toLocaleString('en')}${exact ? '' : ' or more'}`;
  return `${group.title} That makes ${count(size)} findings in ${count(partyCount)} files.`;
}
