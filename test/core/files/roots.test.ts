import { expect, it } from 'vitest';
import { findRoots } from '../../../src/core/files/roots.ts';

it.each([
  [['Mod.esp', 'Help/img/mcm/page.png', 'Screenshots/Interface/menu.jpg'], ['']],
  [['dist/SKSE/Plugins/a.dll', 'src/SKSE/main.cpp', 'src/SKSE/CMakeLists.txt', 'include/SKSE/API.h'], ['dist']],
  [['dist/Mod.esp', 'ci/scripts/build.py'], ['dist']],
  [['FightClub/config.json', 'Help/mcm/page.png'], []],
  [['Wrapper/Interface/icon.png', 'readme.txt'], ['Wrapper']],
  [
    ['Mod.esp', 'Optional/Textures/a.dds'],
    ['', 'Optional'],
  ],
])('finds in %j the roots %j', (paths, roots) => expect(findRoots(paths)).toEqual(roots));
