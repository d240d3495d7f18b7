import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Evaluator } from '../../../src/config-set/evaluate.ts';
import { REPEATS_BEFORE_COMPILING } from '../../../src/daf/snapshot/shapes.ts';
import { fatesOf } from '../../../src/daf/variables/fates.ts';
import { OPERAND_COUNTS } from '../../../src/daf/variables/operations.ts';
import { shortestFloat32 } from '../../../src/json/float32.ts';
import { load, resultOf, run, sourceOf } from './support.ts';

const NUMBERS = [0, 1, -2.5, 1e-8, 3e38];
const evaluatorOf = (file: object, duration?: string) => new Evaluator(sourceOf(file), { variables: 'M/f', duration });

it.each(Object.entries(OPERAND_COUNTS))('compiles %s to what folding it gives, and keeps unknowns', (name, count) => {
  const post = (operand: unknown) => ({ [name]: [true, operand, [operand, 2]][count] });
  for (const [value, operand] of NUMBERS.flatMap((a) => NUMBERS.map((b) => [a, b]))) {
    const [fate] = fatesOf(load({ out: { value, post: post(operand) } }).definitions).withTarget;
    const expected = typeof fate === 'number' ? shortestFloat32(fate) + 0 : fate!.code;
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

const FILE = {
  random: { value: [77] },
  global: { value: 'A', conditions: ['PerkA', 'PerkB'], else: 'B' },
  stamina: { value: [640, 26], post: { add: 'random' } },
  count: { value: ['count', 1], post: { add: 'global' }, type: 1 },
  theirs: { value: ['theirs', 2], target: true, post: { add: 'stamina' }, type: 2 },
  ms: { value: 'stamina', post: { add: 'count' } },
};

const usual = () => ({
  globals: [
    { form: 'A', value: 1 },
    { form: 'B', value: 2 },
  ],
  actor: {
    graph: [{ name: 'count', type: 1, value: 4.5 }],
    perks: [
      { form: 'PerkA', passes: false },
      { form: 'PerkB', passes: true },
    ],
    functions: [
      { function: 77, value: 8 },
      { function: 640, args: [26], value: 16 },
    ],
  },
  target: { graph: [{ name: 'theirs', type: 2, value: 32 }] },
});

type Change = (snapshot: ReturnType<typeof usual>) => unknown;
const CHANGES: Change[] = [
  ({ globals }) => Object.assign(globals[0]!, { form: 'C' }),
  ({ globals }) => globals.shift(),
  ({ actor }) => Object.assign(actor.perks[1]!, { form: 'Other' }),
  ({ actor }) => Object.assign(actor.graph[0]!, { name: 'other' }),
  ({ actor }) => Object.assign(actor.graph[0]!, { type: 2 }),
  ({ actor }) => Object.assign(actor.graph[0]!, { value: undefined }),
  ({ actor }) => Object.assign(actor.functions[0]!, { function: 80 }),
  ({ actor }) => Object.assign(actor.functions[0]!, { args: [1] }),
  ({ actor }) => Object.assign(actor.functions[0]!, { value: undefined, values: [1, 2] }),
  ({ actor }) => Object.assign(actor.functions[1]!, { args: [24] }),
  ({ actor }) => Object.assign(actor.functions[1]!, { args: undefined }),
  ({ target }) => Object.assign(target.graph[0]!, { type: 0 }),
];

it('notices any change to a snapshot that has come many times', () => {
  const evaluator = evaluatorOf(FILE, 'ms');
  const changes: Change[] = [
    ...CHANGES,
    (snapshot) => Object.assign(snapshot, { target: null }),
    (snapshot) => Object.assign(snapshot, { actor: undefined }),
  ];
  const answerAfter = (change: Change) => {
    const snapshot = usual();
    change(snapshot);
    return evaluator.evaluate(snapshot);
  };
  const first = changes.map(answerAfter);
  for (let n = 0; n <= REPEATS_BEFORE_COMPILING; n++) evaluator.evaluate(usual());
  changes.forEach((change, at) => {
    const unchanged = evaluator.evaluate(usual());
    expect(unchanged).toMatchObject({ durationMs: 29, writes: [{ value: 5 }, { value: 56 }] });
    expect(first[at]).not.toEqual(unchanged);
    expect(answerAfter(change)).toEqual(first[at]);
  });
});

it('answers alike with and without a trace', () => {
  const evaluator = evaluatorOf(FILE, 'ms');
  fc.assert(
    fc.property(fc.subarray(CHANGES), (changes) => {
      const snapshot = usual();
      for (const change of changes) change(snapshot);
      expect(evaluator.evaluate(snapshot, true)).toMatchObject(evaluator.evaluate(snapshot));
    }),
  );
});
