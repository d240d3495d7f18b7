import { expect, it } from 'vitest';
import { releaseNamedBy } from '../../../src/core/files/release-name.ts';

it.each([
  ['Swift Loot', 'Swift Loot', undefined],
  ['Swift Loot 1.2.zip', 'Swift Loot', '1.2'],
  ['SwiftLoot_v1.2b (1).7z', 'SwiftLoot', '1.2b'],
  ['Crossbow Patch-12345-1-2-1699999999.zip', 'Crossbow Patch', '1.2'],
  ['Two-Handed 2.0-77-v2-0-1699999999.RAR', 'Two-Handed', '2.0'],
])('reads %s', (fileName, name, version) => expect(releaseNamedBy(fileName)).toEqual({ name, version }));
