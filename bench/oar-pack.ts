import { ConfigSet } from '../src/core/config-set.ts';
import { storedFile, type ModFile } from '../src/core/files/mod-file.ts';
import { seededRandom } from './harness.ts';

const SUBMODS_PER_MOD = 20;
const ROOT = 'meshes/actors/character/animations';

// The game's animations do not grow with the pack, so a larger pack is a more crowded one.
const PATHS = 2000;
/** Idles and walks. Each submod has 4 of them, so that 300 mods give each about 500 submods. */
const POPULAR = 48;
/** The rest come in movesets, and each submod has 16 files of one. */
const MOVESET = 32;

/** An original path that about 500 submods of 300 mods replace. */
export const POPULAR_ANIMATION = `${ROOT}/anim0.hkx`;

const STATES = 'IsSneaking IsSprinting IsRunning IsInCombat IsWeaponDrawn IsInInterior IsBlocking IsFemale'.split(' ');

/**
 * Mods of 20 submods with 20 animations each. Conditions nest, use presets, compare numbers and ask about the player
 * and targets; a few need an add-on. A fifth of the mods take a round priority that others take too.
 * Packs of different seeds share no config, so no cache helps the second.
 */
export function generateOarPack({ mods, seed = 1 }: { readonly mods: number; readonly seed?: number }): ConfigSet {
  const random = seededRandom(seed);
  const below = (limit: number): number => Math.floor(random() * limit);
  const distinct = (count: number, limit: number): number[] => {
    const chosen = new Set<number>();
    while (chosen.size < count) chosen.add(below(limit));
    return [...chosen];
  };
  const form = (pluginName: string, id: number): object => ({ pluginName, formID: id.toString(16) });
  const compare = (left: object, Comparison: string, right: object): object => ({
    condition: 'CompareValues',
    'Value A': left,
    Comparison,
    'Value B': right,
  });
  const list = (condition: string, ...Conditions: object[]): object => ({ condition, Conditions });
  const state = (): object => ({ condition: STATES[below(STATES.length)], negated: random() < 0.35 });
  const type = (value: number, left = false): object => ({
    condition: 'IsEquippedType',
    Type: { value },
    'Left hand': left,
  });
  const race = (): object => ({ condition: 'IsRace', Race: form('Skyrim.esm', 0x13740 + below(10)) });
  const health = { actorValue: 24, actorValueType: 'Percentage' };

  const conditionsOf = (plugin: string): object[] => {
    const global = (id: number): object => ({ form: form(plugin, 0x800 + id) });
    const choices: [chance: number, make: () => object][] = [
      [0.5, () => ({ condition: 'IsActorBase', 'Actor base': form('Skyrim.esm', 7), negated: random() < 0.3 })],
      [0.7, () => list('OR', ...distinct(1 + below(3), 11).map((value) => type(value)))],
      [0.25, () => ({ ...type([0, 1, 2, 11, 14][below(5)]!, true), negated: random() < 0.3 })],
      [0.2, () => ({ condition: 'IsEquippedHasKeyword', Keyword: { editorID: `WeapTypeModded${below(30)}` } })],
      [0.8, state],
      [0.3, () => list('OR', state(), list('AND', state(), race()))],
      [0.05, () => list('XOR', state(), state())],
      [0.45, () => compare(global(below(3)), '==', { value: below(4) })],
      [0.12, () => compare(health, random() < 0.7 ? '<' : '>=', { value: (1 + below(9)) / 10 })],
      [0.01, () => compare({ actorValue: 26, actorValueType: 'Percentage' }, '<', global(3))],
      [0.1, () => ({ condition: 'Level', Comparison: '>=', 'Numeric value': { value: 5 * below(12) } })],
      [0.15, () => ({ condition: 'IsInFaction', Faction: form('Skyrim.esm', 0x20000 + below(60)) })],
      [0.15, () => ({ condition: 'HasPerk', Perk: form('Skyrim.esm', 0x30000 + below(60)) })],
      [0.15, () => ({ condition: 'Random', 'Maximum random value': { value: 1 }, 'Numeric value': { value: 0.5 } })],
      [0.2, () => ({ condition: 'PRESET', Preset: 'Shared' })],
      [0.05, () => list('PLAYER', state())],
      [0.05, () => ({ ...list('TARGET', state(), race()), 'Target type': { value: 1 } })],
      [0.02, () => ({ condition: 'Stance', requiredPlugin: 'Stances', requiredVersion: '1.0', Stance: below(3) })],
    ];
    return choices.flatMap(([chance, make]) => (random() < chance ? make() : []));
  };

  const config = (path: string, content: object): ModFile =>
    storedFile(`${path}/config.json`, Buffer.from(JSON.stringify(content, null, 4)));
  const layers = Array.from({ length: mods }, (_, index) => {
    const folder = `${ROOT}/OpenAnimationReplacer/Mod${index}`;
    const base = random() < 0.2 ? 1000 * below(5) : 10_000 + 100 * below(100_000);
    const movesets = distinct(4, (PATHS - POPULAR) / MOVESET);
    const conditionPresets = [{ name: 'Shared', conditions: [list('OR', state(), state()), state()] }];
    const files = [config(folder, { name: `Mod ${index} of ${seed}`, conditionPresets })];
    for (let number = 0; number < SUBMODS_PER_MOD; number++) {
      const priority = base + (random() < 0.25 ? 0 : number);
      files.push(
        config(`${folder}/Sub${number}`, {
          name: `${number} of ${seed}`,
          priority,
          conditions: conditionsOf(`Mod${index}.esp`),
        }),
      );
      const moves = distinct(16, MOVESET).map((move) => POPULAR + MOVESET * movesets[number % movesets.length]! + move);
      for (const path of [...distinct(4, POPULAR), ...moves]) {
        files.push({
          path: `${folder}/Sub${number}/anim${path}.hkx`,
          sha256: String(path).padStart(64, '0'),
          size: 4096,
        });
      }
    }
    return { mod: `mod-${index}`, files };
  });
  return new ConfigSet(layers);
}
