import type { ConfigSet } from '../core/config-set.ts';
import { foldPath } from '../core/files/mod-file.ts';
import type { Finding, InvolvedFile } from '../core/conflicts/finding.ts';
import { graphUsersOf } from '../formats/daf/conflicts/graph/users.ts';
import { fingerprintOf, idOf } from './identity.ts';
import { CERTAINTIES, KIND_NAMES, KINDS, type ConflictKind } from './kinds.ts';
import { conflictOf } from './present.ts';
import { suspectsOf } from '../formats/daf/conflicts/presets/suspects.ts';
import { Reviews, type RecordedReview } from './reviews.ts';
import { allowance, Scan, sectionsFor } from './scan.ts';
import type { ConflictChanges } from './schemas.ts';
import type { Focus } from './table.ts';
import { tableOf } from './tables.ts';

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
  /** With none, `preset-override` is left out. */
  readonly kind?: ConflictKind;
  /** For each of the three lists. */
  readonly limit?: number;
  readonly reviews?: readonly RecordedReview[];
}

/** The findings that appear, vanish and change from one state of a pack to another. */
export function conflictChanges(before: ConfigSet, after: ConfigSet, query: ChangesQuery = {}): ConflictChanges {
  const kinds = query.kind ? [query.kind] : KIND_NAMES.filter((kind) => kind !== 'preset-override');
  return changesOf(differencesOf(before, after, kinds), query);
}

export function changesOf(differences: Differences, query: Omit<ChangesQuery, 'kind'>): ConflictChanges {
  const { appeared, vanished, changed, exact } = differences;
  const reviews = new Reviews(query.reviews);
  const rankOf = ({ kind, certainty }: Finding): number =>
    SEVERITIES.indexOf(KINDS[kind].severity) * CERTAINTIES.length + CERTAINTIES.indexOf(certainty);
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
export function differencesOf(before: ConfigSet, after: ConfigSet, kinds: readonly ConflictKind[]): Differences {
  const appeared: Finding[] = [];
  const vanished: Finding[] = [];
  const changed: Differences['changed'][number][] = [];
  let exact = true;
  if (before.key === after.key) return { appeared, vanished, changed, exact };
  const passesFor = passesBetween(before, after);

  function* suspectsIn(set: ConfigSet, kind: ConflictKind): Generator<Finding> {
    const allowed = allowance(MAX_COMPARE_MS, MAX_COMPARED);
    for (const focus of passesFor(kind)) {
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
    for (const finding of suspectsIn(after, kind)) {
      const earlier = tableOf(before, kind).find(idOf(finding));
      const sameCertainty = earlier?.certainty === finding.certainty;
      if (!earlier) appeared.push(finding);
      else if (!sameCertainty || fingerprintOf(earlier) !== fingerprintOf(finding))
        changed.push({ finding, sameCertainty });
    }
    for (const finding of suspectsIn(before, kind))
      if (!tableOf(after, kind).find(idOf(finding))) vanished.push(finding);
  }
  return { appeared, vanished, changed, exact };
}

/** Of the kinds that can run to millions, only candidates that the change can reach, those of changed files first. */
function passesBetween(before: ConfigSet, after: ConfigSet): (kind: ConflictKind) => Focus[] {
  const { changed, affected } = suspectsOf(before, after);
  const among = (paths: ReadonlySet<string>): ((file: InvolvedFile) => boolean) => {
    const files = new Set([...paths].flatMap((path) => [before.tree.get(path), after.tree.get(path)]));
    return (file) => (files as ReadonlySet<unknown>).has(file);
  };
  const isChanged = among(changed);
  const direct: Focus = { some: isChanged };
  const indirect: Focus = { first: affected && among(affected), all: (parties) => !parties.some(isChanged) };
  const isRewritten = among(rewrittenUsers(before, after));
  return (kind) => {
    if (kind === 'graph-leak') return [{ some: isRewritten }];
    return kind === 'preset-tie' || kind === 'preset-override' ? [direct, indirect] : [{}];
  };
}

/** The variable files that came, went or changed, or whose part in the pack did. */
function rewrittenUsers(before: ConfigSet, after: ConfigSet): Set<string> {
  const [older, newer] = [before, after].map((set) => {
    const states = graphUsersOf(set).map(({ file, runs, uses }): [string, string] => [
      foldPath(file.path),
      JSON.stringify([file.mod, file.sha256, runs, [...uses.values()].flat().map(({ span }) => span.start)]),
    ]);
    return new Map(states);
  });
  return new Set([...older!.keys(), ...newer!.keys()].filter((path) => older!.get(path) !== newer!.get(path)));
}
