import type { ConfigSet } from '../core/config-set.ts';
import { CERTAINTIES, type Finding } from '../core/conflicts/finding.ts';
import type { Focus, Table } from '../core/conflicts/table.ts';
import { tableOf } from './kinds.ts';
import type { Reviews } from './reviews.ts';
import { Scan, sectionsFor, type Allowance, type Position } from './scan.ts';
import type { ConflictFilter } from './schemas.ts';
import { ListedTable } from './table.ts';

/** The findings that pass a filter, as far as they are asked for, and the scan that says how far that was. */
export function filtered(
  set: ConfigSet,
  filter: ConflictFilter,
  reviews: Reviews,
  allowed: Allowance,
  from?: Position,
): { scan: Scan; findings: Iterable<Finding> } {
  const { mod, otherMod, reviewed, group } = filter;
  const tables = (kind: string): Table =>
    reviewed ? new ListedTable(() => reviews.findingsIn(set, kind), CERTAINTIES) : tableOf(set, kind);
  const mods = [mod, otherMod].filter((name) => name !== undefined);
  const focus: Focus = {
    some: (file) => mods.includes(file.mod!),
    orCause: true,
    all: (parties) => mods.every((name) => parties.some((party) => party.mod === name)),
  };
  const scan = new Scan(sectionsFor(filter), tables, mods.length > 0 ? focus : {}, from);
  if (group !== undefined) scan.skips = (key) => key !== group;

  function* findings(): Generator<Finding> {
    for (const finding of scan.findings(allowed)) {
      if (group !== undefined && finding.group?.key !== group) continue;
      if (reviewed === false && reviews.holdsFor(finding)) continue;
      if (concerns(finding, mods)) yield finding;
    }
  }
  return { scan, findings: findings() };
}

/** The mods between which a finding stands: the first party's, and each other one that takes part or is to blame. */
export function modPairsOf(finding: Finding): [mod: string | null, otherMod: string | null][] {
  const [first, ...others] = new Set([...finding.parties, ...(finding.causes?.() ?? [])].map(({ mod }) => mod));
  return others.length === 0 ? [[first!, first!]] : others.map((other) => [first!, other]);
}

function concerns(finding: Finding, [mod, otherMod]: readonly string[]): boolean {
  if (mod === undefined || (mod !== otherMod && finding.parties.length > 1)) return true;
  if (otherMod === undefined) return finding.parties[0]!.mod === mod || modPairsOf(finding).flat().includes(mod);
  return modPairsOf(finding).some(([a, b]) => (a === mod && b === otherMod) || (a === otherMod && b === mod));
}

/** Equal for filters that let the same findings pass. */
export function filterKeyOf({ kind, severity, certainty, mod, otherMod, reviewed, group }: ConflictFilter): string {
  return JSON.stringify([kind, severity, certainty, mod, otherMod, reviewed, group]);
}
