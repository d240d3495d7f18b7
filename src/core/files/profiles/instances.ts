import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { LoadstoneError } from '../../diagnostics/errors.ts';
import { findIn, isFolder, reading } from '../folder.ts';
import { readProfile, type Profile, type ProfileRequest } from './mod-organizer.ts';

/** The profile that a user means by an instance's name, its folder, or a folder in or around it. */
export function findProfile(given: string, asked: ProfileRequest = {}): Profile {
  const instance = findInstance(given);
  // People also name the profile's own folder, or that of the mods.
  const named = findIn(instance, 'modlist.txt') && !isInstance(instance) ? basename(resolve(instance)) : undefined;
  const home = isPartOfInstance(instance) ? dirname(resolve(instance)) : named ? resolve(instance, '../..') : instance;
  return readProfile(home, { ...asked, profile: asked.profile ?? named });
}

/** An instance that is not portable lies here, and not in the program's folder. */
export function usualInstancesFolder(): string | undefined {
  return findIn(process.env.LOCALAPPDATA, 'ModOrganizer');
}

export function instancesIn(parent: string): string[] {
  return reading(parent, () => readdirSync(parent))
    .map((name) => join(parent, name))
    .filter((folder) => findIn(folder, 'ModOrganizer.ini'));
}

export function isInstance(folder: string): boolean {
  return !!(findIn(folder, 'ModOrganizer.ini') ?? (findIn(folder, 'mods') && findIn(folder, 'profiles')));
}

export function isPartOfInstance(folder: string): boolean {
  return (
    /^(mods|profiles)$/i.test(basename(resolve(folder))) && !isInstance(folder) && isInstance(resolve(folder, '..'))
  );
}

function findInstance(given: string): string {
  const usual = usualInstancesFolder();
  if (!existsSync(given)) return (basename(given) === given && findIn(usual, given)) || given;
  const program = /^ModOrganizer\.exe$/i.test(basename(given)) ? dirname(given) : given;
  if (isInstance(program) || isPartOfInstance(program)) return given;
  const parent = findIn(program, 'ModOrganizer.exe') ? usual : given;
  if (parent === undefined || !isFolder(parent)) return given;
  const instances = instancesIn(parent);
  if (instances.length <= 1) return instances[0] ?? given;
  const message = `${given} is not an instance. Give --mo2 one of these: ${instances.join(', ')}`;
  throw new LoadstoneError('invalid-request', message);
}
