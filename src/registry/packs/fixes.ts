import { randomBytes } from 'node:crypto';
import type { ModFile } from '../../core/files/mod-file.ts';
import type { FileTree, Original } from '../../core/files/tree.ts';
import type { Upload } from '../../core/files/upload.ts';
import type { JobRunner } from '../../jobs/workers.ts';
import type { Caller } from '../caller.ts';
import { prepareJob } from '../jobs.ts';
import { MAX_DESCRIPTION_LENGTH, MAX_NOTE_LENGTH } from '../limits.ts';
import { keepContent, lockSlug } from '../locks.ts';
import { insertVersion } from '../mods/insert-version.ts';
import { checkParts, findBeneath, type Release, type RequiredRelease } from '../mods/releases.ts';
import { slugWordsOf } from '../names.ts';
import { findGuard, writable } from '../projects/access.ts';
import { alignFixes } from '../projects/fix-access.ts';
import type { Layers } from '../sources/layers.ts';
import { write, type Db, type Store } from '../store.ts';
import { checkBase } from './base-revision.ts';
import { checkPackSize, insertRevision } from './new-revision.ts';
import { findPinned, findRevisions, type FoundRevision, type RevisionRef } from './revisions.ts';
import type { AddedFix } from './schemas.ts';

const VERSION = '1';
const MAX_STEM_LENGTH = 100;

export interface FixRequest {
  readonly pack: string;
  /** The revision that the fix was made for, which must still be the newest. */
  readonly revision: number;
  /** That revision's files. */
  readonly tree: FileTree;
  readonly files: readonly ModFile[];
  /** The paths of the files whose settings it changes. Its own files may replace them, or lie beside them. */
  readonly edited: readonly string[];
  readonly description: string;
  readonly note: string;
}

/** Override mods that belong to one pack. */
export class Fixes {
  readonly #store: Store;
  readonly #layers: Layers;

  constructor(store: Store, layers: Layers) {
    this.#store = store;
    this.#layers = layers;
  }

  /** The mod and the revision that pins it last are stored together or not at all. */
  async add(request: FixRequest, caller: Caller, workers: JobRunner = this.#store.workers): Promise<AddedFix> {
    const { pack, tree, files } = request;
    const { prisma } = this.#store;
    const paths = [...new Set([...request.edited, ...files.map(({ path }) => path)])];
    const adjusts = paths.map((path): Original => [path, tree.get(path)?.sha256 ?? null]);
    const [, releases] = await findWithPins(prisma, { pack, revision: request.revision }, caller);
    const adjusted = await adjustedBy(prisma, paths, tree, releases);
    const beneath = await withRequired(prisma, adjusted);
    const upload: Upload = { files, root: '.', diagnostics: [], alternatives: [] };
    const prepared = await workers.run(prepareJob, {
      upload,
      beneath: await this.#layers.load(beneath, beneath.length),
    });

    return write(this.#store, async (tx, announce) => {
      await keepContent(tx);
      await lockSlug(tx, 'pack', pack);
      // None of them may turn private unnoticed while a copy of its file is stored.
      for (const slug of adjusted.map((release) => release.slug).sort()) await lockSlug(tx, 'mod', slug);
      const [latest, pinned] = await findWithPins(tx, { pack }, caller);
      const { projectId: packId, ownerId } = writable('pack', pack, latest, caller);
      checkBase(pack, request.revision, latest.revision);
      checkParts(latest, pinned, caller);
      checkPackSize([
        ...pinned,
        { fileCount: files.length, storedSize: files.reduce((sum, { size }) => sum + size, 0) },
      ]);

      const mod = await freeSlug(tx, adjusted.at(-1)?.slug ?? '');
      const { game } = await tx.project.findUniqueOrThrow({ where: { id: packId }, select: { game: true } });
      const description = cut(request.description, MAX_DESCRIPTION_LENGTH);
      const { id } = await tx.project.create({
        data: { kind: 'mod', slug: mod, packId, ownerId, game, description, searchTerms: [] },
        select: { id: true },
      });
      const versionId = await insertVersion(
        tx,
        id,
        { ...prepared, version: VERSION, upload, beneath, adjusts },
        caller,
      );
      await alignFixes(tx, announce, [id]);

      const revision = latest.revision + 1;
      const versionIds = [...pinned.map((release) => release.versionId), versionId];
      const note = cut(request.note, MAX_NOTE_LENGTH);
      await insertRevision(tx, announce, { pack, packId, revision, versionIds, plugins: latest.plugins, note }, caller);
      return { pack, revision, mod, version: VERSION };
    });
  }
}

async function findWithPins(db: Db, ref: RevisionRef, caller: Caller): Promise<[FoundRevision, Release[]]> {
  const found = (await findRevisions(db, [ref], caller))[0]!;
  return [found, (await findPinned(db, [found.revisionId]))[0]!];
}

/** The mods that these files come from, in the pack's order. An earlier fix stands for the mods that it adjusts. */
async function adjustedBy(
  db: Db,
  paths: readonly string[],
  tree: FileTree,
  pinned: readonly Release[],
): Promise<Release[]> {
  const slugs = new Set(paths.map((path) => tree.get(path)?.mod));
  const owners = pinned.filter(({ slug }) => slugs.has(slug));
  const fixIds = owners.filter(({ packId }) => packId !== null).map(({ versionId }) => versionId);
  const behind = (await findBeneath(db, fixIds)).flat().filter(({ listedAt }) => listedAt !== null);
  const originals = new Map(
    [...behind, ...owners.filter(({ packId }) => packId === null)].map((release) => [release.slug, release]),
  );
  const inPack = pinned.filter(({ slug }) => originals.delete(slug));
  return [...originals.values(), ...inPack];
}

/** What they build on lies beneath the fix too, when it is checked alone, unless some of its readers could not have that. */
async function withRequired(db: Db, adjusted: readonly Release[]): Promise<RequiredRelease[]> {
  const ids = adjusted.map(({ versionId }) => versionId);
  const required = (await findBeneath(db, ids))
    .flat()
    .filter((part) => !part.private && !part.takenDownAt && !ids.includes(part.versionId));
  return [
    ...new Map(required.map((part) => [part.versionId, { ...part, listedAt: null }])).values(),
    ...adjusted.map((release, listedAt) => ({ ...release, listedAt })),
  ];
}

/** Its ending is random, so that nobody can take it first, or learn of a private fix by trying to. */
async function freeSlug(tx: Db, adjusted: string): Promise<string> {
  const stem = slugWordsOf(adjusted.slice(adjusted.indexOf('.') + 1).slice(0, MAX_STEM_LENGTH));
  for (;;) {
    const slug = `${stem && `${stem}-`}fix-${randomBytes(4).toString('hex')}`;
    await lockSlug(tx, 'mod', slug);
    if (!(await findGuard(tx, 'mod', slug))) return slug;
  }
}

function cut(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1).toWellFormed()}…` : text;
}
