import { listConflicts } from '../../src/analysis/list.ts';
import { DAF, packOf, type Contents } from '../support/files.ts';

export const presetPath = (mod: string, name = 'p') => `${DAF}/animData/${mod}/${name}.json`;
export const variablesPath = (mod: string, name = 'v') => `${DAF}/varData/${mod}/${name}.json`;

export const preset = (keys: object = {}) => ({ events: [5], animations: ['Take'], ...keys });

/** One mod for each preset, after any other mods. */
export function presetPack(presets: Record<string, object>, others: Record<string, Contents> = {}, plugins?: string[]) {
  const mods = Object.entries(presets).map(([mod, keys]) => [mod, { [presetPath(mod)]: preset(keys) }]);
  return packOf({ ...others, ...Object.fromEntries(mods) }, plugins);
}

export const findingsOf = (set, kind?, filter = {}) => listConflicts(set, { kind, limit: 1000, ...filter }).items;

/** `preset-tie: a b`. */
export const brief = ({ kind, parties }) => `${kind}: ${parties.map(({ mod }) => mod).join(' ')}`;
