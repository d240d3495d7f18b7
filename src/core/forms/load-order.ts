import { FIXED_MASTERS } from './identifier.ts';

/** The files that each game loads first, in this order, without being told to. */
const GAME_MASTERS: readonly string[] = [
  ...FIXED_MASTERS,
  'SkyrimVR.esm',
  'Fallout4.esm',
  'DLCRobot.esm',
  'DLCworkshop01.esm',
  'DLCCoast.esm',
  'DLCworkshop02.esm',
  'DLCworkshop03.esm',
  'DLCNukaWorld.esm',
  'DLCUltraHighResolution.esm',
  'Fallout4_VR.esm',
].map((name) => name.toLowerCase());

/** Such as `ccBGSSSE037-Curios.esl` and `ccOTMFO4001-Remnants.esl`. */
const CREATION_CLUB = /^(?:cc[a-z]{3}(?:sse|fo4)\d{3}.*\.es[ml]|_ResourcePack\.esl)$/i;

const listedNames = new WeakMap<readonly string[], ReadonlySet<string>>();

/** One of the game's own masters, as opposed to a Creation Club file or a mod. */
export function isGameMaster(plugin: string): boolean {
  return GAME_MASTERS.includes(plugin.toLowerCase());
}

/** Where an implied plugin loads among the others, lowest first. Undefined if a load order has to list it. */
export function impliedRank(plugin: string): number | undefined {
  const rank = GAME_MASTERS.indexOf(plugin.toLowerCase());
  if (rank >= 0) return rank;
  return CREATION_CLUB.test(plugin) ? GAME_MASTERS.length : undefined;
}

/** The game's own masters and Creation Club files load without being listed. */
export function isImpliedPlugin(plugin: string): boolean {
  return impliedRank(plugin) !== undefined;
}

/** Whether a plugin loads under a pack's `plugins`. Without a load order, all do. Names compare without case. */
export function isPluginLoaded(plugin: string, loadOrder: readonly string[] | undefined): boolean {
  if (loadOrder === undefined) return true;
  let listed = listedNames.get(loadOrder);
  if (!listed) listedNames.set(loadOrder, (listed = new Set(loadOrder.map((name) => name.toLowerCase()))));
  return listed.has(plugin.toLowerCase()) || isImpliedPlugin(plugin);
}

/** Whether a file is a plugin that the game can load: only those directly in Data are. */
export function isLoadablePlugin(path: string): boolean {
  return /^[^/]+\.es[plm]$/i.test(path);
}
