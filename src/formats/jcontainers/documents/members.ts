import type { Span } from '../../../core/diagnostics/positions.ts';
import { quote } from '../../../core/diagnostics/wording.ts';
import type { Steps } from '../../../core/files/steps.ts';
import { readInt32 } from '../model/c-integer.ts';
import { identityOf, type Key, type MapKind, type Slots } from '../model/containers.ts';
import { NO_FORM, parseForm } from '../model/form.ts';
import { DOCUMENT_RULES as RULES } from '../rules.ts';
import type { Report } from './report.ts';

/** A few milliseconds of work. */
export const MEMBERS_PER_STEP = 4096;

/** A member of a JSON object. Its span is that of its key. */
export interface Member extends Span {
  readonly name: string;
  /** Its position among the object's members. */
  readonly position: number;
}

export function isMarkerKey(name: string): boolean {
  return name === '__metaInfo' || name === '__formData';
}

/** The key that a member's name stands for, or undefined if that kind of map drops it. */
export function keyFor(kind: MapKind, name: string): Key | undefined {
  if (kind === 'JMap') return name;
  const key = kind === 'JIntMap' ? readInt32(name) : parseForm(name);
  return key === NO_FORM ? undefined : key;
}

export interface Merged {
  readonly keys: Key[];
  /** For each key, the member whose value counts. */
  readonly winners: Member[];
  readonly slots: Slots;
}

export function* mergeMembers(kind: MapKind, members: readonly Member[], report?: Report): Steps<Merged> {
  const merged: Merged = { keys: [], winners: [], slots: new Map() };
  const { keys, winners, slots } = merged;
  const repeats = new Map<number, Member[]>();
  let count = 0;
  for (const member of members) {
    if (++count % MEMBERS_PER_STEP === 0) yield;
    if (isMarkerKey(member.name)) continue;
    const key = report ? checkedKey(kind, member, report) : keyFor(kind, member.name);
    if (key === undefined) continue;
    const identity = identityOf(key);
    const slot = slots.get(identity);
    if (slot === undefined) {
      slots.set(identity, keys.push(key) - 1);
      winners.push(member);
    } else if (repeats.has(slot)) repeats.get(slot)!.push(member);
    else repeats.set(slot, [winners[slot]!, member]);
  }
  for (const [slot, rivals] of repeats) {
    // JContainers merges twice: its JSON parser merges exact repeats into the first one's place, and then its map
    // merges the keys that it takes to be equal. Each time the last value is kept.
    const winner = [...new Map(rivals.map((member) => [member.name, member])).values()].at(-1)!;
    winners[slot] = winner;
    if (report) reportRepeats(report, rivals, winner);
  }
  return merged;
}

function checkedKey(kind: MapKind, member: Member, report: Report): Key | undefined {
  const { name, start, end } = member;
  const key = kind === 'JFormMap' ? report.form(name, start, end) : keyFor(kind, name);
  if (typeof key === 'number') report.checkNumber(name, 0, start, end);
  if (key !== undefined) return key === NO_FORM ? undefined : key;

  const wanted = kind === 'JFormMap' ? 'form' : '32-bit number';
  const message = `${quote(name)} is no ${wanted}, so this ${kind} drops it with its value.`;
  const attempted = kind === 'JFormMap' ? /[|~]|^0x/i.test(name) : /^\s*[+-]?\d/.test(name);
  if (!attempted) report.reporter.add(RULES['jc-stray-key'], member, message);
  else {
    const hint = kind === 'JFormMap' ? RULES['jc-malformed-form'].fix : 'Keep it between -2147483648 and 2147483647.';
    report.reporter.add(RULES['jc-dropped-key'], member, message, hint);
  }
  return undefined;
}

function reportRepeats(
  { reporter, strictReporter }: Report,
  [first, ...later]: readonly Member[],
  winner: Member,
): void {
  const outcome = `Only the value on line ${reporter.lines.rangeOf(winner).line} counts.`;
  const names = new Set([first!.name]);
  for (const member of later) {
    if (names.size === names.add(member.name).size) {
      const message = `The key ${quote(member.name)} is repeated. Most JSON readers keep only one of its values.`;
      strictReporter.add(RULES['jc-repeated-key'], member, message);
    }
    const cause =
      member.name === first!.name
        ? `The key ${quote(member.name)} is repeated.`
        : `To JContainers, ${quote(member.name)} is the same key as ${quote(first!.name)}.`;
    reporter.add(RULES['jc-repeated-key'], member, `${cause} ${outcome}`);
  }
}
