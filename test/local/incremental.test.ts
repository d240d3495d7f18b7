import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { FIRST_SUBMOD, generateProfile, modNameAt } from '../../bench/generated-profile.ts';
import { Reviews } from '../../src/analysis/reviews.ts';
import { readModlist } from '../../src/core/files/profiles/installed.ts';
import { readProfile } from '../../src/core/files/profiles/mod-organizer.ts';
import { finish } from '../../src/core/files/steps.ts';
import { assess } from '../../src/local/list/assessment.ts';
import { folderOf } from '../support/archives.ts';

it('gives the health of a fresh reading when only the changed mod is read again', () => {
  const instance = folderOf({});
  generateProfile(instance, 0.004);
  const read = (more = {}) => readModlist(readProfile(instance), { warn: expect.fail, ...more });
  const healthOf = (set) => ({ key: set.key, ...finish(assess(set, new Reviews())) });
  const kept = new Map();
  let earlier = read({ kept });
  const folder = join(instance, 'mods', modNameAt(0));
  for (const change of [
    () => writeFileSync(join(instance, FIRST_SUBMOD), '{'),
    () => rmSync(join(folder, 'Mod0.esp')),
  ]) {
    const { sections } = healthOf(earlier);
    change();
    kept.delete(folder);
    earlier = read({ kept, earlier });
    expect(healthOf(earlier).sections).not.toEqual(sections);
    expect(healthOf(earlier)).toEqual(healthOf(read()));
  }
});
