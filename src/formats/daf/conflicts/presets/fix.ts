import { LRUCache } from 'lru-cache';
import { ConfigSet, perSet } from '../../../../core/config-set.ts';
import { LoadstoneError } from '../../../../core/diagnostics/errors.ts';
import { listOf, quote } from '../../../../core/diagnostics/wording.ts';
import { foldPath, sha256Of, storedFile } from '../../../../core/files/mod-file.ts';
import { changesOf, differencesOf, MAX_COMPARE_MS } from '../../../../analysis/changes.ts';
import { nameOfFile, type Finding, type InvolvedFile } from '../../../../core/conflicts/finding.ts';
import { KIND_NAMES } from '../../../../analysis/kinds.ts';
import { requireFinding } from '../../../../analysis/list.ts';
import { partyOf } from '../../../../analysis/present.ts';
import { modelOf, type PresetRule } from './model.ts';
import { meet, proofOf, type Verdict } from './pairs.ts';
import { plansFor, withPriority, type Plan } from './priority-plans.ts';
import { allowance, Scan, sectionsFor } from '../../../../analysis/scan.ts';
import type { ConflictFix } from '../../../../analysis/schemas.ts';
import { findingById, tableOf } from '../../../../analysis/tables.ts';

/** Past this, a fix that works is taken without trying the other ways. */
export const MAX_TRIAL_MS = 20_000;

export interface FixQuery {
  readonly id: string;
  /** A preset's path, or its mod where that tells the two apart. A dead preset needs none. */
  readonly winner?: string;
}

interface Trial {
  readonly plan: Plan;
  readonly fixed: ConfigSet;
  readonly verdict: Verdict;
  /** Ties and dead presets that it brings about, and ties that it leaves the winner in. */
  readonly harm: number;
}

/** A curator looks at a fix, then downloads it: both must be the same one, and the second need not wait. */
const recentFixesOf = perSet(() => new LRUCache<string, ConflictFix>({ max: 16 }));

/** An override mod that lets the chosen preset win. Each way is tried on the whole pack, and the least harmful kept. */
export function fixConflict(set: ConfigSet, query: FixQuery): ConflictFix {
  const finding = requireFinding(set, query.id);
  const winner = chosenWinner(finding, query.winner);
  const key = `${query.id} ${foldPath(winner.path)}`;
  let fix = recentFixesOf(set).get(key);
  if (!fix) {
    const loser = finding.parties.find((party) => party !== winner);
    fix = { name: `loadstone-fix-${sha256Of(key).slice(0, 8)}`, ...bestFix(set, query.id, winner, loser) };
    recentFixesOf(set).set(key, fix);
  }
  return fix;
}

function bestFix(set: ConfigSet, id: string, winner: InvolvedFile, loser?: InvolvedFile): Omit<ConflictFix, 'name'> {
  const until = performance.now() + MAX_TRIAL_MS;
  let best: Trial | undefined;
  for (const plan of plansFor(modelOf(set), ruleOf(set, winner)!, loser && ruleOf(set, loser))) {
    const trial = tryPlan(set, plan, id, winner, loser);
    if (trial && (!best || trial.harm < best.harm)) best = trial;
    if (best && (best.harm === 0 || performance.now() > until)) break;
  }
  if (!best) throw new LoadstoneError('no-fix', `No change of priorities lets ${nameOfFile(winner)} win.`);

  const { plan, fixed, verdict } = best;
  // That the override mod overwrites the presets that it moves is its whole purpose.
  const differences = differencesOf(
    set,
    fixed,
    KIND_NAMES.filter((kind) => kind !== 'file-overwrite'),
  );
  const changed = differences.changed.filter(({ sameCertainty }) => !sameCertainty);
  const moves = Array.from(plan, ([rule, to]) => `${nameOfFile(rule.preset.file)} from ${rule.priority} to ${to}`);
  return {
    finding: id,
    winner: partyOf(winner),
    message: `Install it last. It changes the priority of ${listOf(moves)}, and nothing else.`,
    edits: Array.from(plan, ([rule, to]) => ({ ...partyOf(rule.preset.file), from: rule.priority, to })),
    files: Array.from(plan.keys(), ({ preset: { file } }) => ({
      path: file.path,
      base64: Buffer.from(fixed.tree.get(file.path)!.bytes!).toString('base64'),
    })),
    witness: proofOf(fixed, verdict).witness,
    effects: changesOf({ ...differences, changed }, {}),
  };
}

function chosenWinner(finding: Finding, choice: string | undefined): InvolvedFile {
  const { winners = [], message } = finding.describe();
  if (winners.length === 0) {
    throw new LoadstoneError('no-fix', `A change of priorities cannot settle this finding. ${message}`);
  }
  const path = choice === undefined ? undefined : foldPath(choice.replaceAll('\\', '/'));
  const chosen = winners.filter((file) => path === undefined || foldPath(file.path) === path || file.mod === choice);
  if (chosen.length === 1) return chosen[0]!;
  const problem =
    choice === undefined ? 'Choose who should win' : `${quote(choice)} does not pick a preset that can win`;
  const paths = listOf(
    winners.map(({ path }) => JSON.stringify(path)),
    'or',
  );
  throw new LoadstoneError('invalid-request', `${problem}: give ${paths} as the winner.`);
}

function ruleOf(set: ConfigSet, { path }: InvolvedFile): PresetRule | undefined {
  const file = set.tree.get(path);
  return modelOf(set).rules.find(({ preset }) => preset.file === file);
}

function tryPlan(
  set: ConfigSet,
  plan: Plan,
  id: string,
  winner: InvolvedFile,
  loser?: InvolvedFile,
): Trial | undefined {
  // Each file keeps its mod's name, so that the effects speak of the mods that the curator knows.
  const overrides = Array.from(plan, ([rule, priority]) => ({
    mod: rule.preset.file.mod,
    files: [storedFile(rule.preset.file.path, withPriority(rule, priority))],
  }));
  const fixed = new ConfigSet([...set.tree.layers, ...overrides], set.loadOrder);
  const parties = (loser ? [winner, loser] : [winner]).map((party) => ruleOf(fixed, party));
  if (findingById(fixed, id) || !parties.every((party) => party !== undefined)) return undefined;
  const verdict = meet(modelOf(fixed), parties);
  if (!verdict || verdict.certainty === 'undecided') return undefined;

  const { file } = parties[0]!.preset;
  const ties = new Scan(sectionsFor({ kind: 'preset-tie' }), (kind) => tableOf(fixed, kind), {
    some: (party) => party === file,
  });
  const { appeared } = differencesOf(set, fixed, ['preset-dead', 'preset-tie']);
  return { plan, fixed, verdict, harm: appeared.length + [...ties.findings(allowance(MAX_COMPARE_MS))].length };
}
