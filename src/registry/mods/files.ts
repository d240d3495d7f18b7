import { z } from 'zod';
import { LoadstoneError } from '../../core/diagnostics/errors.ts';
import { quote } from '../../core/diagnostics/wording.ts';
import type { Diff } from '../../core/diff/schemas.ts';
import { foldPath, sha256Of, type ModFile } from '../../core/files/mod-file.ts';
import type { VersionFile } from '../../core/files/schemas.ts';
import { notStored } from '../../core/files/version-file.ts';
import type { Page, PageRequest } from '../../core/paging.ts';
import type { JobRunner } from '../../jobs/workers.ts';
import type { Caller } from '../caller.ts';
import { diffJob } from '../jobs.ts';
import { bySlot, intKey, Keyset } from '../pages.ts';
import { visibleSql } from '../projects/access.ts';
import type { Pin } from '../schemas.ts';
import type { Layers } from '../sources/layers.ts';
import type { Store } from '../store.ts';
import { readBlobs } from './blobs.ts';
import { findRelease, findReleases } from './releases.ts';
import type { FileMatch } from './schemas.ts';

const fileKeys = new Keyset('files', intKey);
const matchKeys = new Keyset('matches', z.tuple([intKey, intKey]));

/** Access is checked when it is found, and its bytes are fetched only if the client does not have them. */
export interface Download<Content> {
  /** It changes when the content does. */
  readonly tag: string;
  readonly name: string;
  read(): Promise<Content>;
}

/** The files of versions. */
export class Files {
  readonly #store: Store;
  readonly #layers: Layers;

  constructor(store: Store, layers: Layers) {
    this.#store = store;
    this.#layers = layers;
  }

  /** For each version, a page of its files in order of path. */
  async listMany(pins: readonly Pin[], request: PageRequest, caller: Caller | null): Promise<Page<VersionFile>[]> {
    const { prisma } = this.#store;
    const { after = -1, take } = fileKeys.window(request);
    const releases = await findReleases(prisma, pins, caller);
    const rows = await prisma.$queryRaw<(VersionFile & { slot: number; position: number })[]>`
      SELECT asked.slot::int, f.position, f.path, f.sha256, f.size::float8, f.kind::text
      FROM unnest(${releases.map((release) => release.versionId)}::int[]) WITH ORDINALITY AS asked(id, slot)
      CROSS JOIN LATERAL (SELECT * FROM "File" WHERE "versionId" = asked.id AND position > ${after}
        ORDER BY position LIMIT ${take}) f
      ORDER BY asked.slot, f.position`;
    return bySlot(pins.length, rows).map((files, index) =>
      fileKeys.page(
        request,
        files,
        (file) => file.position,
        ({ slot, position, ...file }) => file,
        releases[index]!.fileCount,
      ),
    );
  }

  /** By its path in any letter case, with either slash. */
  async download(pin: Pin, path: string, caller: Caller | null): Promise<Download<Uint8Array>> {
    const { prisma } = this.#store;
    const { versionId, slug, version } = await findRelease(prisma, pin, caller);
    const pathHash = sha256Of(foldPath(path.replaceAll('\\', '/')));
    const file = await prisma.file.findUnique({ where: { versionId_pathHash: { versionId, pathHash } } });
    const absent = (): LoadstoneError =>
      new LoadstoneError('file-not-found', `Version ${quote(version)} of ${quote(slug)} has no file ${quote(path)}.`);
    if (!file) throw absent();
    const { sha256 } = file;
    const length = Number(file.size);
    if (file.kind !== 'stored') throw notStored({ ...file, size: length });
    const read = async (): Promise<Uint8Array> => {
      const bytes = (await readBlobs(prisma, [{ sha256, length }])).get(sha256);
      if (!bytes) throw absent();
      return bytes;
    };
    return { tag: sha256, name: file.path.slice(file.path.lastIndexOf('/') + 1), read };
  }

  /** A version's own stored files, without those of what it requires. */
  async downloadAll(pin: Pin, caller: Caller | null): Promise<Download<ModFile[]>> {
    const release = await findRelease(this.#store.prisma, pin, caller);
    const read = async (): Promise<ModFile[]> =>
      (await this.#layers.load([release]))[0]!.files.filter((file) => file.bytes);
    return { tag: `${release.digest}-${release.renewals}`, name: `${release.slug}-${release.version}`, read };
  }

  /** Of the versions' own files, without those of what they require. */
  async diff(
    mod: string,
    from: string,
    to: string,
    caller: Caller | null,
    workers: JobRunner = this.#store.workers,
  ): Promise<Diff> {
    const pins = [from, to].map((version) => ({ mod, version }));
    const [before, after] = await this.#layers.load(await findReleases(this.#store.prisma, pins, caller));
    return workers.run(diffJob, { before: before!, after: after! });
  }

  /** Newest first. */
  async findByHash(sha256: string, request: PageRequest, caller: Caller | null): Promise<Page<FileMatch>> {
    const { after: [versionId, position] = [2 ** 31 - 1, 0], take } = matchKeys.window(request);
    const rows = await this.#store.prisma.$queryRaw<(FileMatch & { versionId: number; position: number })[]>`
      SELECT p.slug AS mod, v.version, v."yankedAt" IS NOT NULL AS yanked,
        f.path, f.sha256, f.size::float8, f.kind::text, f."versionId", f.position
      FROM "File" f JOIN "Version" v ON v.id = f."versionId" JOIN "Project" p ON p.id = v."modId"
      WHERE f.sha256 = ${sha256.toLowerCase()} AND ${visibleSql(caller)}
        AND f."versionId" <= ${versionId} AND (f."versionId" < ${versionId} OR f.position > ${position})
      ORDER BY f."versionId" DESC, f.position LIMIT ${take}`;
    return matchKeys.page(
      request,
      rows,
      (row) => [row.versionId, row.position],
      ({ versionId, position, ...match }) => match,
    );
  }
}
