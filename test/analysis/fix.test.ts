import { expect, it } from 'vitest';
import { fixConflict } from '../../src/analysis/fix.ts';
import { packOf } from '../support/files.ts';
import { brief, findingsOf, preset, presetPack, presetPath } from './packs.ts';

function fixOf(set, kind, winner?) {
  const [{ id }] = findingsOf(set, kind);
  return fixConflict(set, { id, winner });
}
const editsOf = ({ edits }) => edits.map(({ mod, from, to }) => `${mod}: ${from} to ${to}`);
const forms = (priority, ...forms) => ({ priority, forms });

it('lets the chosen preset win a tie, and says what else changes', () => {
  const fix = fixOf(presetPack({ a: forms(5, 'Axe'), b: forms(5, 'Axe', 'Bow') }), 'preset-tie', 'b');
  expect(fix.message).toBe('Install it last. It changes the priority of "b/p.json" (b) from 5 to 4, and nothing else.');
  expect(fix.effects.vanished.map(brief)).toEqual(['preset-tie: a b']);
  expect(fix.effects.appeared.map(brief)).toEqual(['preset-dead: a', 'preset-override: b a']);
});

it('weakens the loser where raising the winner would make a new tie', () => {
  const set = presetPack({ a: forms(5, 'Axe', 'Bow'), b: forms(5, 'Axe', 'Cup'), above: forms(4, 'Bow') });
  expect(editsOf(fixOf(set, 'preset-tie', presetPath('A').replaceAll('/', '\\')))).toEqual(['b: 5 to 6']);
});

it('makes room where both neighbouring priorities are taken', () => {
  const pair = { a: forms(5, 'Axe', 'Bow'), b: forms(5, 'Axe', 'Cup') };
  const set = presetPack({ ...pair, above: forms(4, 'Bow'), below: forms(6, 'Cup', 'Pot'), apart: forms(4, 'Gem') });
  expect(editsOf(fixOf(set, 'preset-tie', 'a'))).toEqual(['a: 5 to 4', 'above: 4 to 3']);
});

it('does not leave the winner tied with a third preset where the two met', () => {
  const twin = { priority: 1, events: [5, 10] };
  const set = presetPack({
    above: { priority: 0, events: [10] },
    a: { priority: 1, events: [5, 27] },
    b: twin,
    c: twin,
  });
  expect(editsOf(fixOf(set, 'preset-tie', 'b'))).toEqual(['b: 1 to 0', 'above: 0 to -1']);
});

it('stays within 32 bits', () => {
  const set = presetPack({ a: forms(-(2 ** 31), 'Axe'), b: forms(-(2 ** 31), 'Axe', 'Bow') });
  expect(editsOf(fixOf(set, 'preset-tie', 'a'))).toEqual(['b: -2147483648 to -2147483647']);
});

it('revives a dead preset', () => {
  const set = presetPack({
    dead: forms(9, 'Axe'),
    a: { priority: 3, keywords: ['K'] },
    b: { priority: 6, keywords: ['!K'] },
  });
  expect(editsOf(fixOf(set, 'preset-dead'))).toEqual(['dead: 9 to 2']);
});

const body = (priority) => `{\r\n\t${priority}"animations": ["Épée"],\r\n\t"events": [5]\r\n}`;
const late = (priority) => `{"animations": ["Épée"], "priority": ${priority}, "events": [5], "priority": 7}`;
it.each([
  ['no priority, with CRLF', 'utf8', body(''), body('"priority": -1,\r\n\t')],
  ['a byte-order mark and a repeated key', 'utf8', `\ufeff${late(0)}`, `\ufeff${late(-1)}`],
  ['Windows-1252', 'latin1', late(0), late(-1)],
  ['a priority that the game ignores', 'utf8', late('"high"'), late(-1)],
])('changes nothing but the priority of a file with %s', (_, encoding, before, after) => {
  const set = packOf({ a: { [presetPath('a')]: preset() }, b: { [presetPath('b')]: Buffer.from(before, encoding) } });
  expect(fixOf(set, 'preset-tie', 'b').files).toEqual([
    { path: presetPath('b'), base64: Buffer.from(after, encoding).toString('base64') },
  ]);
});

it('refuses what priorities cannot settle, and a winner that is no party', () => {
  const refusal = (code) => expect.objectContaining({ code });
  expect(() => fixOf(presetPack({ a: { form_types: ['REFR'] } }), 'preset-dead')).toThrow(refusal('no-fix'));
  const unbeatable = presetPack({ a: { priority: -(2 ** 31) }, b: {} });
  expect(() => fixOf(unbeatable, 'preset-dead')).toThrow(refusal('no-fix'));
  const tie = presetPack({ a: {}, b: {} });
  expect(() => fixOf(tie, 'preset-tie', 'c')).toThrow(refusal('invalid-request'));
  expect(() => fixOf(tie, 'preset-tie')).toThrow(
    `Choose who should win: give "${presetPath('a')}" or "${presetPath('b')}" as the winner.`,
  );
});
