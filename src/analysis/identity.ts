import type { ConfigSet } from '../core/config-set.ts';
import type { Finding, InvolvedFile } from '../core/conflicts/finding.ts';
import { foldPath, sha256Of } from '../core/files/mod-file.ts';
import { kindNamed, kindNames, tableOf } from './kinds.ts';

const KEY_LENGTH = 12;

const pathKeys = new WeakMap<InvolvedFile, string>();

export function pathKeyOf(file: InvolvedFile): string {
  let key = pathKeys.get(file);
  if (!key) pathKeys.set(file, (key = sha256Of(foldPath(file.standsFor ?? file.path)).slice(0, KEY_LENGTH)));
  return key;
}

/**
 * Made of paths and not of mods, versions or content, so that it outlasts updates, and a patch that replaces a party.
 * Reviews are stored under it: it must never change.
 */
export function idOf({ kind, parties, subject = '' }: Pick<Finding, 'kind' | 'parties' | 'subject'>): string {
  const { identity } = kindNamed(kind);
  const keys = identity === 'subject' ? [] : parties.map(pathKeyOf);
  if (identity === 'pair') return `${kind}-${keys.join('')}`;
  if (identity === 'unordered') keys.sort();
  return `${kind}-${sha256Of(JSON.stringify([keys, subject])).slice(0, 2 * KEY_LENGTH)}`;
}

export function kindOfId(id: string): string | undefined {
  return kindNames().find((kind) => id.length === kind.length + 1 + 2 * KEY_LENGTH && id.startsWith(`${kind}-`));
}

export function findingById(set: ConfigSet, id: string): Finding | undefined {
  const kind = kindOfId(id);
  return kind === undefined ? undefined : tableOf(set, kind).find(id);
}

export function pairKeysOf(id: string): [first: string, second: string] {
  return [id.slice(-2 * KEY_LENGTH, -KEY_LENGTH), id.slice(-KEY_LENGTH)];
}

/** Changes when the content of a file involved does. */
export function fingerprintOf(finding: Finding): string {
  const files = [...finding.parties, ...(finding.causes?.() ?? []), ...(finding.involved?.() ?? [])];
  const lines = new Set(files.map(({ path, sha256 }) => `${foldPath(path)} ${sha256}\n`));
  return `v1:${sha256Of([...lines].sort().join('')).slice(0, 32)}`;
}
