// Random packs, changed one step at a time, against the same packs read afresh.
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { conflictChanges } from '../../src/analysis/changes.ts';
import { kindNames } from '../../src/analysis/kinds.ts';
import { validate } from '../../src/core/check/validate.ts';
import { ConfigSet } from '../../src/core/config-set.ts';
import { usesBySubject } from '../../src/core/uses.ts';
import { oarOf } from '../../src/formats/oar/load.ts';
import { resolveAnimation } from '../../src/formats/oar/resolve/resolve.ts';
import { pluginCatalogOf } from '../../src/formats/plugins/source.ts';
import {
  ANIMATIONS,
  compare,
  DAR,
  form,
  is,
  keyword,
  not,
  OAR,
  submodFiles,
  submodPack,
  type,
} from '../formats/oar/conflicts/packs.ts';
import { filesOf } from '../support/files.ts';
import { buildPlugin } from '../support/plugin-builder.ts';
import { findingsOf, preset, presetPath } from './packs.ts';

const NAMES = ['A', 'B', 'C'];
const oneOf = (...values) => fc.constantFrom(...values);
const draw = (State, max) =>
  is('Random', { State, 'Maximum random value': { value: max }, Comparison: '>', 'Numeric value': { value: 1.5 } });

const conditions = fc.array(
  oneOf(
    is('IsSneaking'),
    not(is('IsSneaking')),
    type(1),
    type(2, true),
    type(5),
    is('IsChild'),
    is('IsActorBase', { 'Actor base': form('7') }),
    is('IsForm', { Form: form('806', 'P.esp') }),
    keyword('WeapTypeSword'),
    keyword('Katana'),
    keyword('Elven'),
    is('IsEquipped', { Form: form('800', 'P.esp') }),
    is('IsActorBase', { 'Actor base': form('803', 'P.esp') }),
    compare({ form: form('802', 'P.esp') }, '==', { value: 1 }),
    compare({ graphVariable: 'MyStance', graphVariableType: 'Int' }, '==', { value: 1 }),
    is('IsAboveWater', { Distance: { form: form('802', 'P.esp') } }),
    is('PRESET', { Preset: 'Shared' }),
    is('IsReplacerEnabled', { 'Replacer mod name': 'A', 'Submod name': '' }),
    is('PLAYER', { Conditions: [keyword('Katana')] }),
    ...[1, 2].flatMap((max) => [draw('Local', max), draw('Reference', max)]),
  ),
  { maxLength: 2 },
);
const priority = fc.nat(2);

const submod = fc
  .tuple(oneOf(...NAMES), priority, conditions, conditions, fc.subarray(['a', 'b'], { minLength: 1 }), fc.nat(5))
  .map(([name, priority, conditions, shared, files, twist]) => {
    const path = `data\\${OAR}/${name}/S/a.hkx`.replaceAll('/', '\\');
    const keys = [
      { overrideAnimationsFolder: 'Pool' },
      { replacementAnimDatas: [{ projectName: 'DefaultMale', path, disabled: true }] },
    ][twist];
    return {
      ...submodFiles(name, { priority, conditions, files, ...keys }),
      [`${OAR}/${name}/config.json`]: { name, conditionPresets: [{ name: 'Shared', conditions: shared }] },
    };
  });

const plugin = fc.tuple(
  fc.subarray([0x804, 0x805, '0x1E711~Skyrim.esm']),
  oneOf('GLOB', 'MISC'),
  oneOf('Katana', 'Other'),
);

const contents = fc.oneof(
  { arbitrary: submod, weight: 6 },
  fc.tuple(oneOf(...NAMES), priority, conditions).map(([name, priority, conditions]) => ({
    [`${OAR}/${name}/S/user.json`]: { priority, conditions },
  })),
  fc
    .tuple(oneOf(...NAMES), oneOf('Pool/a', 'S/b', 'S/日'))
    .map(([name, file]) => ({ [`${OAR}/${name}/${file}.hkx`]: '' })),
  oneOf(
    { [`${DAR}/P.esp/803/a.hkx`]: '' },
    {
      [`${DAR}/_CustomConditions/1/_conditions.txt`]: 'IsEquippedRight("P.esp" | 0x800)',
      [`${DAR}/_CustomConditions/1/a.hkx`]: '',
    },
    { [`${OAR}/A/config.json`]: '{' },
    {
      'SKSE/Plugins/BehaviorDataInjector/a_BDI.json': [
        { projectPath: 'Actors', type: 'kFloat', name: 'MyStance', value: 0 },
      ],
    },
  ),
  oneOf('Blade', '*Bla', 'Club').map((filter) => ({
    'a_KID.ini': `Keyword = Elven|Weapon|${filter}\nKeyword = Katana|Weapon|Blade`,
  })),
  {
    arbitrary: plugin.map(([keywords, global, editorId]) => ({
      'P.esp': buildPlugin([
        { type: 'WEAP', id: 0x800, editorId: 'Blade', keywords },
        { type: 'WEAP', id: 0x801, editorId: 'Club' },
        { type: global, id: 0x802, editorId: `${editorId}Switch`, value: 0 },
        { type: 'NPC_', id: 0x803, editorId: `${editorId}Smith` },
        { type: 'KYWD', id: 0x804, editorId },
        { type: 'KYWD', id: 0x805, editorId: 'Elven' },
        { type: 'ACHR', id: 0x806, base: 0x803 },
      ]),
    })),
    weight: 2,
  },
  fc.tuple(oneOf(...NAMES), priority, oneOf('Katana', 'Elven')).map(([name, priority, tag]) => ({
    [presetPath(name)]: preset({ priority, keywords: [tag] }),
  })),
);
const files = contents.map(filesOf);

const change = fc.record({
  kind: oneOf('add', 'add', 'remove', 'replace', 'extend', 'move', 'tick'),
  at: fc.nat(),
  to: fc.nat(),
  files,
});

function changed({ tree, loadOrder }, { kind, at, to, files }, mod): [layers: never, loadOrder: never] {
  const layers = [...tree.layers];
  const position = at % layers.length;
  const old = layers[position];
  const others = old.files.filter(({ path }) => !files.some((file) => file.path === path));
  if (kind === 'add') layers.splice(to % (layers.length + 1), 0, { mod, files });
  if (kind === 'remove' && layers.length > 1) layers.splice(position, 1);
  if (kind === 'replace') layers[position] = { mod: old.mod, files };
  if (kind === 'extend') layers[position] = { mod: old.mod, files: [...others.map((file) => ({ ...file })), ...files] };
  if (kind === 'move') layers.splice(to % layers.length, 0, ...layers.splice(position, 1));
  return [layers, kind === 'tick' ? [undefined, [], ['P.esp']][to % 3] : loadOrder] as never;
}

function answersOf(set) {
  const snapshot = { actor: { sneaking: true, base: '0x7~Skyrim.esm', rightHand: { form: '0x801~P.esp' } } };
  return {
    validation: validate(set),
    findings: kindNames().flatMap((kind) => findingsOf(set, kind)),
    uses: usesBySubject(set),
    resolved: ['a', 'b'].map((name) => resolveAnimation(set, { animation: `${ANIMATIONS}/${name}.hkx`, snapshot })),
  };
}

it('answers after any changes as a fresh set does', () => {
  fc.assert(
    fc.property(
      fc.array(files, { minLength: 4, maxLength: 8 }),
      fc.array(change, { minLength: 3, maxLength: 5 }),
      (lists, changes) => {
        let set = new ConfigSet(lists.map((files, at) => ({ mod: `m${at}`, files })));
        let fresh = new ConfigSet(set.tree.layers);
        answersOf(set);
        for (const [step, each] of changes.entries()) {
          const state = changed(set, each, `new${step}`);
          const [next, nextFresh] = [set.changedTo(...state), new ConfigSet(...state)];
          expect(conflictChanges(set, next)).toEqual(conflictChanges(fresh, nextFresh));
          expect(answersOf(next)).toEqual(answersOf(nextFresh));
          [set, fresh] = [next, nextFresh];
        }
      },
    ),
    { numRuns: 80 },
  );
});

const layerOf = (mod, contents) => ({ mod, files: filesOf(contents) });

it('follows a distributor into a tie whose submods have not changed', () => {
  const before = submodPack(
    { a: [keyword('Katana')], b: [keyword('Elven')] },
    { p: { 'P.esp': buildPlugin([{ type: 'WEAP', id: 0x800 }]) } },
  );
  expect(findingsOf(before, 'oar-tie')[0].certainty).toBe('possible');
  const kid = layerOf('kid', { 'a_KID.ini': 'Keyword = Katana|Weapon\nKeyword = Elven|Weapon' });
  expect(findingsOf(before.changedTo([...before.tree.layers, kid], undefined), 'oar-tie')[0].certainty).toBe('certain');
});

it('follows a habit that only a submod for another animation makes count', () => {
  const certaintyIn = (set) => findingsOf(set, 'oar-tie').map(({ certainty }) => certainty);
  const firstPerson = (name, conditions) =>
    Object.entries(submodFiles(name, { conditions })).map(([path, content]) => [
      path.replace('character/', 'character/_1stperson/'),
      content,
    ]);
  const alone = new ConfigSet([
    layerOf('a', Object.fromEntries([...firstPerson('A', [is('IsChild')]), ...firstPerson('B', [])])),
  ]);
  expect(certaintyIn(alone)).toEqual(['certain']);
  const player = layerOf('c', submodFiles('C', { conditions: [is('IsActorBase', { 'Actor base': form('7') })] }));
  const joined = alone.changedTo([...alone.tree.layers, player], undefined);
  expect(certaintyIn(joined)).toEqual(['possible']);
  expect(conflictChanges(alone, joined).changedCount).toBe(1);
});

it('follows a form that a condition names and no test reads', () => {
  const angle = is('MovementSurfaceAngle', {
    'Numeric value': { value: 1 },
    'Smoothing factor': { form: form('800', 'P.esp') },
  });
  const isUnresolved = (set) => validate(set).diagnostics.some(({ code }) => code === 'oar-form-unresolved');
  const before = submodPack({ a: [angle] });
  expect(isUnresolved(before)).toBe(false);
  expect(isUnresolved(before.changedTo(before.tree.layers, []))).toBe(true);
});

it('follows a graph variable into a condition that has not changed', () => {
  const injector = (type) => ({
    'SKSE/Plugins/BehaviorDataInjector/a_BDI.json': [{ projectPath: 'Actors', type, name: 'MyStance', value: 0 }],
  });
  const conditions = [compare({ graphVariable: 'MyStance', graphVariableType: 'Int' }, '==', { value: 1 })];
  const codesOf = (set) =>
    validate(set)
      .diagnostics.map(({ code }) => code)
      .filter((code) => code.startsWith('oar-'));
  const before = submodPack({ a: conditions }, { injector: injector('kInt') });
  expect(codesOf(before)).toEqual([]);
  const after = before.changedTo(before.tree.layers.with(0, layerOf('injector', injector('kFloat'))), undefined);
  expect(codesOf(after)).toEqual(['oar-graph-variable']);
});

it('keeps the plugins and submods that a change leaves alone', () => {
  const withPlugin = (priority) => layerOf('a', { ...submodFiles('A', { priority }), 'P.esp': buildPlugin([]) });
  const [first, second] = [layerOf('first', { 'a.ini': '' }), layerOf('b', submodFiles('B'))];
  const before = new ConfigSet([first, withPlugin(-1), second]);
  const [catalog, [kept, edited]] = [pluginCatalogOf(before), oarOf(before).submods];
  const after = before.changedTo([withPlugin(-2), second], undefined);
  expect(pluginCatalogOf(after)).toBe(catalog);
  expect(oarOf(after).submods[0]).toBe(kept);
  expect([edited.priority, oarOf(after).submods[1].priority]).toEqual([-1, -2]);
});
