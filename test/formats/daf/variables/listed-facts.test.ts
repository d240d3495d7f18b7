import { expect, it } from 'vitest';
import type { Snapshot } from '../../../../src/core/snapshot/schemas.ts';
import { evaluateVariables } from '../../../../src/formats/daf/answers/evaluate.ts';
import { PLUGIN } from './arbitraries.ts';
import { sourceOf } from './support.ts';

const writesOf = (file: object, snapshot: Snapshot, files = {}) =>
  evaluateVariables(sourceOf(file, files), { variables: 'M/f', snapshot }).writes.map(({ value }) => value);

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
])('takes the first entry that fits when %s', (_, given) => expect(writesOf(FILE, given)).toEqual([6]));

it('takes two spellings for one form only where a plugin shows it', () => {
  const file = { a: { value: 'Speed', type: 2 }, b: { value: '0x800~My.esp', type: 2 } };
  const given = { globals: [speed('Speed', 1), speed('0x800~My.esp', 2)] };
  expect(writesOf(file, given)).toEqual([1, 2]);
  expect(writesOf(file, given, PLUGIN)).toEqual([1, 1]);
});
