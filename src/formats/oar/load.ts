import { haveSameItems, perSetInSteps } from '../../core/config-set.ts';
import { foldPath } from '../../core/files/mod-file.ts';
import { ACTOR_FIELDS } from '../../core/snapshot/fields.ts';
import type { LinkedList } from './conditions/link.ts';
import type { Test, TestPool } from './conditions/tests.ts';
import type { FileSettings } from './documents/file-settings.ts';
import { linksOf } from './links.ts';
import type { Contender, DroppedSubmod, OarModel, Submod } from './model.ts';
import { readSource, type ReadSubmod } from './read.ts';
import { settingsByPath, settingsInProjects, settingsPathOf } from './settings.ts';

const NO_SETTINGS: readonly FileSettings[] = [];

/** A submod that links as it did in the earlier set is the same object. */
const submodsByList = new WeakMap<LinkedList, Submod>();
/** Of submods without settings for their files. The others' tests are made in each set's own pool. */
const plainContenders = new WeakMap<Submod, readonly Contender[]>();

/** What OAR loads from a source. */
export const oarOf = perSetInSteps<OarModel>(function* (set, earlier) {
  const source = yield* readSource.steps(set);
  const links = linksOf(set);
  const dropped: DroppedSubmod[] = source.submods.flatMap(({ place, cause }) => (cause ? { ...place, cause } : []));
  const loaded = source.submods
    .filter(({ cause }) => !cause)
    .map((read) => ({ read, key: foldPath(read.place.folder) }))
    .sort((a, b) => b.read.priority - a.read.priority || (a.key < b.key ? -1 : 1));
  const submods: Submod[] = [];
  for (const { read } of loaded) {
    const list = links.ofSubmod(read);
    if (!submodsByList.has(list)) {
      submodsByList.set(list, submodOf(read, list));
      yield;
    }
    submods.push(submodsByList.get(list)!);
  }
  if (earlier && haveSameItems(submods, earlier.submods)) return { ...earlier, dropped, forms: source.forms };

  const { pool } = links;
  const contenders = new Map<string, Contender[]>();
  const withSettings: Contender[] = [];
  for (const [at, submod] of submods.entries()) {
    for (const contender of contendersOf(submod, loaded[at]!.read, pool)) {
      if (!contenders.get(contender.original)?.push(contender)) contenders.set(contender.original, [contender]);
      if (contender.settings !== NO_SETTINGS) withSettings.push(contender);
    }
    yield;
  }
  return { submods, dropped, contenders, withSettings, pool, forms: source.forms };
});

function submodOf({ place, name, priority, deciding, animations }: ReadSubmod, list: LinkedList): Submod {
  const document = deciding?.document;
  return {
    ...place,
    file: deciding?.file,
    name,
    priority,
    prioritySpan: document?.priority?.span,
    disabled: document?.disabled ?? false,
    ...list,
    replacements: animations!.replacements,
  };
}

function contendersOf(submod: Submod, { deciding }: ReadSubmod, pool: TestPool): readonly Contender[] {
  const known = plainContenders.get(submod);
  if (known) return known;
  const document = deciding?.document;
  const byPath = settingsByPath(document?.settings ?? NO_SETTINGS);
  const contenders = Array.from(submod.disabled ? [] : submod.replacements, ([original, replacement]) => {
    const entries =
      byPath.size > 0 && byPath.get(settingsPathOf(replacement, submod.folder, document?.overrideFolder?.value));
    const settings = entries ? settingsInProjects(entries, original) : NO_SETTINGS;
    const test = entries ? pool.all([fileIsEnabled(pool, settings), submod.test]) : submod.test;
    return { submod, original, replacement, test, settings };
  });
  if (byPath.size === 0) plainContenders.set(submod, contenders);
  return contenders;
}

export function runsFemaleProject(pool: TestPool): Test {
  return pool.flag(pool.fact('actor', ['femaleProject'], ACTOR_FIELDS.femaleProject));
}

export function fileIsEnabled(pool: TestPool, settings: Contender['settings']): Test {
  const [first = pool.true, female = first] = settings.map((entry) => pool.constant(!entry?.disabled));
  return pool.branch(runsFemaleProject(pool), female, first);
}
