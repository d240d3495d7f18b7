import { Contest, includesOf } from '../../../../analysis/solver/contest.ts';
import type { Fact, Family, Rule, Test } from '../../../../analysis/solver/rule.ts';
import { findWorld, type Answer } from '../../../../analysis/solver/search.ts';
import { catalogOf } from '../../../../core/catalog.ts';
import { perSet } from '../../../../core/config-set.ts';
import type { FormCatalog } from '../../../../core/forms/catalog.ts';
import type { Preset } from '../../config.ts';
import { eventKey, type GameEvent } from '../../events.ts';
import type { FilterName } from '../../presets/filters.ts';
import { dafOf } from '../../source.ts';
import { FactTable, FAMILIES } from './facts.ts';
import { settingsOf, type EventSetting } from './settings.ts';

/** A pack's presets, as the solver sees them. */
export interface PresetModel {
  /** In order of rank: by priority, then as they load. */
  readonly rules: readonly PresetRule[];
  readonly facts: FactTable;
  readonly catalog: FormCatalog;
  /** The families whose keywords a distributor's .ini file may add to when the game starts. */
  readonly distributed: ReadonlySet<Family>;
}

export interface PresetRule extends Rule {
  readonly preset: Preset;
  /** The rank at which weaker priorities start. */
  readonly weakerFrom: number;
  /** Those in which its filters have something to test, each with whether it can win there, once that is known. */
  readonly scenes: Map<Scene, Answer<PresetRule> | undefined>;
}

/** One event's presets in one setting. Events that have the same presets and setting share it. */
export interface Scene {
  readonly event: GameEvent;
  readonly setting: EventSetting;
  readonly contest: Contest<PresetRule>;
  /** For each family, the facts that its presets exclude, with the best priority among those that do, best first. */
  readonly exclusions: ReadonlyMap<Family, ReadonlyMap<Fact, number>>;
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
  const facts = new FactTable(catalog);
  const presets = dafOf(set).presets.toSorted((a, b) => a.priority - b.priority || a.order - b.order);
  const weakerFrom = new Map(presets.map(({ priority }, rank) => [priority, rank + 1]));
  const rules = presets.map((preset, rank): PresetRule => {
    const { priority } = preset;
    const tests = testsOf(preset, facts);
    return { preset, priority, rank, tests, weakerFrom: weakerFrom.get(priority)!, scenes: new Map() };
  });
  facts.dropLookalikes();
  addScenes(rules, facts);

  const distributed = new Set<Family>();
  for (const { path } of set.tree.files()) {
    if (/^[^/]+_KID\.ini$/i.test(path)) distributed.add(FAMILIES.keywords);
    else if (/^[^/]+_DISTR\.ini$/i.test(path)) distributed.add(FAMILIES.actor_keywords);
  }
  return { rules, facts, catalog, distributed };
});

/** Whether a preset has the best priority in some world of one of its scenes. */
export function chanceOf(rule: PresetRule, scene: Scene): Answer<PresetRule> {
  let answer = rule.scenes.get(scene);
  if (!answer) rule.scenes.set(scene, (answer = findWorld(scene.contest, rule)));
  return answer;
}

function testsOf({ filters }: Preset, facts: FactTable): Test[] {
  return filters
    .toSorted((a, b) => TEST_ORDER.indexOf(a.name) - TEST_ORDER.indexOf(b.name))
    .map(({ name, include, exclude }) => {
      const family = FAMILIES[name];
      return { family, anyOf: facts.setOf(family, include), noneOf: facts.setOf(family, exclude) };
    });
}

function addScenes(rules: readonly PresetRule[], facts: FactTable): void {
  const byEvent = new Map<string, { event: GameEvent; rivals: PresetRule[] }>();
  for (const rule of rules) {
    for (const event of rule.preset.events) {
      const entry = byEvent.get(eventKey(event));
      if (entry) entry.rivals.push(rule);
      else byEvent.set(eventKey(event), { event, rivals: [rule] });
    }
  }
  const seen = new Set<string>();
  for (const { event, rivals } of [...byEvent.values()].sort((a, b) => (a.event.id ?? 0) - (b.event.id ?? 0))) {
    for (const setting of settingsOf(event, facts)) {
      const members = rivals.filter((rule) => !includesOf(rule).some(({ family }) => setting.absent.includes(family)));
      const likeness = `${setting.name}:${members.map(({ rank }) => rank).join()}`;
      if (seen.has(likeness)) continue;
      seen.add(likeness);
      const scene = { event, setting, contest: new Contest(setting, members), exclusions: exclusionsOf(members) };
      for (const member of members) member.scenes.set(scene, undefined);
    }
  }
}

function exclusionsOf(rules: readonly PresetRule[]): Scene['exclusions'] {
  const exclusions = new Map<Family, Map<Fact, number>>();
  const seen = new Set<ReadonlySet<Fact>>();
  for (const { tests, priority } of rules) {
    for (const { family, noneOf } of tests) {
      if (noneOf.size === 0 || seen.has(noneOf)) continue;
      seen.add(noneOf);
      let facts = exclusions.get(family);
      if (!facts) exclusions.set(family, (facts = new Map<Fact, number>()));
      for (const fact of noneOf) if (!facts.has(fact)) facts.set(fact, priority);
    }
  }
  return exclusions;
}
