import type { Span } from '../../diagnostics/positions.ts';
import { quote } from '../../diagnostics/wording.ts';
import { readInt32 } from '../model/c-integer.ts';
import { identityOf, type Key, type MapKind } from '../model/containers.ts';
import { NO_FORM, parseForm } from '../model/form.ts';
import { DOCUMENT_RULES as RULES } from '../rules.ts';
import type { Report } from './report.ts';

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

/**
 * Finds the members whose values count. JContainers merges twice: its JSON parser merges exact repeats, and its map
 * then merges the keys that it takes to be equal. Each time the first place and the last value are kept.
 */
export function mergeMembers(
  kind: MapKind,
  members: readonly Member[],
  report?: Report,
): { readonly keys: Key[]; readonly winners: Member[] } {
  const keys: Key[] = [];
  const winners: Member[] = [];
  const byName = new Map<string, Member>();
  for (const member of members) {
    const earlier = report && byName.get(member.name);
    if (earlier) reportRepeat(report, earlier, member);
    byName.set(member.name, member);
  }
  const slots = new Map<string | number, number>();
  for (const member of byName.values()) {
    if (isMarkerKey(member.name)) continue;
    const key = report ? checkedKey(kind, member, report) : keyFor(kind, member.name);
    if (key === undefined) continue;
    const slot = slots.get(identityOf(key));
    if (slot === undefined) {
      slots.set(identityOf(key), keys.push(key) - 1);
      winners.push(member);
    } else {
      if (report) reportRepeat(report, winners[slot]!, member);
      winners[slot] = member;
    }
  }
  return { keys, winners };
}

function checkedKey(kind: MapKind, member: Member, report: Report): Key | undefined {
  const { name, start, end } = member;
  const key = kind === 'JFormMap' ? report.form(name, start, end, true) : keyFor(kind, name);
  if (typeof key === 'number') report.checkNumber(name, 0, start, end);
  if (key !== undefined) return key === NO_FORM ? undefined : key;

  const wanted = kind === 'JFormMap' ? 'form' : '32-bit number';
  const message = `${quote(name)} is no ${wanted}, so this ${kind} drops it with its value.`;
  const attempted = kind === 'JFormMap' ? /[|~]|^0x/i.test(name) : /^\s*[+-]?\d/.test(name);
  if (!attempted) report.findings.add(RULES['jc-stray-key'], member, message);
  else {
    const hint = kind === 'JFormMap' ? RULES['jc-malformed-form'].fix : 'Keep it between -2147483648 and 2147483647.';
    report.findings.add(RULES['jc-dropped-key'], member, message, hint);
  }
  return undefined;
}

function reportRepeat({ findings }: Report, loser: Member, winner: Member): void {
  const { line } = findings.lines.rangeOf(loser);
  const message =
    loser.name === winner.name
      ? `The key ${quote(winner.name)} is repeated, so its value on line ${line} is lost.`
      : `To JContainers, ${quote(winner.name)} is the same key as ${quote(loser.name)}, whose value on line ${line} is lost.`;
  findings.add(RULES['jc-repeated-key'], winner, message);
}
