import { deepStrictEqual, strictEqual } from 'node:assert';
import { ConfigSet } from '../src/core/config-set.ts';
import { storedFile } from '../src/core/files/mod-file.ts';
import type { Snapshot } from '../src/core/snapshot/schemas.ts';
import { Evaluator } from '../src/formats/daf/answers/evaluate.ts';
import { cel, jsonLogic, type Answer, type Calculation } from './evaluator/baselines.ts';
import { crowded, DURATION, FILES, snapshotsOf, VARIABLES } from './evaluator/workload.ts';
import { median, medianRatio, samplesOf, type Benchmark, type Row } from './harness.ts';

const SNAPSHOTS = 1000;
const REPEATS = 20;
const ROUNDS = 31;

const benchmark: Benchmark = async () => {
  const files = FILES.map(({ path, content }) => storedFile(path, Buffer.from(content)));
  const evaluator = new Evaluator(new ConfigSet([{ mod: null, files }]), { variables: VARIABLES, duration: DURATION });
  const snapshots = snapshotsOf(SNAPSHOTS);
  const loadstone: Calculation = (snapshot) => evaluator.evaluate(snapshot);
  const expected = snapshots.map(loadstone).map(({ status, durationMs, writes }) => ({ status, durationMs, writes }));
  const expectedSum = expected.reduce((sum, answer) => sum + checksumOf(answer), 0);

  /** Nanoseconds of processor time for one evaluation. */
  const measure = (calculate: Calculation, given: readonly Snapshot[]) => {
    given.forEach((snapshot, at) => {
      const { status, durationMs, writes } = calculate(snapshot);
      deepStrictEqual({ status, durationMs, writes }, expected[at]);
    });
    return (): number => {
      const start = process.cpuUsage();
      for (let repeat = 0; repeat < REPEATS; repeat++) {
        let sum = 0;
        for (const snapshot of given) sum += checksumOf(calculate(snapshot));
        strictEqual(sum, expectedSum);
      }
      const { user, system } = process.cpuUsage(start);
      return ((user + system) * 1000) / (REPEATS * SNAPSHOTS);
    };
  };

  const [logic, expressions] = [jsonLogic(), cel(snapshots[0]!)];
  const workloads = { 'just the facts that it reads': snapshots, 'other entries in each list': snapshots.map(crowded) };
  const rows: Row[] = [];
  for (const [name, given] of Object.entries(workloads)) {
    const ns = await samplesOf(
      { loadstone: measure(loadstone, given), jsonLogic: measure(logic, given), cel: measure(expressions, given) },
      ROUNDS,
    );
    const [ours, ofLogic, ofCel] = [ns.loadstone, ns.jsonLogic, ns.cel].map((samples) => median(samples).toFixed(0));
    rows.push({
      name: `The evaluator with ${name}, beside the faster of json-logic-engine (compiled) and cel-js`,
      ratio: Math.min(medianRatio(ns.jsonLogic, ns.loadstone), medianRatio(ns.cel, ns.loadstone)),
      target: { atLeast: 1 },
      detail: `${ours} ns an evaluation; json-logic-engine ${ofLogic} ns; cel-js ${ofCel} ns`,
    });
  }
  return rows;
};

function checksumOf({ durationMs, writes }: Answer): number {
  return writes.reduce((sum, { value }) => sum + value, durationMs!);
}

export default benchmark;
