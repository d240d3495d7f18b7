import fc from 'fast-check';
import { expect, it } from 'vitest';
import { evaluateBatch, evaluateVariables } from '../../src/formats/daf/variables/questions.ts';
import { Evaluator } from '../../src/formats/daf/answers/evaluate.ts';
import { listSerializerOf, serializerOf } from '../../src/routes/serializer.ts';
import { durationName, PLUGIN, snapshot, variableFile } from '../formats/daf/variables/arbitraries.ts';
import { load, sourceOf } from '../formats/daf/variables/support.ts';

const [one, batch] = [serializerOf(evaluateVariables.output), listSerializerOf(evaluateBatch.output, 'results')];

it('writes any evaluation as JSON.stringify does', () => {
  const snapshots = fc.sample(snapshot, 10);
  const text = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('"\\\n\0', '\ud800', 'é'.repeat(6000)));
  const statuses = new Set<string>();
  fc.assert(
    fc.property(variableFile, durationName, fc.boolean(), text, (file, duration, trace, version) => {
      fc.pre(!load(file, PLUGIN).refused);
      const evaluator = new Evaluator(sourceOf(file, PLUGIN), { variables: 'M/f', duration });
      const results = snapshots.map((given) => evaluator.evaluate(given, trace));
      const resolved = { mod: 'my', version, digest: 'v1:0', rulesVersion: 1 };
      for (const result of results) {
        expect(one({ ...result, resolved })).toBe(JSON.stringify({ ...result, resolved }));
        statuses.add(result.status);
      }
      for (const some of [[], results, Array(5).fill(results).flat()]) {
        const answer = { results: some, resolved };
        expect(batch(answer).toString()).toBe(JSON.stringify(answer));
      }
    }),
    { numRuns: 60 },
  );
  expect(statuses.size).toBe(3);
});
