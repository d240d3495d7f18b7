import { differencesOf, MAX_COMPARE_MS } from '../../../../analysis/changes.ts';
import { findingById, idOf } from '../../../../analysis/identity.ts';
import { tableOf } from '../../../../analysis/kinds.ts';
import { allowance, Scan, sectionsFor } from '../../../../analysis/scan.ts';
import { ConfigSet } from '../../../../core/config-set.ts';
import { nameOfFile } from '../../../../core/conflicts/file-name.ts';
import type { Finding, InvolvedFile } from '../../../../core/conflicts/finding.ts';
import type { Fix } from '../../../../core/conflicts/kind.ts';
import { listOf } from '../../../../core/diagnostics/wording.ts';
import { storedFile } from '../../../../core/files/mod-file.ts';
import { modelOf, type PresetRule } from './model.ts';
import { meet, proofOf, type Verdict } from './pairs.ts';
import { plansFor, withPriority, type Plan } from './priority-plans.ts';

/** Past this, a fix that works is taken without trying the other ways. */
export const MAX_TRIAL_MS = 20_000;

interface Trial {
  readonly plan: Plan;
  readonly fixed: ConfigSet;
  readonly verdict: Verdict;
  /** Ties and dead presets that it brings about, and ties that it leaves the winner in. */
  readonly harm: number;
}

/** Each way is tried on the whole pack, and the least harmful kept. */
export function fixPriorities(set: ConfigSet, finding: Finding, winner: InvolvedFile): Fix | undefined {
  const loser = finding.parties.find((party) => party !== winner);
  const until = performance.now() + MAX_TRIAL_MS;
  let best: Trial | undefined;
  for (const plan of plansFor(modelOf(set), ruleOf(set, winner)!, loser && ruleOf(set, loser))) {
    const trial = tryPlan(set, plan, idOf(finding), winner, loser);
    if (trial && (!best || trial.harm < best.harm)) best = trial;
    if (best && (best.harm === 0 || performance.now() > until)) break;
  }
  if (!best) return undefined;

  const { plan, fixed, verdict } = best;
  const edits = Array.from(plan, ([rule, to]) => ({ file: rule.preset.file, from: rule.priority, to }));
  const moves = edits.map(({ file, from, to }) => `${nameOfFile(file)} from ${from} to ${to}`);
  return {
    fixed,
    message: `Install it last. It changes the priority of ${listOf(moves)}, and nothing else.`,
    edits,
    files: edits.map(({ file: { path } }) => ({ path, bytes: fixed.tree.get(path)!.bytes! })),
    witness: proofOf(fixed, verdict).witness,
  };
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
