import type { ConfigSet } from '../../core/config-set.ts';
import type { Finding, InvolvedFile } from '../../core/conflicts/finding.ts';
import type { Fix } from '../../core/conflicts/kind.ts';
import { listOf } from '../../core/diagnostics/wording.ts';
import { storedFile } from '../../core/files/mod-file.ts';
import { differencesOf, MAX_COMPARE_MS } from '../changes.ts';
import { findingById, idOf, pathKeyOf } from '../identity.ts';
import { tableOf } from '../kinds.ts';
import { allowance, Scan, sectionsFor } from '../scan.ts';
import { plansFor, type Plan } from './plans.ts';
import { verdictOn, type Referee, type Verdict } from './referee.ts';

/** Past this, a fix that works is taken without trying the other ways. */
export const MAX_TRIAL_MS = 20_000;

interface Trial extends Pick<Fix, 'fixed' | 'files'> {
  readonly plan: Plan;
  readonly verdict: Verdict;
  /** No third entrant ties with the winner where the parties meet. */
  readonly settles: boolean;
  /** Ties and dead entrants that it brings about, and ties that it leaves the winner in. */
  readonly harm: number;
}

/** Each way is tried on the whole pack, and the least harmful kept of those that settle it, if any does. */
export function fixPriorities(
  refereeOf: (set: ConfigSet) => Referee,
  set: ConfigSet,
  finding: Finding,
  winner: InvolvedFile,
): Fix | undefined {
  const referee = refereeOf(set);
  const { dead, tie } = referee.kinds;
  const keys = [winner, ...finding.parties.filter((party) => party !== winner)].map(pathKeyOf);

  const tryPlan = (plan: Plan): Trial | undefined => {
    const moved = Array.from(plan, ([entrant, to]) => ({
      mod: entrant.file.mod,
      ...referee.withPriority(entrant, to),
    }));
    // Each file keeps its mod's name, so that the effects speak of the mods that the curator knows.
    const overrides = moved.map(({ mod, path, bytes }) => ({ mod, files: [storedFile(path, bytes)] }));
    const fixed = set.changedTo([...set.tree.layers, ...overrides], set.loadOrder);
    const parties = keys.map((key) => refereeOf(fixed).competition.withKey(key));
    if (findingById(fixed, idOf(finding)) || !parties.every((party) => party !== undefined)) return undefined;
    const verdict = verdictOn(refereeOf(fixed), parties);
    if (!verdict || verdict.certainty === 'undecided') return undefined;

    const ties = new Scan(sectionsFor({ kind: tie }), (kind) => tableOf(fixed, kind), {
      some: (party) => party === parties[0]!.file,
    });
    const left = [...ties.findings(allowance(MAX_COMPARE_MS))];
    const { competition } = refereeOf(fixed);
    const settles = left.every((found) => {
      const tied = found.parties.map((file) => competition.withKey(pathKeyOf(file))!);
      return competition.overlapsOf([...parties, ...tied]).next().done;
    });
    const harm = differencesOf(set, fixed, [dead, tie]).appeared.length + left.length;
    return { plan, fixed, files: moved.map(({ path, bytes }) => ({ path, bytes })), verdict, settles, harm };
  };

  const [first, second] = keys.map((key) => referee.competition.withKey(key));
  const until = performance.now() + MAX_TRIAL_MS;
  let best: Trial | undefined;
  for (const plan of plansFor(referee, first!, second)) {
    const trial = tryPlan(plan);
    if (trial && (!best || (trial.settles === best.settles ? trial.harm < best.harm : trial.settles))) best = trial;
    if (best && (best.harm === 0 || performance.now() > until)) break;
  }
  if (!best) return undefined;

  const { plan, fixed, files, verdict } = best;
  const moves = Array.from(plan, ([entrant, to]) => `${referee.nameOf(entrant)} from ${entrant.priority} to ${to}`);
  return {
    fixed,
    message: `Install it last. It changes the priority of ${listOf(moves)}, and nothing else.`,
    edits: Array.from(plan, ([{ file, priority }, to]) => ({ file, from: priority, to })),
    files,
    witness: refereeOf(fixed).proofOf(verdict).witness,
  };
}
