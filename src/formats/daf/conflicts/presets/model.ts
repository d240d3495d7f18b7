import { Competition, type Entrant } from '../../../../analysis/competitions/competition.ts';
import { Arena } from '../../../../analysis/solver/arena.ts';
import { needsOf, type Atom, type Family } from '../../../../analysis/solver/formula.ts';
import { catalogOf, distributionOf } from '../../../../core/catalog.ts';
import { perSet } from '../../../../core/config-set.ts';
import type { FormCatalog } from '../../../../core/forms/catalog.ts';
import type { KeywordDistribution } from '../../../../core/forms/distribution.ts';
import type { Preset } from '../../config.ts';
import { eventKey, type GameEvent } from '../../events.ts';
import type { FilterName } from '../../presets/filters.ts';
import { dafOf } from '../../source.ts';
import { AtomTable, FAMILIES, formulaOf, type FilterTest } from './atoms.ts';
import { settingsOf, type EventSetting } from './settings.ts';

/** A pack's presets, as the solver sees them. */
export interface PresetModel {
  /** In order of rank: by priority, then as they load. */
  readonly entrants: readonly PresetEntrant[];
  readonly competition: Competition<PresetEntrant, EventArena>;
  readonly atoms: AtomTable;
  readonly catalog: FormCatalog;
  readonly distribution: KeywordDistribution;
}

export interface PresetEntrant extends Entrant {
  readonly preset: Preset;
  /** Its condition, filter by filter. */
  readonly tests: readonly FilterTest[];
}

/** One event's presets in one setting. Events that have the same presets and setting share it. */
export interface EventArena extends Arena<PresetEntrant> {
  readonly event: GameEvent;
  readonly setting: EventSetting;
  /** For each family, the atoms that its presets exclude, with the best priority among those that do, best first. */
  readonly exclusions: ReadonlyMap<Family, ReadonlyMap<Atom, number>>;
}

/** The form's filters come first, so that a preset that has one is indexed by it. */
const TEST_ORDER: readonly FilterName[] = [
  'forms',
  'keywords',
  'form_types',
  'conditions',
  'locations',
  'actor_keywords',
  'actors',
];

export const modelOf = perSet((set): PresetModel => {
  const catalog = catalogOf(set);
  const atoms = new AtomTable(catalog);
  const presets = dafOf(set).presets.toSorted((a, b) => a.priority - b.priority || a.order - b.order);
  const entrants = presets.map((preset, rank): PresetEntrant => {
    const { file, priority } = preset;
    const tests = testsOf(preset, atoms);
    return { preset, origin: preset, file, priority, tier: priority, rank, tests, condition: formulaOf(tests) };
  });
  atoms.dropLookalikes();
  const competition = new Competition(entrants, arenasOf(entrants, atoms));
  return { entrants, competition, atoms, catalog, distribution: distributionOf(set) };
});

function testsOf({ filters }: Preset, atoms: AtomTable): FilterTest[] {
  return filters
    .toSorted((a, b) => TEST_ORDER.indexOf(a.name) - TEST_ORDER.indexOf(b.name))
    .map(({ name, include, exclude }) => {
      const family = FAMILIES[name];
      return { family, anyOf: atoms.setOf(family, include), noneOf: atoms.setOf(family, exclude) };
    });
}

function arenasOf(entrants: readonly PresetEntrant[], atoms: AtomTable): EventArena[] {
  const byEvent = new Map<string, { event: GameEvent; rivals: PresetEntrant[] }>();
  for (const entrant of entrants) {
    for (const event of entrant.preset.events) {
      const entry = byEvent.get(eventKey(event));
      if (entry) entry.rivals.push(entrant);
      else byEvent.set(eventKey(event), { event, rivals: [entrant] });
    }
  }
  const arenas = new Map<string, EventArena>();
  for (const { event, rivals } of [...byEvent.values()].sort((a, b) => (a.event.id ?? 0) - (b.event.id ?? 0))) {
    for (const setting of settingsOf(event, atoms)) {
      const members = rivals.filter(
        ({ condition }) => !needsOf(condition).some(({ family }) => setting.absent.includes(family)),
      );
      const likeness = `${setting.name}:${members.map(({ rank }) => rank).join()}`;
      if (arenas.has(likeness)) continue;
      arenas.set(
        likeness,
        Object.assign(new Arena(setting, members), { event, setting, exclusions: exclusionsOf(members) }),
      );
    }
  }
  return [...arenas.values()];
}

function exclusionsOf(entrants: readonly PresetEntrant[]): EventArena['exclusions'] {
  const exclusions = new Map<Family, Map<Atom, number>>();
  const seen = new Set<ReadonlySet<Atom>>();
  for (const { tests, priority } of entrants) {
    for (const { family, noneOf } of tests) {
      if (noneOf.size === 0 || seen.has(noneOf)) continue;
      seen.add(noneOf);
      let atoms = exclusions.get(family);
      if (!atoms) exclusions.set(family, (atoms = new Map<Atom, number>()));
      for (const atom of noneOf) if (!atoms.has(atom)) atoms.set(atom, priority);
    }
  }
  return exclusions;
}
