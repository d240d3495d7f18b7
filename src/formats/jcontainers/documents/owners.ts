import { perSet, type ConfigSet } from '../../../core/config-set.ts';
import { isJunk } from '../../../core/files/junk.ts';
import { pluginCatalogOf } from '../../plugins/provides.ts';

/** Folders of Data whose JSON is read by other tools, each with its own parser. */
const TOP_FOLDERS = [
  'MCM F4SE fomod LightPlacer PBRNifPatcher PBRTextureSets PBRMaterialObjects Shaders PrismaUI',
  'NetScriptFramework CalienteTools Nemesis_Engine Pandora_Engine',
];
/** The same, below SKSE/Plugins. */
const PLUGIN_FOLDERS = [
  'StorageUtilData CharGen CommunityShaders IED OStim InventoryInjector CustomSkills DynamicStringDistributor',
  'DynamicArmorVariants BehaviorDataInjector OpenAnimationReplacer',
];

const anyOf = (lines: readonly string[]): string => lines.join(' ').replaceAll(' ', '|');
const OTHER_TOOLS = new RegExp(`^(?:${anyOf(TOP_FOLDERS)}|SKSE/Plugins/(?:${anyOf(PLUGIN_FOLDERS)}))/`, 'i');

/** JContainers is a plugin of Skyrim's script extender, so a mod that has none of those and shows Fallout 4 lacks it. */
const falloutModsOf = perSet((set): ReadonlySet<string | null> => {
  const { plugins } = pluginCatalogOf(set);
  const mods = new Set(plugins.filter(({ header }) => header.game === 'fallout4').map(({ mod }) => mod));
  for (const { mod, files } of set.tree.layers) {
    if (files.some(({ path }) => /^SKSE\//i.test(path))) mods.delete(mod);
    else if (files.some(({ path }) => /^F4SE\/|\.ba2$/i.test(path))) mods.add(mod);
  }
  return mods;
});

/** Whether a file's place or mod shows that JContainers does not read it. */
export function isOtherTools(set: ConfigSet, { path, mod }: { path: string; mod: string | null }): boolean {
  return OTHER_TOOLS.test(path) || isJunk(path) || falloutModsOf(set).has(mod);
}
