import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { LoadstoneError } from '../core/diagnostics/errors.ts';
import { listFolder, readFiles } from '../core/files/folder.ts';
import { Intake } from '../core/files/intake.ts';
import type { Caller } from '../registry/caller.ts';
import type { Registry } from '../registry/registry.ts';
import type { Details } from '../registry/schemas.ts';
import { packagePath } from './package-root.ts';

type ExampleMod = Details & { readonly version: string; readonly allowErrors?: boolean };
type ExamplePack = Details & { readonly mods: string[]; readonly plugins?: string[] };

/** The README's first request. */
export const FIRST_REQUEST = {
  source: { mod: 'quick-hands' },
  variables: 'QuickHands/take',
  duration: 'durationMs',
  snapshot: { actor: { scale: 1.03 } },
};

/** Publishes the examples in an empty registry, or finishes doing so after a kill. */
export async function offerExamples(registry: Registry): Promise<void> {
  const mods = readListings<ExampleMod>('mods');
  const packs = readListings<ExamplePack>('packs');
  const admin = await registry.accounts.administrator();
  if (!(await registry.isEmpty()) && !(await wasCutShort(registry, admin, mods, packs))) return;

  for (const [mod, { version, allowErrors, ...details }] of mods) {
    const folder = packagePath(`examples/mods/${mod}`);
    const intake = new Intake();
    readFiles(folder, listFolder(folder), intake);
    const request = { mod, version, files: intake.files, allowErrors, details };
    await registry.publishing.publish(request, admin).catch(unlessTakenDown);
  }
  for (const [pack, { mods: slugs, plugins, ...details }] of packs) {
    const pins = slugs.map((mod) => ({ mod, version: mods.get(mod)!.version }));
    details.game ??= mods.get(slugs[0]!)!.game;
    await registry.packs.save({ pack, mods: pins, plugins, details }, admin).catch(unlessTakenDown);
  }
}

/** An example that the administrator has removed stays removed. */
function unlessTakenDown(error: unknown): void {
  if (!(error instanceof LoadstoneError && error.code === 'taken-down')) throw error;
}

function readListings<Listing>(kind: string): Map<string, Listing> {
  const folder = packagePath(`examples/${kind}`);
  const files = readdirSync(folder).filter((name) => name.endsWith('.json'));
  return new Map(
    files.map((name) => [basename(name, '.json'), JSON.parse(readFileSync(join(folder, name), 'utf8')) as Listing]),
  );
}

/** It holds nothing but examples as they were first published, and not yet all of them. */
async function wasCutShort(
  registry: Registry,
  admin: Caller,
  mods: Map<string, ExampleMod>,
  packs: Map<string, ExamplePack>,
): Promise<boolean> {
  const page = { limit: mods.size + packs.size };
  const heldMods = (await registry.modListings.list(page, admin)).items;
  const heldPacks = (await registry.packListings.list(page, admin)).items;
  const held = [...heldMods, ...heldPacks];
  return (
    held.length > 0 &&
    held.length < page.limit &&
    held.every((project) => project.owner === admin.name && !project.private) &&
    heldMods.every(({ slug, latestVersion }) => mods.get(slug)?.version === latestVersion) &&
    heldPacks.every(({ slug, latestRevision }) => packs.has(slug) && latestRevision === 1)
  );
}
