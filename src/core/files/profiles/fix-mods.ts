import { existsSync, readFileSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { nameOfFile } from '../../conflicts/file-name.ts';
import { LoadstoneError } from '../../diagnostics/errors.ts';
import { quote } from '../../diagnostics/wording.ts';
import { findIn, reading, readTextFile } from '../folder.ts';
import type { FileTree, Original } from '../tree.ts';
import { writeFailure } from '../write-failure.ts';
import { replaceFile, writeFiles } from '../write-files.ts';
import { isFixName, metaIniOf, readFixRecord } from './fix-record.ts';
import { enabledMods, withModOnTop, withoutMod } from './lists.ts';
import { profileNamesIn, type Profile } from './mod-organizer.ts';
import { refuseWhileModOrganizerRuns } from './running.ts';

/** An override mod that settles a finding. */
export interface FixMod {
  readonly name: string;
  readonly winner: { readonly mod: string | null; readonly path: string };
  readonly files: readonly { readonly path: string; readonly base64: string }[];
  /** The files that it was made from. */
  readonly edits: readonly { readonly path: string }[];
}

export interface InstalledFix {
  readonly name: string;
  readonly message: string | null;
}

/** Its files are written first and the list last, in one step, so the list never names a mod that is not whole. */
export async function installFix(profile: Profile, tree: FileTree, fix: FixMod): Promise<void> {
  const beaten = fix.files
    .flatMap(({ path }) => tree.get(path) ?? [])
    .find((file) => profile.mods[tree.positionOf(file)]?.kind === 'overwrite');
  if (beaten) {
    const message = `${beaten.path} is in overwrite, which beats every mod. Move it into a mod first.`;
    throw new LoadstoneError('no-fix', message);
  }
  await refuseWhileModOrganizerRuns();
  const folder = join(profile.modsFolder, fix.name);
  const isNew = !existsSync(folder);
  const files = fix.files.map(({ path, base64 }) => ({ path, bytes: Buffer.from(base64, 'base64') }));
  const record = { message: `Lets ${nameOfFile(fix.winner)} win.`, adjusts: originalsOf(tree, fix) };
  await writeFiles(folder, [...files, { path: 'meta.ini', bytes: metaIniOf(record) }], null);
  try {
    editModlist(profile, (modlist) => withModOnTop(modlist, fix.name));
  } catch (error) {
    if (isNew) rmSync(folder, { recursive: true, force: true });
    throw error;
  }
}

/** Takes it out of the list, and then deletes its folder, unless another profile has it ticked. */
export async function removeFix(profile: Profile, name: string): Promise<void> {
  const fix = isFixName(name) ? profile.mods.find((mod) => mod.name === name) : undefined;
  if (!fix) throw new LoadstoneError('mod-not-found', `The profile has no fix ${quote(name)}.`);
  await refuseWhileModOrganizerRuns();
  editModlist(profile, (modlist) => withoutMod(modlist, name));
  const profiles = dirname(dirname(profile.modlistFile));
  const modlists = profileNamesIn(profiles).flatMap((other) => findIn(join(profiles, other), 'modlist.txt') ?? []);
  if (modlists.some((file) => enabledMods(readTextFile(file)).includes(name))) return;
  try {
    rmSync(fix.folder, { recursive: true, force: true });
  } catch (error) {
    throw writeFailure(fix.folder, error);
  }
}

export function installedFixes({ mods }: Profile): InstalledFix[] {
  return mods
    .filter(({ name }) => isFixName(name))
    .map(({ name, folder }) => ({ name, message: readFixRecord(folder)?.message ?? null }));
}

function editModlist({ modlistFile }: Profile, edit: (modlist: Uint8Array) => string): void {
  replaceFile(modlistFile, edit(reading(modlistFile, () => readFileSync(modlistFile))));
}

/** An older copy of this same fix is about to be replaced, so it counts for nothing. */
function originalsOf(tree: FileTree, { name, files, edits }: FixMod): Original[] {
  return Array.from(new Set([...files, ...edits].map(({ path }) => path)), (path) => {
    const file = tree.get(path);
    return [path, (file?.mod === name ? file.overwrote : file)?.sha256 ?? null];
  });
}
