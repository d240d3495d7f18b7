import { RULES_VERSION, type ConfigSet } from '../core/config-set.ts';
import { CERTAINTIES, type Finding } from '../core/conflicts/finding.ts';
import type { Focus, Table } from '../core/conflicts/table.ts';
import { LoadstoneError } from '../core/diagnostics/errors.ts';
import { quote } from '../core/diagnostics/wording.ts';
import { sha256Of } from '../core/files/mod-file.ts';
import { knownFormats, type Tally } from '../core/format.ts';
import { findingById } from './identity.ts';
import { kindNames, tableOf } from './kinds.ts';
import { conflictOf, detailOf } from './present.ts';
import { Reviews, type RecordedReview } from './reviews.ts';
import { allowance, Scan, sectionsFor, type Position } from './scan.ts';
import type { Conflict, ConflictDetail, ConflictFilter, ConflictPage } from './schemas.ts';
import { ListedTable } from './table.ts';

/** Past this, a page is sent as far as it has got, with a cursor for the rest. */
export const MAX_PAGE_MS = 15_000;

/** `total` is null where it would take more candidates than this. */
export const MAX_TOTALLED = 2000;

const DEFAULT_LIMIT = 50;
const MAX_TOTAL_MS = 1000;

export interface ConflictQuery extends ConflictFilter {
  readonly limit?: number;
  readonly cursor?: string;
  readonly reviews?: readonly RecordedReview[];
}

/** One page of findings, by severity and then certainty. Nothing beyond it is solved. */
export function listConflicts(set: ConfigSet, query: ConflictQuery = {}): ConflictPage {
  const { limit = DEFAULT_LIMIT, cursor } = query;
  const reviews = new Reviews(query.reviews);
  const seal = sealOf(set, query);
  const accepts = acceptorFor(query, reviews);
  const scan = scanFor(set, query, reviews, cursor === undefined ? undefined : positionIn(cursor, seal));
  const items: Conflict[] = [];
  for (const finding of scan.findings(allowance(MAX_PAGE_MS))) {
    if (!accepts(finding)) continue;
    if (items.length === limit) break;
    items.push(conflictOf(finding, reviews));
  }

  let total: number | null = items.length;
  if (cursor !== undefined || !scan.finished) {
    const whole = scanFor(set, query, reviews);
    const allowed = allowance(MAX_TOTAL_MS, MAX_TOTALLED);
    const count = [...whole.findings(allowed)].filter(accepts).length;
    total = whole.finished ? count : null;
  }
  const nextCursor = scan.finished ? null : [...scan.position, seal].join('.');
  return { items, total, nextCursor, unlinkedEditorIds: tallyOf(set).unlinkedEditorIds.length };
}

export function getConflict(set: ConfigSet, query: Pick<ConflictQuery, 'reviews'> & { id: string }): ConflictDetail {
  return detailOf(requireFinding(set, query.id), new Reviews(query.reviews));
}

export function requireFinding(set: ConfigSet, id: string): Finding {
  const finding = findingById(set, id);
  if (finding) return finding;
  throw new LoadstoneError('finding-not-found', `There is no finding ${quote(id)} in this revision of the pack.`);
}

/** The mods between which a finding stands: the first party's, and each other one that takes part or is to blame. */
export function modPairsOf(finding: Finding): [mod: string | null, otherMod: string | null][] {
  const [first, ...others] = new Set([...finding.parties, ...(finding.causes?.() ?? [])].map(({ mod }) => mod));
  return others.length === 0 ? [[first!, first!]] : others.map((other) => [first!, other]);
}

export function tallyOf(set: ConfigSet): Tally {
  const tallies = knownFormats().flatMap((format) => format.tally?.(set) ?? []);
  return {
    presets: tallies.reduce((sum, { presets }) => sum + presets, 0),
    unlinkedEditorIds: tallies.flatMap(({ unlinkedEditorIds }) => unlinkedEditorIds),
  };
}

function scanFor(set: ConfigSet, filter: ConflictFilter, reviews: Reviews, from?: Position): Scan {
  const { mod, otherMod, reviewed } = filter;
  const tables = (kind: string): Table =>
    reviewed ? new ListedTable(() => reviews.findingsIn(set, kind), CERTAINTIES) : tableOf(set, kind);
  const mods = [mod, otherMod].filter((name) => name !== undefined);
  const focus: Focus = {
    some: (file) => mods.includes(file.mod!),
    // A finding with one party may stand between its mod and a cause's.
    all: (parties) => parties.length === 1 || mods.every((name) => parties.some((party) => party.mod === name)),
  };
  return new Scan(sectionsFor(filter), tables, mods.length > 0 ? focus : {}, from);
}

function acceptorFor({ mod, otherMod, reviewed }: ConflictFilter, reviews: Reviews): (finding: Finding) => boolean {
  const isPair = ([a, b]: [string | null, string | null]): boolean =>
    (a === mod && b === otherMod) || (a === otherMod && b === mod);
  return (finding) => {
    if (reviewed === false && reviews.holdsFor(finding)) return false;
    if (mod === undefined || otherMod === undefined) return true;
    return (mod !== otherMod && finding.parties.length > 1) || modPairsOf(finding).some(isPair);
  };
}

/** A position means something only in the list that gave it. */
function sealOf(set: ConfigSet, { kind, severity, certainty, mod, otherMod, reviewed }: ConflictFilter): string {
  const list = [RULES_VERSION, kindNames(), set.key, kind, severity, certainty, mod, otherMod, reviewed];
  return sha256Of(JSON.stringify(list)).slice(0, 12);
}

function positionIn(cursor: string, seal: string): Position {
  const parts = /^(\d{1,2})\.(\d{1,9})\.(\d{1,9})\.(\w+)$/.exec(cursor);
  if (parts?.[4] === seal) return [Number(parts[1]), Number(parts[2]), Number(parts[3])];
  throw new LoadstoneError('invalid-cursor', 'The cursor is from another pack, revision or filter. Start without one.');
}
