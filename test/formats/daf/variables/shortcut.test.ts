import fc from 'fast-check';
import { expect, it } from 'vitest';
import type { Snapshot } from '../../../../src/core/snapshot/schemas.ts';
import { Evaluator, namedVariableFile, variableFileOf, worldOf } from '../../../../src/formats/daf/answers/evaluate.ts';
import { evaluate } from '../../../../src/formats/daf/variables/evaluate.ts';
import { durationName, PLUGIN, snapshot, variableFile } from './arbitraries.ts';
import { sourceOf } from './support.ts';

function bothWays(file: object, withPlugin = false, durationName?: string) {
  const set = sourceOf(file, withPlugin ? PLUGIN : {});
  const loaded = variableFileOf(set, namedVariableFile(set, 'M/f'));
  if (loaded.refused) return undefined;
  const evaluator = new Evaluator(set, { variables: 'M/f', duration: durationName });
  const shortcut = loaded.program!.shortcutOf(evaluator.duration);
  const { layouts } = worldOf(set, {});
  return (given: Snapshot) => ({
    answer: evaluator.evaluate(given),
    stepwise: evaluate(loaded, worldOf(set, given), evaluator.duration),
    tookShortcut: shortcut?.suits(layouts) === true && shortcut.run(given, layouts) !== undefined,
  });
}

it('answers as the routines do, for any file and snapshot', () => {
  const snapshots = fc.sample(snapshot, 300);
  const someSnapshots = fc.array(fc.constantFrom(...snapshots), { minLength: 25, maxLength: 25 });
  const ways = { shortcut: 0, routines: 0 };
  fc.assert(
    fc.property(variableFile, fc.boolean(), durationName, someSnapshots, (file, withPlugin, duration, given) => {
      const run = bothWays(file, withPlugin, duration);
      for (const { answer, stepwise, tookShortcut } of run ? given.map(run) : []) {
        expect(answer).toStrictEqual(stepwise);
        ways[tookShortcut ? 'shortcut' : 'routines']++;
      }
    }),
    { numRuns: 200 },
  );
  expect(Math.min(ways.shortcut, ways.routines)).toBeGreaterThan(500);
});

const FILE = {
  unused: { value: 'NotGiven' },
  out: { value: 'Speed', conditions: ['Quick'], else: 'unused', post: { multiply: 2 }, type: 2 },
};
const speed = (form: string, value: number) => ({ form, value });
const actor = { perks: [{ form: 'Quick', passes: true }] };

it.each<[string, Snapshot]>([
  ['a branch that is not taken lacks a fact', { globals: [speed('Speed', 3)], actor }],
  ['a list names other things too', { globals: [speed('Other', 1), speed('Speed', 3)], actor }],
  ['an entry comes twice', { globals: [speed('Speed', 3), speed('Speed', 1)], actor }],
  ['an earlier entry is spelled another way', { globals: [speed('SPEED', 3), speed('Speed', 1)], actor }],
])('is taken when %s', (_, given) => {
  expect(bothWays(FILE)!(given)).toMatchObject({ answer: { writes: [{ value: 6 }] }, tookShortcut: true });
});

it('is not taken by a file that names one form in two ways, which only a plugin shows', () => {
  const file = { a: { value: 'Speed', type: 2 }, b: { value: '0x800~My.esp', type: 2 } };
  const given = { globals: [speed('Speed', 1), speed('0x800~My.esp', 2)] };
  expect(bothWays(file)!(given)).toMatchObject({
    answer: { writes: [{ value: 1 }, { value: 2 }] },
    tookShortcut: true,
  });
  expect(bothWays(file, true)!(given).answer.writes).toMatchObject([{ value: 1 }, { value: 1 }]);
});
