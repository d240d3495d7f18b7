import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { describe, expect, it } from 'vitest';
import { validate } from '../../../src/core/check/validate.ts';
import { evaluateVariables } from '../../../src/formats/daf/answers/evaluate.ts';
import { daf } from '../../../src/formats/daf/index.ts';
import { dafOf } from '../../../src/formats/daf/source.ts';
import { DAF, packOf, setOf } from '../../support/files.ts';
import { ARMS, GROUP, PRESET, presetWith, VARIABLES } from './presets/support.ts';

const plain = { events: [5], animations: ['Take'] };

describe('dafOf', () => {
  it('loads by upper-cased folder, then file name', () => {
    const names = ['A/p 2', 'A/p', 'A B/p', 'alpha/p', 'Beta/p', '_last/p'];
    const set = setOf(Object.fromEntries(names.toReversed().map((name) => [`${DAF}/animData/${name}.json`, plain])));
    expect(dafOf(set).presets.map(({ file }) => file.path.slice(`${DAF}/animData/`.length, -5))).toEqual(names);
  });

  it('loads a preset without the keys that DAF ignores', () => {
    const text = presetWith('"forms": "Blade", "actors": [20, "Smith"], "priority": 3, "priority": 4, "delay": 2.5');
    expect(dafOf(setOf({ [PRESET]: text })).presets).toMatchObject([{ filters: [], priority: 3, delayMs: 0 }]);
  });

  it('gives an EditorID, a FormID and a group member of one record one key', () => {
    const set = setOf({
      ...ARMS,
      [GROUP]: '802~arms.esp',
      [PRESET]: presetWith('"forms": ["blade", "Swords", "Other"]'),
    });
    const { include } = dafOf(set).presets[0].filters[0];
    expect(include.flatMap(({ values }) => [...values.values()]).map(({ key, unlinked }) => [key, unlinked])).toEqual([
      ['802~arms.esp', false],
      ['802~arms.esp', false],
      ['editor:other', true],
    ]);
  });

  const base = {
    [PRESET]: presetWith('"variables": ["f"], "durations": ["ms"], "forms": ["Swords"]'),
    [VARIABLES]: { ms: 1 },
    [GROUP]: 'Blade',
  };

  it.each([
    [
      'missing-duration',
      { [VARIABLES]: { other: 1 } },
      'The variable file "M/f", from the mod "patch", does not define "ms".',
    ],
    [
      'invalid-variables',
      { [VARIABLES]: '{"ms": 1,}' },
      'The variable file "M/f", from the mod "patch", has an error on line 1.',
    ],
    [
      'missing-plugin',
      { [VARIABLES]: { ms: { value: '0x800~Gone.esp' } } },
      'The variable file "M/f", from the mod "patch", needs "Gone.esp", which is not in the load order.',
    ],
    [
      'empty-group',
      { [GROUP]: '0x800~Gone.esp' },
      'The form group "Swords", from the mod "patch", has no form that resolves without "Gone.esp", which is not in the load order.',
    ],
  ])('names the mod that breaks a preset: %s', (kind, patch, message) => {
    const { presets, brokenPresets } = dafOf(packOf({ base, patch }, []));
    expect(presets).toEqual([]);
    expect(brokenPresets).toMatchObject([
      {
        file: { mod: 'base' },
        causes: [{ kind, culprit: { mod: 'patch' }, diagnostic: { message: `${message} DAF refuses the preset.` } }],
      },
    ]);
  });

  it.each(['5', '[]', '[29]'])('counts a preset with "events": %s as broken', (events) => {
    const { brokenPresets } = dafOf(setOf({ [PRESET]: presetWith('"priority": "ignored, but no cause"', events) }));
    expect(brokenPresets).toMatchObject([{ causes: [{ kind: 'invalid-preset' }] }]);
  });
});

describe('uses', () => {
  it('gives each form, plugin, graph variable and event with its place', () => {
    const set = setOf({
      [PRESET]: presetWith('"variables": ["f"], "forms": ["!Swords"], "actors": [20]', '"Wave"'),
      [VARIABLES]: '{"fSpeed": {"value": 1, "type": 2}}',
      [GROUP]: '\nBlade',
    });
    const uses = [...daf.uses(set)];
    expect(uses.map(({ kind, key, role, line, column }) => [kind, key, role, line, column])).toEqual([
      ['custom-event', 'wave', 'event', 1, 12],
      ['animation-event', 'take', 'animation', 1, 35],
      ['form', '14~skyrim.esm', 'actors filter', 2, 54],
      ['plugin', 'skyrim.esm', 'actors filter', 2, 54],
      ['graph-variable', 'fspeed', 'write', 1, 2],
      ['form', 'editor:blade', 'group member', 2, 1],
    ]);
  });
});

describe('the example mods', () => {
  const example = (slug: string) => {
    const root = join(import.meta.dirname, '../../../examples/mods', slug);
    const paths = readdirSync(root, { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map((entry) => join(entry.parentPath, entry.name));
    return setOf(
      Object.fromEntries(paths.map((path) => [relative(root, path).replaceAll('\\', '/'), readFileSync(path)])),
    );
  };

  it.each(['quick-hands', 'careful-reach', 'map-reader'])('%s is clean', (slug) => {
    const set = example(slug);
    expect(validate(set)).toMatchObject({ valid: true, diagnostics: [], coverage: { unchecked: [] } });
    expect(dafOf(set).presets).not.toEqual([]);
  });

  it("answers the README's first request", () => {
    const request = { variables: 'QuickHands/take', duration: 'durationMs', snapshot: { actor: { scale: 1.03 } } };
    expect(evaluateVariables(example('quick-hands'), request)).toMatchObject({
      status: 'ok',
      durationMs: 1644,
      writes: [{ value: 1.46 }],
    });
  });
});
