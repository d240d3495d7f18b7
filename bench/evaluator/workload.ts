import type { Snapshot } from '../../src/core/snapshot/schemas.ts';
import { seededRandom } from '../harness.ts';

export const VARIABLES = 'Reach/take';
export const DURATION = 'durationMs';
export const VARIABLES_PATH = `SKSE/Plugins/DAF/varData/${VARIABLES}.json`;

/** A pickup whose speed, height and length depend on settings, perks, the actor's state and where the item lies. */
const DEFINITIONS = {
  baseSpeed: 1.25,
  baseMs: 1800,
  enabled: { value: '0x801~Reach.esp', post: { gt: 0 } },
  speedSetting: { value: '0x802~Reach.esp', post: { clamp: [0.5, 2] } },
  scale: { value: [24] },
  actorZ: { value: [6, 90] },
  height: { value: [6, 90], target: true, post: { subtract: 'actorZ', divide: 'scale' } },
  isLow: { value: 'height', post: { lt: 40 } },
  distance: { value: [1], post: { divide: 'scale', min: 180 } },
  sneaking: { value: [286] },
  levelBonus: { value: [80], post: { multiply: 0.005, min: 0.25, add: 1 } },
  tiredness: { value: [640, 26], post: { multiply: 0.3, add: 0.7 } },
  stealth: { value: 0.8, conditions: ['sneaking'], else: 1 },
  skill: { value: 'levelBonus', conditions: ['0x810~Reach.esp', '0x811~Reach.esp'], post: { add: 0.1 }, else: 1 },
  speed: {
    value: 'baseSpeed',
    conditions: ['enabled'],
    post: { multiply: 'speedSetting', clamp: [0.5, 3] },
    else: 1,
  },
  pace: { value: 'skill', post: { multiply: 'tiredness', divide: 'stealth' } },
  II_AnimationSpeed: { value: 'speed', post: { multiply: 'pace', round: 2 }, type: 2 },
  fReachDistance: { value: 'distance', post: { divide: 180 }, type: 2 },
  bReachLow: { value: true, conditions: ['isLow', 'sneaking'], type: 0 },
  iReachCount: { value: ['iReachCount', 1], post: { add: 1 }, type: 1 },
  durationMs: { value: 'baseMs', post: { divide: 'II_AnimationSpeed', add: 'distance' } },
};

export const VARIABLES_TEXT = JSON.stringify(DEFINITIONS, null, 2);

/** The mod, as the `files` of a request. */
export const FILES = [
  { path: VARIABLES_PATH, content: VARIABLES_TEXT },
  {
    path: 'SKSE/Plugins/DAF/animData/Reach/pickup.json',
    content: JSON.stringify({
      events: [5],
      animations: ['Take'],
      variables: ['take'],
      durations: [DURATION],
      delay: 600,
    }),
  },
];

/** Worlds in which the file is `ok`, all different, and parsed from JSON as a request's are. */
export function snapshotsOf(count: number, seed = 1): Snapshot[] {
  const random = seededRandom(seed);
  const between = (low: number, high: number): number => Math.round((low + random() * (high - low)) * 100) / 100;
  const chance = (odds: number): boolean => random() < odds;
  const position = (): object => ({ x: between(-80, 80), y: between(-80, 80), z: between(0, 120) });
  const snapshots = Array.from({ length: count }, () => ({
    globals: [
      { form: '0x801~Reach.esp', value: Number(chance(0.8)) },
      { form: '0x802~Reach.esp', value: between(0.25, 2.5) },
    ],
    actor: {
      scale: between(0.9, 1.1),
      position: position(),
      graph: [
        { name: 'II_AnimationSpeed', type: 2, value: between(0.5, 2) },
        { name: 'fReachDistance', type: 2, value: between(0, 1) },
        { name: 'bReachLow', type: 0, value: Number(chance(0.5)) },
        { name: 'iReachCount', type: 1, value: Math.floor(random() * 500) },
      ],
      perks: [
        { form: '0x810~Reach.esp', passes: chance(0.4) },
        { form: '0x811~Reach.esp', passes: chance(0.4) },
      ],
      functions: [
        { function: 286, value: Number(chance(0.3)) },
        { function: 80, value: 1 + Math.floor(random() * 80) },
        { function: 640, args: [26], value: between(0, 1) },
      ],
    },
    target: { position: position() },
  }));
  return JSON.parse(JSON.stringify(snapshots)) as Snapshot[];
}

/** The same world, with an entry in each list that the file does not ask for. */
export function crowded(snapshot: Snapshot): Snapshot {
  const { globals, actor } = structuredClone(snapshot);
  globals!.push({ form: '0x803~Reach.esp', value: 1 });
  actor!.graph!.push({ name: 'fOtherSpeed', type: 2, value: 1 });
  actor!.perks!.push({ form: '0x812~Reach.esp', passes: true });
  actor!.functions!.push({ function: 46, value: 0 });
  return JSON.parse(JSON.stringify({ ...snapshot, globals, actor })) as Snapshot;
}
