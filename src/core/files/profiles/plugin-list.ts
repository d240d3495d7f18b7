import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { listOf, quote } from '../../diagnostics/wording.ts';
import { installedLoadOrder, isImpliedPlugin, type PluginList } from '../../forms/load-order.ts';
import { CODE_PAGE_ADVICE, decodeList, isAsciiName } from '../code-pages.ts';
import { findIn, reading } from '../folder.ts';
import { foldPath } from '../mod-file.ts';
import { activePlugins, linesOf } from './lists.ts';

export interface PluginListOptions {
  readonly codePage?: number | undefined;
  readonly loadOrderText?: string | undefined;
  readonly marksActive?: boolean;
}

/** The ticked plugins of a plugins.txt. Undefined, with a warning, if the file is broken. */
export function readPluginList(
  file: string,
  { codePage, loadOrderText, marksActive }: PluginListOptions,
  warn: (warning: string) => void,
): string[] | undefined {
  const bytes = reading(file, () => readFileSync(file));
  if (bytes.length > 0) return activePlugins(decodeList(bytes, codePage), loadOrderText, marksActive);
  warn(`${file} has zero bytes, so it is broken, and every plugin is taken to load. Restore it in your mod manager.`);
  return undefined;
}

export interface Installation {
  /** The ticked plugins, if there is a list of them. */
  readonly ticked: readonly string[] | undefined;
  /** The plugins directly in Data, from the game and from every mod. */
  readonly present: readonly string[];
  /** The game's own Data folder, if it is among the sources. Nothing else can show that a file is absent. */
  readonly gameData: string | undefined;
  readonly codePage?: number | undefined;
}

/** A folder without one of these is not a game's Data. */
export function mainMasterIn(folder: string): string | undefined {
  return ['Skyrim.esm', 'Fallout4.esm'].find((name) => findIn(folder, name));
}

/** What loads. */
export function whatLoads(
  { ticked, present, gameData, codePage }: Installation,
  warn: (warning: string) => void,
): PluginList | undefined {
  const names = new Set(present.map(foldPath));
  const unmatched = (ticked ?? []).filter((name) => !isAsciiName(name) && !names.has(foldPath(name)));
  if (unmatched.length > 0) {
    warn(`The list of plugins has ${listOf(unmatched.map(quote))}, which no mod here has. ${CODE_PAGE_ADVICE}`);
  }
  const master = gameData && mainMasterIn(gameData);
  if (!master) return ticked?.filter((name) => !isImpliedPlugin(name));
  const clubFile = findIn(dirname(resolve(gameData)), master.replace(/esm$/, 'ccc'));
  const club = clubFile && reading(clubFile, () => readFileSync(clubFile));
  return installedLoadOrder(present, ticked, club ? linesOf(decodeList(club, codePage)) : undefined);
}
