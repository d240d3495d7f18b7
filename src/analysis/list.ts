import { RULES_VERSION, type ConfigSet } from '../core/config-set.ts';
import type { Finding } from '../core/conflicts/finding.ts';
import { LoadstoneError } from '../core/diagnostics/errors.ts';
import { quote } from '../core/diagnostics/wording.ts';
import { sha256Of } from '../core/files/mod-file.ts';
import { knownFormats, type Tally } from '../core/format.ts';
import { filtered, filterKeyOf } from './filter.ts';
import { findingById } from './identity.ts';
import { kindNames } from './kinds.ts';
import { listItemsOf } from './list-items.ts';
import { detailOf, itemConflictOf } from './present.ts';
import { Reviews, type RecordedReview } from './reviews.ts';
import { allowance, type Position } from './scan.ts';
import type { ConflictDetail, ConflictFilter, ConflictPage } from './schemas.ts';
import { gathered } from './shared-groups.ts';

/** Past this, a page is sent as far as it has got, with a cursor for the rest. */
export const MAX_PAGE_MS = 15_000;

/** `total` is null where it would take more candidates than this. */
export const MAX_TOTALLED = 2000;

const DEFAULT_LIMIT = 50;
const MAX_TOTAL_MS = 1000;

export interface ConflictQuery extends ConflictFilter {
  readonly limit?: number;
  readonly cursor?: string;
  /** Gives one item for each group. */
  readonly grouped?: boolean;
  readonly reviews?: readonly RecordedReview[];
}

/** One page of findings, by severity and then certainty. Nothing beyond it is solved. */
export function listConflicts(set: ConfigSet, query: ConflictQuery = {}): ConflictPage {
  const { limit = DEFAULT_LIMIT, cursor, grouped = false } = query;
  const reviews = new Reviews(query.reviews);
  const seal = sealOf(set, query);
  const from = cursor === undefined ? undefined : positionIn(cursor, seal);
  const { scan, findings } = filtered(set, query, reviews, allowance(MAX_PAGE_MS), from);
  const inOrder = (all: Iterable<Finding>): Iterable<Finding> => (grouped ? gathered(all, set, query, reviews) : all);
  const items = listItemsOf(scan, inOrder(findings), grouped, limit).map((item) => itemConflictOf(item, reviews));

  let total: number | null = items.length;
  if (cursor !== undefined || !scan.finished) {
    const whole = filtered(set, query, reviews, allowance(MAX_TOTAL_MS, MAX_TOTALLED));
    const count = listItemsOf(whole.scan, inOrder(whole.findings), grouped).length;
    total = whole.scan.finished ? count : null;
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

export function tallyOf(set: ConfigSet): Required<Tally> {
  const tallies = knownFormats().flatMap((format) => format.tally?.(set) ?? []);
  return {
    presets: tallies.reduce((sum, { presets = 0 }) => sum + presets, 0),
    submods: tallies.reduce((sum, { submods = 0 }) => sum + submods, 0),
    unlinkedEditorIds: tallies.flatMap(({ unlinkedEditorIds = [] }) => unlinkedEditorIds),
  };
}

/** A position means something only in the list that gave it. */
function sealOf(set: ConfigSet, query: ConflictQuery): string {
  const list = [RULES_VERSION, kindNames(), set.key, filterKeyOf(query), query.grouped ?? false];
  return sha256Of(JSON.stringify(list)).slice(0, 12);
}

function positionIn(cursor: string, seal: string): Position {
  const parts = /^(\d{1,2})\.(\d{1,9})\.(\d{1,9})\.(\w+)$/.exec(cursor);
  if (parts?.[4] === seal) return [Number(parts[1]), Number(parts[2]), Number(parts[3])];
  throw new LoadstoneError('invalid-cursor', 'The cursor is from another pack, revision or filter. Start without one.');
}
