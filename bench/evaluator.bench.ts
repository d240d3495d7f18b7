import { deepStrictEqual, strictEqual } from 'node:assert';
import { ConfigSet } from '../src/core/config-set.ts';
import { storedFile } from '../src/core/files/mod-file.ts';
import { Evaluator } from '../src/formats/daf/answers/evaluate.ts';
import { cel, jsonLogic, type Answer, type Calculation } from './evaluator/baselines.ts';
import { crowded, drawing, DURATION, FILES, snapshotsOf, VARIABLES } from './evaluator/workload.ts';
import { median, medianRatio, medians, samplesOf, type Benchmark } from './harness.ts';

const SNAPSHOTS = 1000;
const REPEATS = 50;
const ROUNDS = 51;

const benchmark: Benchmark = async () => {
  const files = FILES.map(({ path, content }) => storedFile(path, Buffer.from(content)));
  const evaluator = new Evaluator(new ConfigSet([{ mod: null, files }]), { variables: VARIABLES, duration: DURATION });
  const snapshots = snapshotsOf(SNAPSHOTS);
  const loadstone: Calculation = (snapshot) => evaluator.evaluate(snapshot);
  const expected = snapshots.map(loadstone).map(({ status, durationMs, writes }) => ({ status, durationMs, writes }));
  const expectedSum = expected.reduce((sum, answer) => sum + checksumOf(answer), 0);

  /** Nanoseconds of processor time for one evaluation. */
  const measure = (calculate: Calculation, given = snapshots) => {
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

  const ns = await samplesOf(
    { loadstone: measure(loadstone), jsonLogic: measure(jsonLogic()), cel: measure(cel(snapshots[0]!)) },
    ROUNDS,
  );
  // Last, since other shapes of snapshot change how V8 compiles the code.
  const harder = await medians({
    crowded: measure(loadstone, snapshots.map(crowded)),
    drawing: measure(loadstone, snapshots.map(drawing)),
  });
  return [
    {
      name: 'The evaluator, beside the faster of json-logic-engine (compiled) and cel-js',
      ratio: Math.min(medianRatio(ns.jsonLogic, ns.loadstone), medianRatio(ns.cel, ns.loadstone)),
      target: { atLeast: 1.5 },
      detail:
        `${median(ns.loadstone).toFixed(0)} ns an evaluation; json-logic-engine ${median(ns.jsonLogic).toFixed(0)} ns; cel-js ${median(ns.cel).toFixed(0)} ns. ` +
        `With other entries in each list ${harder.crowded.toFixed(0)} ns, and with a value to draw ${harder.drawing.toFixed(0)} ns`,
    },
  ];
};

function checksumOf({ durationMs, writes }: Answer): number {
  return writes.reduce((sum, { value }) => sum + value, durationMs!);
}

export default benchmark;
