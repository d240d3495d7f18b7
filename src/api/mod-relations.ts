import { z } from 'zod';
import { fileMatchSchema, pinnedVersionSchema, versionSchema } from '../registry/mods/schemas.ts';
import { pageOfList } from '../registry/pages.ts';
import { modSchema } from '../registry/projects/schemas.ts';
import { defineRelation } from './operation.ts';
import { pageInput } from './page.ts';
import { versionDiagnostics, versionFiles, versions } from './versions.ts';

const none = z.strictObject({});
const paged = z.strictObject(pageInput);

export const versionsOfMod = defineRelation({
  on: modSchema,
  name: 'versions',
  summary: 'Its versions, newest first.',
  input: paged,
  output: versions.output,
  load: (mods, page, { registry, caller }) =>
    registry.versions.listMany(
      mods.map((mod) => mod.slug),
      page,
      caller,
    ),
});

export const latestOfMod = defineRelation({
  on: modSchema,
  name: 'latest',
  summary: 'The version that latestVersion names.',
  input: none,
  output: versionSchema.nullable(),
  load: async (mods, _input, { registry, caller }) => {
    const pins = mods.flatMap(({ slug, latestVersion }) =>
      latestVersion ? { mod: slug, version: latestVersion } : [],
    );
    const found = (await registry.versions.getMany(pins, caller)).values();
    return mods.map((mod) => (mod.latestVersion ? found.next().value! : null));
  },
});

export const listingOfVersion = defineRelation({
  on: versionSchema,
  name: 'listing',
  summary: 'Its mod.',
  input: none,
  output: modSchema,
  load: (parents, _input, { registry, caller }) =>
    registry.modListings.getMany(
      parents.map((version) => version.mod),
      caller,
    ),
});

export const filesOfVersion = defineRelation({
  on: versionSchema,
  name: 'files',
  summary: 'Its files, by path.',
  input: paged,
  output: versionFiles.output,
  load: (parents, page, { registry, caller }) => registry.files.listMany(parents, page, caller),
});

export const diagnosticsOfVersion = defineRelation({
  on: versionSchema,
  name: 'diagnostics',
  summary: 'What the current rules find in it. Null if it requires a mod that is hidden from you or taken down.',
  input: paged,
  output: versionDiagnostics.output.nullable(),
  load: async (parents, page, { registry, caller }) =>
    (await registry.versions.diagnosticsOfMany(parents, caller)).map((list) => list && pageOfList(page, list)),
});

export const detailsOfPin = defineRelation({
  on: pinnedVersionSchema,
  name: 'details',
  summary: 'The version itself, unless it was taken down.',
  input: none,
  output: versionSchema.nullable(),
  load: async (pins, _input, { registry, caller }) => {
    const remaining = pins.filter((pin) => !pin.takenDown);
    const found = (await registry.versions.getMany(remaining, caller)).values();
    return pins.map((pin) => (pin.takenDown ? null : found.next().value!));
  },
});

export const detailsOfMatch = defineRelation({
  on: fileMatchSchema,
  name: 'details',
  summary: 'The version that has the file.',
  input: none,
  output: versionSchema,
  load: (matches, _input, { registry, caller }) => registry.versions.getMany(matches, caller),
});
