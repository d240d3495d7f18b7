// A whole list at a glance: its conflicts and each mod's own errors, folded into a few entries by the harm that they do.
import type { ConfigSet } from '../core/config-set.ts';
import type { Finding } from '../core/conflicts/finding.ts';
import { HARMS, type Harm } from '../core/conflicts/kind.ts';
import type { Diagnostic, Severity } from '../core/diagnostics/schemas.ts';
import { filtered } from './filter.ts';
import { idOf } from './identity.ts';
import { kindNamed } from './kinds.ts';
import { listItemsOf } from './list-items.ts';
import type { Reviews } from './reviews.ts';
import { allowance } from './scan.ts';
import type { ConflictFilter } from './schemas.ts';
import { MAX_COUNT_MS, MAX_COUNTED } from './summary.ts';

/** For each harm. The rest are counted. */
export const MAX_HEALTH_ENTRIES = 500;

const NAMED_MODS = 3;
const SEVERITIES: readonly Severity[] = ['error', 'warning', 'info'];

/** The findings of one kind, or the problems in a mod's own files. */
export interface HealthLine {
  readonly label: string;
  readonly severity: Severity;
  /** Of the first. */
  readonly message: string;
  readonly count: number;
  /** False if there were too many to count. */
  readonly exact: boolean;
  /** Whether any of them needs no assumption. */
  readonly certain: boolean;
  /** One finding, the list that has them all, or a mod's own problems. */
  readonly target: { readonly id: string } | { readonly filter: ConflictFilter } | { readonly mod: string };
}

export interface HealthEntry {
  /** The first few. The entry is about the first. */
  readonly mods: readonly string[];
  readonly modCount: number;
  readonly lines: readonly HealthLine[];
}

export interface HealthSection {
  readonly harm: Harm;
  readonly entries: readonly HealthEntry[];
  readonly total: number;
}

/** A finding, or all of one group's. */
export interface Matter {
  readonly first: Finding;
  readonly harm: Harm;
  readonly mods: readonly string[];
  readonly count: number;
  readonly exact: boolean;
}

/** Those of one kind that are not accepted, and whether the search got to its end. */
export function mattersOf(set: ConfigSet, kind: string, reviews: Reviews): { matters: Matter[]; exact: boolean } {
  const { scan, findings } = filtered(set, { kind, reviewed: false }, reviews, allowance(MAX_COUNT_MS, MAX_COUNTED));
  const { harm, severity, sharesGroups } = kindNamed(kind);
  const own = listItemsOf(scan, findings, true).filter(({ first }) => sharesGroups !== 'follows' || !first.group);
  // A list has a group once for each certainty.
  const groups = groupedBy(own, (item) => item.first.group?.key ?? item);
  const matters = groups.map((items) => {
    const parties = items.flatMap((item) => [...item.parties]);
    return {
      first: items[0]!.first,
      harm: harm?.(parties) ?? (severity === 'error' ? 'silent' : 'other'),
      mods: [...new Set(parties.map(({ mod }) => mod ?? ''))],
      count: sumOf(items, ({ size }) => size),
      exact: scan.finished && items.every(({ exact }) => exact),
    };
  });
  return { matters, exact: scan.finished };
}

export function healthOf(matters: readonly Matter[], diagnostics: readonly Diagnostic[]): HealthSection[] {
  return HARMS.map((harm) => {
    const bundles = bundlesOf(
      matters.filter((matter) => matter.harm === harm),
      diagnostics.filter((diagnostic) => harmOf(diagnostic) === harm),
    );
    const ranked = bundles.map((bundle) => ({ bundle, rank: rankOf(bundle), size: sizeOf(bundle) }));
    ranked.sort((a, b) => a.rank - b.rank || b.size - a.size);
    const entries = ranked.slice(0, MAX_HEALTH_ENTRIES).map(({ bundle }) => entryOf(bundle));
    return { harm, entries, total: bundles.length };
  });
}

/** A note does none. */
function harmOf({ severity, effect }: Diagnostic): Harm | undefined {
  if (severity === 'info') return undefined;
  return severity === 'error' || effect === 'ignored' || effect === 'refused' ? 'silent' : 'other';
}

/** What will be one entry. */
interface Bundle {
  readonly mod: string;
  readonly matters: Matter[];
  readonly own: Diagnostic[];
}

/** Each matter goes to whichever of its mods has most. A group among many mods is about none of them, and stands alone. */
function bundlesOf(matters: readonly Matter[], diagnostics: readonly Diagnostic[]): Bundle[] {
  const isWide = ({ count, mods }: Matter): boolean => count > 1 && mods.length > 2;
  const wide = matters.filter(isWide).map((matter) => ({ mod: matter.mods[0]!, matters: [matter], own: [] }));
  const narrow = matters.filter((matter) => !isWide(matter));
  const counts = new Map<string, number>();
  for (const { mods } of narrow) for (const mod of mods) counts.set(mod, (counts.get(mod) ?? 0) + 1);
  const byMod = new Map<string, Bundle>();
  const bundleOf = (mod: string): Bundle => byMod.get(mod) ?? byMod.set(mod, { mod, matters: [], own: [] }).get(mod)!;
  for (const matter of narrow) {
    bundleOf(matter.mods.reduce((most, mod) => (counts.get(mod)! > counts.get(most)! ? mod : most))).matters.push(
      matter,
    );
  }
  const worstFirst = diagnostics.toSorted((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  for (const diagnostic of worstFirst) bundleOf(diagnostic.mod ?? '').own.push(diagnostic);
  return [...wide, ...byMod.values()];
}

function rankOf({ matters, own }: Bundle): number {
  const ranks = matters.map(
    ({ first }) => 2 * SEVERITIES.indexOf(kindNamed(first.kind).severity) + (first.certainty === 'certain' ? 0 : 1),
  );
  return ranks.reduce((a, b) => Math.min(a, b), own[0] ? 2 * SEVERITIES.indexOf(own[0].severity) : Infinity);
}

function sizeOf({ matters, own }: Bundle): number {
  return own.length + sumOf(matters, ({ count }) => count);
}

function entryOf({ mod, matters, own }: Bundle): HealthEntry {
  const mods = [...new Set([mod, ...matters.flatMap((matter) => matter.mods)])];
  const lines = groupedBy(matters, ({ first }) => first.kind).map((ofKind) => lineOf(mod, ofKind));
  const untold = own.filter((diagnostic) => !matters.some(({ first }) => tells(first, diagnostic)));
  lines.push(...groupedBy(untold, ({ severity }) => severity).map((alike) => ownLineOf(mod, alike)));
  return { mods: mods.slice(0, NAMED_MODS), modCount: mods.length, lines };
}

/** Such as a broken preset, whose finding quotes the error in its file. */
function tells(finding: Finding, { path, message }: Diagnostic): boolean {
  return finding.parties[0]?.path === path && messageOf(finding).includes(message);
}

function messageOf(finding: Finding): string {
  return finding.brief?.() ?? finding.describe().message;
}

function lineOf(mod: string, matters: readonly Matter[]): HealthLine {
  const { first, count: size } = matters[0]!;
  const { kind, group } = first;
  const { label, severity } = kindNamed(kind);
  const count = sumOf(matters, (matter) => matter.count);
  const filter = matters.length === 1 ? { kind, group: group?.key } : { kind, mod };
  return {
    label,
    severity,
    message: size > 1 ? group!.title : messageOf(first),
    count,
    exact: matters.every(({ exact }) => exact),
    certain: matters.some((matter) => matter.first.certainty === 'certain'),
    target: count === 1 ? { id: idOf(first) } : { filter: { ...filter, reviewed: false } },
  };
}

function ownLineOf(mod: string, own: readonly Diagnostic[]): HealthLine {
  const { severity, path, message } = own[0]!;
  return {
    label: `${severity === 'error' ? 'Error' : 'Warning'}${own.length > 1 ? 's' : ''} in its own files`,
    severity,
    message: `${path.slice(path.lastIndexOf('/') + 1)}: ${message}`,
    count: own.length,
    exact: true,
    certain: true,
    target: { mod },
  };
}

function groupedBy<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): Item[][] {
  const groups = new Map<unknown, Item[]>();
  for (const item of items) if (!groups.get(keyOf(item))?.push(item)) groups.set(keyOf(item), [item]);
  return [...groups.values()];
}

function sumOf<Item>(items: readonly Item[], countOf: (item: Item) => number): number {
  return items.reduce((sum, item) => sum + countOf(item), 0);
}
