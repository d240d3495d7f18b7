import { join } from 'node:path';
import { expect, it } from 'vitest';
import '../../src/formats/index.ts';
import { pathsIn } from '../../src/cli/local-mod.ts';
import { layersOfPaths } from '../../src/cli/local-pack.ts';
import { UNREAD } from '../../src/core/files/folder.ts';
import { folderOf, under } from '../support/archives.ts';
import { buildPlugin } from '../support/plugin-builder.ts';

const MOD = {
  'Mod.esp': buildPlugin([]),
  'Mod - Main.ba2': 'BTDX',
  'Meshes/Actors/Character/Animations/Walk.hkx': 'moves',
  'Meshes/Sword.nif': 'shape',
  'SKSE/Plugins/Mod.json': '{}',
  'SKSE/Plugins/Mod.toml': 'a = 1',
};

it.each(['', 'Wrapper/Data'])('reads what is claimed, and lists the rest of it unopened, in "%s"', async (wrapper) => {
  const [{ files }] = await layersOfPaths([folderOf(wrapper ? under(wrapper, MOD) : MOD)]);
  expect(Object.fromEntries(files.map(({ path, sha256 }) => [path, sha256 !== UNREAD]))).toEqual({
    'Mod.esp': true,
    'Mod - Main.ba2': false,
    'Meshes/Actors/Character/Animations/Walk.hkx': false,
    'SKSE/Plugins/Mod.json': true,
    'SKSE/Plugins/Mod.toml': true,
  });
});

it('finds what is claimed around one file, in the folders that Data has', () => {
  const folder = folderOf({ ...MOD, 'Holiday/list.json': '[]' });
  expect(pathsIn({ kind: 'file', folder, path: join(folder, 'Mod.esp') })).toEqual([
    'Meshes/Actors/Character/Animations/Walk.hkx',
    'Mod - Main.ba2',
    'Mod.esp',
    'SKSE/Plugins/Mod.json',
  ]);
});
