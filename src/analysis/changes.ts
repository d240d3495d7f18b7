import { haveSameItems, type ConfigSet } from '../core/config-set.ts';
import { CERTAINTIES, type Finding } from '../core/conflicts/finding.ts';
import type { Focus } from '../core/conflicts/table.ts';
import { fingerprintOf, idOf } from './identity.ts';
import { kindNamed, listedKinds, tableOf } from './kinds.ts';
import { conflictOf } from './present.ts';
import { Reviews, type RecordedReview } from './reviews.ts';
import { allowance, Scan, sectionsFor } from './scan.ts';
import type { ConflictChanges } from './schemas.ts';

/** How many candidates of one kind a comparison looks at in each of the two states. */
export const MAX_COMPARED = 200_000;

/** How long it looks at one kind in one state. */
export const MAX_COMPARE_MS = 6000;

const DEFAULT_LIMIT = 50;
const SEVERITIES = ['error', 'warning', 'info'];

export interface Differences {
  readonly appeared: readonly Finding[];
  readonly vanished: readonly Finding[];
  /** As they are after. */
  readonly changed: readonly { readonly finding: Finding; readonly sameCertainty: boolean }[];
  readonly exact: boolean;
}

export interface ChangesQuery {
  /** With none, the deliberate kinds are left out. */
  readonly kind?: string;
  /** For each of the three lists. */
  readonly limit?: number;
  readonly reviews?: readonly RecordedReview[];
}

/** The findings that appear, vanish and change from one state of a pack to another. */
export function conflictChanges(before: ConfigSet, after: ConfigSet, query: ChangesQuery = {}): ConflictChanges {
  const kinds = listedKinds(query.kind);
  return changesOf(differencesOf(before, after, kinds), query);
}

export function changesOf(differences: Differences, query: Omit<ChangesQuery, 'kind'>): ConflictChanges {
  const { appeared, vanished, changed, exact } = differences;
  const reviews = new Reviews(query.reviews);
  const rankOf = ({ kind, certainty }: Finding): number =>
    SEVERITIES.indexOf(kindNamed(kind).severity) * CERTAINTIES.length + CERTAINTIES.indexOf(certainty);
  const first = (findings: readonly Finding[]): ConflictChanges['appeared'] =>
    findings
      .toSorted((a, b) => rankOf(a) - rankOf(b))
      .slice(0, query.limit ?? DEFAULT_LIMIT)
      .map((finding) => conflictOf(finding, reviews));
  return {
    appeared: first(appeared),
    vanished: first(vanished),
    changed: first(changed.map(({ finding }) => finding)),
    appearedCount: appeared.length,
    vanishedCount: vanished.length,
    changedCount: changed.length,
    exact,
  };
}

/** Each finding of one state is looked up in the other, so a comparison that is cut short invents nothing. */
export function differencesOf(before: ConfigSet, after: ConfigSet, kinds: readonly string[]): Differences {
  const appeared: Finding[] = [];
  const vanished: Finding[] = [];
  const changed: Differences['changed'][number][] = [];
  let exact = true;
  const isSame = haveSameItems(before.tree.layers, after.tree.layers) && before.loadOrder === after.loadOrder;
  if (isSame) return { appeared, vanished, changed, exact };

  function* suspectsIn(set: ConfigSet, kind: string, foci: readonly Focus[]): Generator<Finding> {
    const allowed = allowance(MAX_COMPARE_MS, MAX_COMPARED);
    for (const focus of foci) {
      const scan = new Scan(sectionsFor({ kind }), () => tableOf(set, kind), focus);
      yield* scan.findings(allowed);
      exact &&= scan.finished;
    }
  }
  for (const kind of kinds) {
    if ([before, after].some((set) => tableOf(set, kind).findsAll?.() === false)) {
      exact = false;
      continue;
    }
    const foci = kindNamed(kind).suspects?.(before, after) ?? [{}];
    // The state before comes first, so that the state after can take over what was solved there.
    for (const finding of suspectsIn(before, kind, foci))
      if (!tableOf(after, kind).find(idOf(finding), finding.parties)) vanished.push(finding);
    for (const finding of suspectsIn(after, kind, foci)) {
      const earlier = tableOf(before, kind).find(idOf(finding), finding.parties);
      const sameCertainty = earlier?.certainty === finding.certainty;
      if (!earlier) appeared.push(finding);
      else if (!sameCertainty || fingerprintOf(earlier) !== fingerprintOf(finding))
        changed.push({ finding, sameCertainty });
    }
  }
  return { appeared, vanished, changed, exact };
}
