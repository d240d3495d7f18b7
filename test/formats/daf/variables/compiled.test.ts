import { expect, it } from 'vitest';
import { shortestFloat32 } from '../../../../src/core/json/float32.ts';
import { Evaluator } from '../../../../src/formats/daf/answers/evaluate.ts';
import { foldingOf } from '../../../../src/formats/daf/variables/folding.ts';
import { OPERAND_COUNTS } from '../../../../src/formats/daf/variables/operations.ts';
import { load, resultOf, run, sourceOf } from './support.ts';

const NUMBERS = [0, 1, -2.5, 1e-8, 3e38];

it.each(Object.entries(OPERAND_COUNTS))('compiles %s to what folding it gives, and keeps unknowns', (name, count) => {
  const post = (operand: unknown) => ({ [name]: [true, operand, [operand, 2]][count] });
  for (const [value, operand] of NUMBERS.flatMap((a) => NUMBERS.map((b) => [a, b]))) {
    const [result] = foldingOf(load({ out: { value, post: post(operand) } }).definitions).withTarget;
    const expected = typeof result === 'number' ? shortestFloat32(result) + 0 : result!.code;
    expect(resultOf({ value, post: post(operand) })).toBe(expected);

    const file = { operand: { value: [24] }, out: { value, post: post('operand'), type: 2 } };
    const { writes, failure } = run(file, { actor: { scale: operand } });
    expect(writes[0]?.value ?? failure!.code).toBe(expected);

    // A condition that is not known enters neither branch, so it must ask for nothing more.
    const branching = { conditions: ['test'], value: 'A', else: 'B', type: 2 };
    const unknownValue = { test: { value: [24], post: post(operand) }, branching };
    const unknownOperand = { operand: { value: [24] }, test: { value, post: post('operand') }, branching };
    for (const unknown of count > 0 ? [unknownValue, unknownOperand] : [unknownValue])
      expect(run(unknown).missing.map(({ pointer }) => pointer)).toEqual(['/actor/scale']);
  }
});

it('gives each of many durations of one file', () => {
  const file = Object.fromEntries([1, 2, 3, 4, 5, 6, 7].map((n) => [`d${n}`, { value: [24], post: { multiply: n } }]));
  const source = sourceOf(file);
  const asked = [1, 2, 3, 4, 5, 6, 7, 1, 7];
  const durationOf = (n: number) =>
    new Evaluator(source, { variables: 'M/f', duration: `d${n}` }).evaluate({ actor: { scale: 10 } }).durationMs;
  expect(asked.map(durationOf)).toEqual(asked.map((n) => n * 10));
});
