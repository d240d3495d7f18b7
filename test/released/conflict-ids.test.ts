// Reviews are stored under these ids and fingerprints. If one differs, mend the code and never the value.
// A fingerprint covers the bytes of its files, so the inputs must stay as they are too.
import { expect, it } from 'vitest';
import { ConfigSet } from '../../src/core/config-set.ts';
import { findingsOf } from '../analysis/packs.ts';
import { additive, base, FEMALE, HUMAN, HURT, races, RIFLE } from '../formats/subgraphs/races.ts';
import { DAF, filesOf, packOf } from '../support/files.ts';
import { buildPlugin } from '../support/plugin-builder.ts';
import { readRecord } from './support/record.ts';

const preset = (mod: string, keys = {}) => ({
  [`${DAF}/animData/${mod}/p.json`]: { events: [5], animations: [mod], ...keys },
});
const presets = (one: object, two: object) => packOf({ one: preset('One', one), two: preset('Two', two) });
const using = (mod: string, variables: object) => ({
  ...preset(mod, { events: mod, variables: ['v'] }),
  [`${DAF}/varData/${mod}/v.json`]: variables,
});
const graphUsers = (variables: object) =>
  packOf({ one: using('One', { fSpeed: { value: 1, type: 2 } }), two: using('Two', variables) });
const racePlugins = (one: Buffer, two: Buffer) =>
  packOf({ base: { 'Base.esm': base([]) }, one: { 'One.esp': one }, two: { 'Two.esp': two } });
const override = (keyword: string) => races({ id: HUMAN, editorId: 'Human', entries: [{ actor: [keyword] }] });
const patch = {
  mod: 'patch',
  version: '1',
  requires: [{ mod: 'base', version: '1' }],
  files: filesOf(preset('Patch')),
};
const weapon = buildPlugin([{ type: 'WEAP', id: 0x800, keywords: ['0x800~Master.esm'] }]);

const PACKS = {
  'broken-preset': () => packOf({ one: { [`${DAF}/animData/One/p.json`]: '{' } }),
  'missing-plugin': () => packOf({ one: { 'One.esp': weapon } }, ['One.esp']),
  'broken-plugin': () => packOf({ one: { 'One.esp': weapon.subarray(0, -5) } }, ['One.esp']),
  'missing-requirement': () => new ConfigSet([patch]),
  'graph-type-mismatch': () => graphUsers({ fSpeed: { value: 1, type: 1 } }),
  'race-override': () => racePlugins(override(FEMALE), override(HURT)),
  'preset-dead': () => presets({ priority: 1 }, { priority: 2 }),
  'preset-tie': () => presets({ priority: 1 }, { priority: 1 }),
  'subgraph-tie': () =>
    racePlugins(additive({ actor: [FEMALE], paths: ['Lady'] }), additive({ actor: [HURT], paths: ['Hurt'] })),
  'requirement-mismatch': () => new ConfigSet([{ mod: 'base', version: '2', files: filesOf(preset('Base')) }, patch]),
  'file-overwrite': () => packOf({ one: preset('Same'), two: preset('Same', { priority: 1 }) }),
  'graph-leak': () => graphUsers({ out: { value: ['fSpeed', 2], type: 2 } }),
  'preset-override': () => presets({ priority: 1 }, { priority: 2, events: [5, 6] }),
  'subgraph-override': () =>
    racePlugins(additive({ actor: [FEMALE], paths: ['Lady'] }), additive({ actor: [FEMALE], target: [RIFLE] })),
};

const PINS = [
  ['broken-preset-92834ce2447d70c207b32ecf', 'v1:6e0c7169f5c23b7148cd6136d3f10734'],
  ['missing-plugin-c2e8c0dcf7ed8113045ee13d', 'v1:edb476b1f54d36e4628affdc6f3e3684'],
  ['broken-plugin-ed493eb639422a2cad50404a', 'v1:a9c41851d9159b376af4e3f4e3d244b2'],
  ['missing-requirement-a160be888aba324e83b36117', 'v1:139e78e61a3a00927347b920e85aec40'],
  ['graph-type-mismatch-8a233644f94bf271a0b5e510', 'v1:393ba4a38861294607e458f4c9872869'],
  ['race-override-e8a0c54d0a8fba7c100ae194', 'v1:5c21290c983aaf5e907b642487336def'],
  ['preset-dead-9ab3e3bd67f732828b6106ed', 'v1:d747b40ee4fc3b733ac97d52d9bccace'],
  ['preset-tie-d31ccc54e825e35a0e07c2e2', 'v1:7b742e4e119563c8da648f79e38bb7fc'],
  ['subgraph-tie-a1540d72ce4c7d1c3cfe5a43', 'v1:4de153e3e5a2b8eee0b813029226c555'],
  ['requirement-mismatch-8954a6562983e559a43ec6ad', 'v1:e4ae64fc00abd4cba0e200b8f0db9b51'],
  ['file-overwrite-b0346423630708f0bdb814fe', 'v1:0e4915f5d7b12659335369b0a8416e1d'],
  ['graph-leak-234ad9644dcf295c664043c3', 'v1:bfd110ea14326e958880850d6461076c'],
  ['preset-override-d31ccc54e825e35a0e07c2e2', 'v1:5a8101f39b23b242926b2f0efb7bc0fe'],
  ['subgraph-override-25aec7fc7e3db288e7e524ff', 'v1:5d95ca3473c5bd77e4f85468bc18be60'],
];

it.each(PINS)('keeps %s', (id, fingerprint) => {
  const kind = id.replace(/-\w+$/, '');
  const found = findingsOf(PACKS[kind](), kind).map((finding) => [finding.id, finding.fingerprint]);
  expect(found).toContainEqual([id, fingerprint]);
});

it('pins every released kind', () => {
  const released = readRecord('openapi.json').components.schemas.ConflictKind.enum;
  expect(released.length).toBeGreaterThanOrEqual(14);
  expect(PINS.map(([id]) => id.replace(/-\w+$/, ''))).toEqual(expect.arrayContaining(released));
});
