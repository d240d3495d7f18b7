import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { buildPlugin, type RecordSpec } from '../test/support/plugin-builder.ts';
import { generatePack } from './generated-pack.ts';
import { seededRandom } from './harness.ts';
import { generateOarPack } from './oar-pack.ts';

const FULL_SIZE = { mods: 3600, files: 600_000, plugins: 2000, oarMods: 300, distributors: 200, dafMods: 50 };
const ASSETS = [
  'textures/%.dds',
  'textures/%.dds',
  'meshes/%.nif',
  'meshes/%.nif',
  'sound/voice/%.fuz',
  'scripts/%.pex',
];
const FILES_PER_FOLDER = 10;
const ITEMS_PER_PLUGIN = 100;
const LINES_PER_DISTRIBUTOR = 20;

type Files = [path: string, content: string | Uint8Array][];

export const modNameAt = (index: number): string => `Mod ${index}`;

/** The config of a submod of the first mod, below the instance. */
export const FIRST_SUBMOD = `mods/${modNameAt(0)}/meshes/actors/character/animations/OpenAnimationReplacer/Mod0/Sub0/config.json`;

const many = <Item>(length: number, make: (at: number) => Item): Item[] => Array.from({ length }, (_, at) => make(at));

/**
 * A Mod Organizer 2 instance. At scale 1 it has 3,600 mods, 600,000 files, 2,000 plugins, 6,000 OAR submods,
 * 200 distributor files and 500 DAF presets. One that is already in the folder is kept.
 */
export function generateProfile(instance: string, scale: number): void {
  const settings = join(instance, 'ModOrganizer.ini');
  if (existsSync(settings)) return;
  const count = (what: keyof typeof FULL_SIZE): number => Math.max(1, Math.round(FULL_SIZE[what] * scale));
  const mods = many(count('mods'), (index): Files => [
    ['meta.ini', `[General]\nversion=1.${index % 10}\n`],
    index < count('plugins') ? [`Mod${index}.esp`, pluginOf(index)] : [`SKSE/Plugins/Mod${index}.ini`, `Id=${index}\n`],
  ]);
  for (const [index, { files }] of generateOarPack({ mods: count('oarMods') }).tree.layers.entries()) {
    for (const { path, bytes } of files) mods[index]!.push([path, bytes ?? path]);
  }
  for (let index = count('oarMods'); index < count('oarMods') + count('distributors'); index++) {
    mods[index]!.push(distributorOf(index));
  }
  for (const [index, { files }] of generatePack({ mods: count('dafMods') }).entries()) {
    for (const { path, content } of files) mods.at(-1 - index)!.push([path, content]);
  }

  // Most mods have a few dozen assets, and a few have thousands.
  const random = seededRandom(1);
  const shares = mods.map(() => 1 / (0.005 + random()));
  let sharesLeft = shares.reduce((sum, share) => sum + share);
  let assetsLeft = count('files') - mods.reduce((sum, files) => sum + files.length, 0);
  for (const [index, files] of mods.entries()) {
    const assets = Math.round((assetsLeft * shares[index]!) / sharesLeft);
    [assetsLeft, sharesLeft] = [assetsLeft - assets, sharesLeft - shares[index]!];
    write(join(instance, 'mods', modNameAt(index)), [...files, ...many(assets, (at) => assetOf(index, at))]);
  }
  write(instance, [
    ['game/Data/Skyrim.esm', gameMaster()],
    ['profiles/Default/modlist.txt', many(mods.length, (at) => `+${modNameAt(mods.length - 1 - at)}\r\n`).join('')],
    ['profiles/Default/plugins.txt', many(count('plugins'), (index) => `*Mod${index}.esp\r\n`).join('')],
  ]);
  writeFileSync(settings, '[General]\ngameName=Skyrim Special Edition\ngamePath=game\nselected_profile=Default\n');
}

/** Every tenth mod replaces the assets of the one before it. */
function assetOf(mod: number, at: number): Files[number] {
  const folder = Math.floor(at / FILES_PER_FOLDER);
  const name = `mod${mod % 10 === 9 ? mod - 1 : mod}/set${folder}/piece${at}`;
  return [ASSETS[folder % ASSETS.length]!.replace('%', name), `\0${mod} ${at}`];
}

function pluginOf(index: number): Buffer {
  const item = (at: number): RecordSpec => ({
    type: at % 2 === 0 ? 'WEAP' : 'ARMO',
    id: 0x810 + at,
    editorId: `Mod${index}Item${at}`,
    keywords: [`0x${(0x90000 + ((index + at) % 120)).toString(16)}~Skyrim.esm`],
  });
  const globals = many(4, (at) => ({ type: 'GLOB', id: 0x800 + at, editorId: `Mod${index}Switch${at}`, value: 0 }));
  return buildPlugin([...globals, ...many(ITEMS_PER_PLUGIN, item)], { light: true, masters: ['Skyrim.esm'] });
}

/** With the forms that the generated configs name. */
function gameMaster(): Buffer {
  const run = (type: string, first: number, length: number): RecordSpec[] =>
    many(length, (at) => ({ type, id: first + at, editorId: `Game${type}${at}` }));
  const records = [
    run('NPC_', 7, 1),
    run('WEAP', 0x10000, 4000),
    run('RACE', 0x13740, 10),
    run('FACT', 0x20000, 60),
    run('PERK', 0x30000, 60),
    run('KYWD', 0x90000, 120),
  ];
  return buildPlugin(records.flat(), { master: true });
}

function distributorOf(index: number): Files[number] {
  const [name, lineAt]: [string, (at: number) => string] =
    index % 2 === 0
      ? ['KID', (at) => `Keyword = WeapTypeModded${(index + at) % 30}|Weapon|Mod${index}Item${2 * at}`]
      : ['DISTR', (at) => `Item = Mod${index}Item${at}|NONE|GameFACT${at}|NONE|NONE|1|50`];
  return [`Mod${index}_${name}.ini`, many(LINES_PER_DISTRIBUTOR, lineAt).join('\r\n')];
}

function write(folder: string, files: Files): void {
  const paths = files.map(([path]) => join(folder, path));
  for (const parent of new Set(paths.map(dirname))) mkdirSync(parent, { recursive: true });
  files.forEach(([, content], at) => writeFileSync(paths[at]!, content));
}
