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

/** The plugins that load, first loaded first. */
export type PluginList = readonly string[] & {
  /** It was made from the files of an installed game, so nothing is implied: what it lacks does not load. */
  readonly complete?: boolean;
  /** No list said what is ticked, so it has every plugin that is there, in no particular order. */
  readonly guessed?: boolean;
};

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
export function isPluginLoaded(plugin: string, loadOrder: PluginList | undefined): boolean {
  if (loadOrder === undefined) return true;
  let listed = listedNames.get(loadOrder);
  if (!listed) listedNames.set(loadOrder, (listed = new Set(loadOrder.map((name) => name.toLowerCase()))));
  return listed.has(plugin.toLowerCase()) || (!loadOrder.complete && isImpliedPlugin(plugin));
}

/**
 * What an installed game loads, of the plugins that are there: its masters, its Creation Club files, then those ticked.
 * @param club The lines of its `.ccc` file. Without them, a name of the usual pattern counts.
 */
export function installedLoadOrder(
  present: readonly string[],
  ticked: readonly string[] | undefined,
  club: readonly string[] | undefined,
): PluginList {
  const byKey = new Map(present.map((name) => [name.toLowerCase(), name]));
  const wanted = [...GAME_MASTERS, ...(club ?? present.filter(isImpliedPlugin)), ...(ticked ?? present)];
  const loading = new Set(wanted.flatMap((name) => byKey.get(name.toLowerCase()) ?? []));
  return Object.assign([...loading], { complete: true, guessed: !ticked });
}

/** Whether a file is a plugin that the game can load: only those directly in Data are. */
export function isLoadablePlugin(path: string): boolean {
  return /^[^/]+\.es[plm]$/i.test(path);
}
