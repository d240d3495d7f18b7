import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { EXAMPLE_FILES, EXAMPLE_MODS } from '../../../scripts/example-plugins.ts';
import { validate } from '../../../src/core/check/validate.ts';
import { subgraphTies } from '../../../src/formats/subgraphs/conflicts/finders.ts';
import { packOf } from '../../support/files.ts';
import { resolve } from './races.ts';

test.each(Object.keys(EXAMPLE_FILES))('%s is what the script builds', (path) => {
  expect(readFileSync(new URL(path, EXAMPLE_MODS))).toEqual(EXAMPLE_FILES[path]);
});

test('the Fallout 4 pack has clean mods and one tie, which replays', () => {
  const { mods, plugins } = JSON.parse(readFileSync(new URL('../packs/rifle-animations.json', EXAMPLE_MODS), 'utf8'));
  const filesOf = (mod: string) =>
    Object.entries(EXAMPLE_FILES)
      .filter(([path]) => path.startsWith(`${mod}/`))
      .map(([path, bytes]) => [path.slice(mod.length + 1), bytes]);
  const set = packOf(Object.fromEntries(mods.map((mod: string) => [mod, Object.fromEntries(filesOf(mod))])), plugins);
  expect(validate(set).diagnostics).toEqual([]);
  const ties = [...subgraphTies(set)];
  expect(ties).toMatchObject([{ certainty: 'certain' }]);
  expect(resolve(set, ties[0]!.describe().witness).tied).toMatchObject([
    { mod: 'low-ready' },
    { mod: 'veteran-reloads' },
  ]);
});
