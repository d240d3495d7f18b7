import { LoadstoneError } from '../diagnostics/errors.ts';
import { listOf, quote } from '../diagnostics/wording.ts';
import { isConfigPath } from './claims.ts';
import { isAssetPath, isPluginPath } from './kinds.ts';
import { foldPath } from './mod-file.ts';
import { isSettingsPath } from './needs.ts';
import { cleanFolder } from './paths.ts';

export const INSTALLER_PATH = 'fomod/moduleconfig.xml';

const EXTENDER_FOLDERS = new Set(['skse', 'f4se']);

/** Folders that the games, or their common tools, read from Data. */
const GAME_FOLDERS = new Set([
  ...EXTENDER_FOLDERS,
  ...'meshes textures materials scripts interface sound music strings video seq grass lodsettings'.split(' '),
  ...'shadersfx vis dialogueviews mcm calientetools nemesis_engine pandora_engine netscriptframework'.split(' '),
  ...'shaders platform prismaui dllplugins lightplacer'.split(' '),
]);

/** They lie in Data as often as beside it, so they show nothing, and neither does what is in them. */
const NEUTRAL_FOLDERS = new Set(['source', 'docs', 'tools']);

/** A program's source, which has folders named `SKSE`, `interface` and `scripts` too. */
const PROGRAM_SOURCE =
  /(?:\.(?:[ch](?:pp|xx)?|cc|hh|inl|ixx|natvis|cs|rs|py|sh|ps1|cmake|in|rc|sln|(?:vcx|cs)proj|filters)|\/CMakeLists\.txt)$/i;
/** Screenshots and manuals. A few mods do install such files, so they show a root only where nothing else does. */
const FOR_READERS = /\.(?:png|jpe?g|gif|bmp|webp|svg|psd|xcf|mp4|pdf|md|html?|css)$/i;

const MAX_NAMED_ROOTS = 100;

/**
 * The folders of an upload that could be Data; the empty string is its top.
 * A FOMOD installer's folder stands for everything in it.
 */
export function findRoots(paths: readonly string[]): string[] {
  const built = paths.filter((path) => !PROGRAM_SOURCE.test(path));
  const others = built.filter((path) => !FOR_READERS.test(path));
  const roots = rootsShownBy(others);
  if (roots.length > 0 || others.length === built.length) return roots;
  const pictured = rootsShownBy(built);
  const isLeftOut = (path: string): boolean =>
    !pictured.slice(0, MAX_NAMED_ROOTS).some((root) => pathWithin(root, path));
  return others.some((path) => isConfigPath(path) && isLeftOut(path)) ? [] : pictured;
}

function rootsShownBy(paths: readonly string[]): string[] {
  const installers = paths.filter((path) => `/${foldPath(path)}`.endsWith(`/${INSTALLER_PATH}`));
  const found = new Map<string, { root: string; sure: boolean; installer?: boolean }>();
  for (const path of installers) {
    const root = path.slice(0, -INSTALLER_PATH.length).replace(/\/$/, '');
    found.set(foldPath(root), { root, sure: true, installer: true });
  }
  for (const path of paths) {
    const evidence = rootShownBy(path);
    if (!evidence) continue;
    const known = found.get(foldPath(evidence.root));
    if (known) known.sure ||= evidence.sure;
    else found.set(foldPath(evidence.root), evidence);
  }
  const roots = [...found].filter(([key, { sure }]) =>
    foldersAbove(key).every((folder) => !found.has(folder) || (sure && !found.get(folder)!.installer)),
  );
  return roots.map(([, { root }]) => root).sort();
}

/** The one root, or the one that was asked for. */
export function chooseRoot(paths: readonly string[], asked: string | undefined): string {
  if (asked !== undefined && cleanFolder(asked) === '') return '';
  const roots = findRoots(paths);
  const names = roots.slice(0, MAX_NAMED_ROOTS).map((root) => root || '.');
  if (asked === undefined) {
    if (roots.length <= 1) return roots[0] ?? '';
    const message = `There are ${roots.length} folders that could be Data: ${listOf(names.map(quote))}. Choose one as the root.`;
    throw new LoadstoneError('ambiguous-root', message, { roots: names });
  }
  const folder = cleanFolder(asked);
  const wanted = foldPath(folder);
  // People name the folder that they see, which may hold Data, or lie in a wrapper.
  const exact = roots.find((root) => foldPath(root) === wanted);
  if (exact !== undefined) return exact;
  const near = roots.filter((root) =>
    [wanted, `${wanted}/data`].some((end) => `/${foldPath(root)}`.endsWith(`/${end}`)),
  );
  if (near.length === 1) return near[0]!;
  const holdsRoots = roots.some((root) => foldPath(root).startsWith(`${wanted}/`));
  if (!holdsRoots && paths.some((path) => foldPath(path).startsWith(`${wanted}/`))) return folder;
  const choice = names.length > 0 ? ` Choose ${listOf(names.map(quote), 'or')}.` : '';
  throw new LoadstoneError('unknown-root', `${quote(asked)} is not a Data folder here.${choice}`, { roots: names });
}

/** Whether a folder that has an entry of this name is Data. */
export function showsData(name: string): boolean {
  return GAME_FOLDERS.has(foldPath(name)) || isPluginPath(name);
}

/** Whether a path starts in a folder that mods have in Data. */
export function liesInData(path: string): boolean {
  const top = foldPath(path.split('/', 1)[0]!);
  return GAME_FOLDERS.has(top) || NEUTRAL_FOLDERS.has(top);
}

/** Whether a file beside an installer looks meant for the game, unlike a tool's JSON or a script's source. */
export function looksInstallable(path: string): boolean {
  const folders = foldPath(path).split('/').slice(0, -1);
  if (folders.some((name) => NEUTRAL_FOLDERS.has(name)) || /\.psc$/i.test(path) || PROGRAM_SOURCE.test(path))
    return false;
  if (isPluginPath(path)) return true;
  const data = folders.findIndex((name) => GAME_FOLDERS.has(name));
  if (data < 0) return isConfigPath(path) && !/\.(?:json|lua)$/i.test(path);
  const inData = path.split('/').slice(data).join('/');
  return isConfigPath(inData) || isSettingsPath(inData);
}

/** Whether a folder is among these paths, or directly holds one of them. A folder's own path ends with a slash. */
export function folderTestOf(paths: readonly string[]): (folder: string) => boolean {
  let folders: Set<string> | undefined;
  return (folder) => {
    folders ??= new Set(paths.flatMap((path) => foldersAbove(foldPath(path.replaceAll('\\', '/'))).slice(-1)));
    return folders.has(foldPath(folder));
  };
}

/** The path of a file relative to a folder, if it lies in it. */
export function pathWithin(folder: string, path: string): string | undefined {
  if (folder === '') return path;
  return path[folder.length] === '/' && foldPath(path.slice(0, folder.length)) === foldPath(folder)
    ? path.slice(folder.length + 1)
    : undefined;
}

/** From the top down, without the folder itself. */
export function foldersAbove(folder: string): string[] {
  const above = folder === '' ? [] : [''];
  for (let end = folder.indexOf('/'); end > 0; end = folder.indexOf('/', end + 1)) above.push(folder.slice(0, end));
  return above;
}

/**
 * The folder that this file shows to be Data. It is not `sure` where a mod's own folder could look the same, as
 * `MyMod/Sound/list.json` does: then it counts only if no root lies above it.
 */
function rootShownBy(path: string): { root: string; sure: boolean } | undefined {
  const folders = path.split('/').slice(0, -1);
  for (const [depth, folder] of folders.entries()) {
    const name = foldPath(folder);
    if (NEUTRAL_FOLDERS.has(name)) return undefined;
    if (name !== 'data' && !GAME_FOLDERS.has(name)) continue;
    const next = foldPath(folders[depth + 1] ?? '');
    if (name === 'data' && next === 'data') continue;
    const sure = isAssetPath(path) || EXTENDER_FOLDERS.has(name) || (name === 'data' && GAME_FOLDERS.has(next));
    const isScriptSource = name === 'scripts' && next === 'source';
    if (!sure && !isScriptSource && depth > 1 && isConfigPath(path)) return undefined;
    return { root: folders.slice(0, name === 'data' ? depth + 1 : depth).join('/'), sure };
  }
  return isPluginPath(path) ? { root: folders.join('/'), sure: true } : undefined;
}
