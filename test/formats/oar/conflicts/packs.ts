import { packOf, type Contents } from '../../../support/files.ts';

export const ANIMATIONS = 'meshes/actors/character/animations';
export const OAR = `${ANIMATIONS}/OpenAnimationReplacer`;
export const DAR = `${ANIMATIONS}/DynamicAnimationReplacer`;

/** A mod with one submod of the same name. */
export function submodFiles(
  name: string,
  { files = ['idle'], ...keys }: { files?: string[]; [key: string]: unknown } = {},
): Contents {
  return {
    [`${OAR}/${name}/config.json`]: { name },
    [`${OAR}/${name}/S/config.json`]: { name, priority: 0, ...keys },
    ...Object.fromEntries(files.map((file) => [`${OAR}/${name}/S/${file}.hkx`, file])),
  };
}

/** One mod for each submod, after any other mods. A list stands for a submod's conditions. */
export function submodPack(submods: Record<string, object>, others: Record<string, Contents> = {}) {
  const mods = Object.entries(submods).map(([name, keys]) => [
    name,
    submodFiles(name, Array.isArray(keys) ? { conditions: keys } : keys),
  ]);
  return packOf({ ...others, ...Object.fromEntries(mods) });
}

export const is = (condition: string, keys: object = {}) => ({ condition, ...keys });
export const not = (condition: object) => ({ ...condition, negated: true });
export const form = (formID: string, pluginName = 'Skyrim.esm') => ({ pluginName, formID });
export const type = (value: number, left = false) => is('IsEquippedType', { Type: { value }, 'Left hand': left });
export const keyword = (editorID: string) => is('IsEquippedHasKeyword', { Keyword: { editorID } });
export const compare = (a: object, Comparison: string, b: object) =>
  is('CompareValues', { 'Value A': a, Comparison, 'Value B': b });
