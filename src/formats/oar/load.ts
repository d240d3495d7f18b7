import { perSet, perSetInSteps } from '../../core/config-set.ts';
import { foldPath } from '../../core/files/mod-file.ts';
import type { Steps } from '../../core/files/steps.ts';
import { ACTOR_FIELDS } from '../../core/snapshot/fields.ts';
import { Linker, type Home, type LinkedList, type Preset } from './conditions/link.ts';
import type { Test, TestPool } from './conditions/tests.ts';
import type { FileSettings } from './documents/file-settings.ts';
import type { Contender, DroppedSubmod, OarModel, Submod } from './model.ts';
import { readSource, type ReadMod, type ReadSubmod } from './read.ts';
import { settingsByPath, settingsInProjects, settingsPathOf } from './settings.ts';

/** Links the conditions of a source's files, whether or not they load. */
export interface Links {
  readonly pool: TestPool;
  presetsOf(mod: ReadMod | undefined): ReadonlyMap<string, Preset>;
  ofPreset(preset: Preset): LinkedList;
  ofSubmod(submod: ReadSubmod, conditions?: ReadSubmod['conditions']): LinkedList;
}

export const linksOf = perSet((set): Links => {
  const { submods, forms } = readSource(set);
  const enabled = new Map<string, Set<string>>();
  for (const { parent, cause, deciding, name } of submods) {
    if (!parent || cause || deciding?.document.disabled) continue;
    enabled.set(parent.name, (enabled.get(parent.name) ?? new Set([''])).add(name));
  }
  const linker = new Linker(forms, (mod, submod) => enabled.get(mod)?.has(submod) ?? false);
  const presetsByMod = new Map<ReadMod | undefined, Map<string, Preset>>();
  const homes = new Map<ReadSubmod, Home>();
  const presetsOf: Links['presetsOf'] = (mod) => {
    let presets = presetsByMod.get(mod);
    if (presets) return presets;
    presetsByMod.set(mod, (presets = new Map<string, Preset>()));
    if (!mod?.deciding) return presets;
    const home: Home = { path: mod.deciding.file.path, modFolder: mod.folder, presets: undefined };
    for (const [name, { conditions }] of mod.deciding.document.presets) presets.set(name, { home, conditions });
    return presets;
  };
  return {
    pool: linker.pool,
    presetsOf,
    ofPreset: ({ conditions, home }) => linker.list(conditions, home, 'actor'),
    ofSubmod(submod, conditions = submod.conditions) {
      const { place, folder, parent } = submod;
      // All of DAR's folders count as one mod.
      const modFolder = folder.kind === 'oar' ? folder.parent : 'DynamicAnimationReplacer';
      if (!homes.has(submod)) homes.set(submod, { path: place.path, modFolder, presets: presetsOf(parent) });
      return linker.list(conditions, homes.get(submod)!, 'actor');
    },
  };
});

const NO_SETTINGS: readonly FileSettings[] = [];

/** What OAR loads from a source. */
export const oarOf = perSetInSteps(function* (set): Steps<OarModel> {
  const source = yield* readSource.steps(set);
  const links = linksOf(set);
  const { pool } = links;
  const dropped: DroppedSubmod[] = source.submods.flatMap(({ place, cause }) => (cause ? { ...place, cause } : []));
  const loaded = source.submods
    .filter(({ cause }) => !cause)
    .map((read) => ({ read, key: foldPath(read.place.folder) }))
    .sort((a, b) => b.read.priority - a.read.priority || (a.key < b.key ? -1 : 1));

  const contenders = new Map<string, Contender[]>();
  const submods: Submod[] = [];
  for (const { read } of loaded) {
    const { place, name, priority, deciding, animations } = read;
    const document = deciding?.document;
    const submod: Submod = {
      ...place,
      file: deciding?.file,
      name,
      priority,
      prioritySpan: document?.priority?.span,
      disabled: document?.disabled ?? false,
      ...links.ofSubmod(read),
      replacements: animations!.replacements,
    };
    const byPath = settingsByPath(document?.settings ?? NO_SETTINGS);
    for (const [original, replacement] of submod.disabled ? [] : submod.replacements) {
      const entries =
        byPath.size > 0 && byPath.get(settingsPathOf(replacement, place.folder, document?.overrideFolder?.value));
      const settings = entries ? settingsInProjects(entries, original) : NO_SETTINGS;
      const test = entries ? pool.all([fileIsEnabled(pool, settings), submod.test]) : submod.test;
      const contender = { submod, replacement, test, settings };
      if (!contenders.get(original)?.push(contender)) contenders.set(original, [contender]);
    }
    submods.push(submod);
    yield;
  }
  return { submods, dropped, contenders, pool, forms: source.forms };
});

export function runsFemaleProject(pool: TestPool): Test {
  return pool.flag(pool.fact('actor', ['femaleProject'], ACTOR_FIELDS.femaleProject));
}

export function fileIsEnabled(pool: TestPool, settings: Contender['settings']): Test {
  const [first = pool.true, female = first] = settings.map((entry) => pool.constant(!entry?.disabled));
  return pool.branch(runsFemaleProject(pool), female, first);
}
