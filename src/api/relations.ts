// The nested fields of mods and packs, which only GraphQL has.
import { z } from 'zod';
import { pageInput } from '../core/page-schemas.ts';
import { pageFrom } from '../core/paging.ts';
import { fileMatchSchema, pinnedVersionSchema, versionSchema } from '../registry/mods/schemas.ts';
import { revisionSchema, revisionSummarySchema } from '../registry/packs/schemas.ts';
import { modSchema, packSchema } from '../registry/projects/schemas.ts';
import { budgeted } from './nested-budget.ts';
import { revisions } from './packs.ts';
import { versionDiagnostics, versionFiles, versions } from './versions.ts';

/** The charge for diagnostics that a worker has yet to derive. */
const UNCHECKED_ITEMS = 1000;

const none = z.strictObject({});
const paged = z.strictObject(pageInput);

export const versionsOfMod = budgeted({
  on: modSchema,
  name: 'versions',
  summary: 'Its versions, newest first.',
  input: paged,
  output: versions.output,
  itemsOf: (_mod, { limit }) => limit,
  load: (mods, page, { registry, caller }) =>
    registry.versions.listMany(
      mods.map((mod) => mod.slug),
      page,
      caller,
    ),
});

export const latestOfMod = budgeted({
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

export const listingOfVersion = budgeted({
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

export const filesOfVersion = budgeted({
  on: versionSchema,
  name: 'files',
  summary: 'Its files, by path.',
  input: paged,
  output: versionFiles.output,
  itemsOf: (version, { limit }) => Math.min(version.fileCount, limit),
  load: (parents, page, { registry, caller }) => registry.files.listMany(parents, page, caller),
});

export const diagnosticsOfVersion = budgeted({
  on: versionSchema,
  name: 'diagnostics',
  summary: 'What the current rules find in it. Null if it requires a mod that is hidden from you or taken down.',
  input: paged,
  output: versionDiagnostics.output.nullable(),
  cost: 20,
  itemsOf: ({ errors, warnings }) => (errors === null ? UNCHECKED_ITEMS : 1 + errors + (warnings ?? 0)),
  load: async (parents, page, { registry, caller }) =>
    (await registry.versions.diagnosticsOfMany(parents, caller)).map((list) => list && pageFrom(list, page)),
});

export const detailsOfPin = budgeted({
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

export const detailsOfMatch = budgeted({
  on: fileMatchSchema,
  name: 'details',
  summary: 'The version that has the file.',
  input: none,
  output: versionSchema,
  load: (matches, _input, { registry, caller }) => registry.versions.getMany(matches, caller),
});

export const revisionsOfPack = budgeted({
  on: packSchema,
  name: 'revisions',
  summary: 'Its history, newest first.',
  input: paged,
  output: revisions.output,
  itemsOf: (pack, { limit }) => Math.min(pack.latestRevision, limit),
  load: (parents, page, { registry, caller }) =>
    registry.packs.historyOfMany(
      parents.map((parent) => parent.slug),
      page,
      caller,
    ),
});

export const latestOfPack = budgeted({
  on: packSchema,
  name: 'latest',
  summary: 'The revision that latestRevision names.',
  cost: 500,
  input: none,
  output: revisionSchema,
  load: (parents, _input, { registry, caller }) =>
    registry.packs.getMany(
      parents.map(({ slug, latestRevision }) => ({ pack: slug, revision: latestRevision })),
      caller,
    ),
});

export const detailsOfRevision = budgeted({
  on: revisionSummarySchema,
  name: 'details',
  summary: 'The revision, with its mods and load order.',
  input: none,
  output: revisionSchema,
  itemsOf: (revision) => 1 + revision.modCount,
  load: (parents, _input, { registry, caller }) => registry.packs.getMany(parents, caller),
});
