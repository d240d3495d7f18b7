import { LRUCache } from 'lru-cache';
import { LoadstoneError } from '../../core/diagnostics/errors.ts';
import { quote } from '../../core/diagnostics/wording.ts';
import { withCodePage } from '../../core/files/code-pages.ts';
import type { ModFile } from '../../core/files/mod-file.ts';
import type { Layer, Original } from '../../core/files/tree.ts';
import type { FileKind } from '../../generated/enums.ts';
import { inBatches } from '../batches.ts';
import { readBlobs } from '../mods/blobs.ts';
import type { Release } from '../mods/releases.ts';
import type { Db } from '../store.ts';

const FILES_PER_QUERY = 5000;
const FILE_OVERHEAD_BYTES = 500;

/** As the query below spells it: JSON is read several times faster than as many rows. */
type FileRow = [path: string, sha256: string, size: number, kind: FileKind, blob: string | null, length: number | null];

/** Equal only for the same files, even if the database is restored from a backup and gives an id out again. */
export function contentKeyOf({ versionId, renewals, digest, codePage }: Release): string {
  return `${versionId}:${renewals}:${digest}:${codePage}`;
}

/** Gives the part of a version's files that is to be kept. */
type Reduce = (files: readonly ModFile[]) => Promise<readonly ModFile[]>;

/** The files of versions. They never change, so this cache needs no invalidation; callers check access first. */
export class Layers {
  readonly #db: Db;
  readonly #reduce: Reduce | undefined;
  readonly #files: LRUCache<string, readonly ModFile[]>;
  /** Those too that have left the cache while a pack still holds them, so that a large pack's are not read twice. */
  readonly #held = new Map<string, WeakRef<readonly ModFile[]>>();
  readonly #released = new FinalizationRegistry<string>((key) => {
    if (!this.#held.get(key)?.deref()) this.#held.delete(key);
  });
  /** A read that fails gives undefined, since its error may name a mod that only its own caller may see. */
  readonly #reading = new Map<string, Promise<readonly ModFile[] | undefined>>();

  constructor(db: Db, maxBytes: number, reduce?: Reduce) {
    this.#reduce = reduce;
    this.#db = db;
    this.#files = new LRUCache({ maxSize: Math.max(1, Math.floor(maxBytes)) });
  }

  /** @param required How many of the first releases lie beneath a patch. */
  async load(releases: readonly Release[], required = 0): Promise<Layer[]> {
    const found = new Map(releases.map((release) => [release, this.#atHand(contentKeyOf(release))]));
    const missing = releases.filter((release) => !found.get(release));
    const batches = inBatches(
      missing,
      () => 0,
      (release) => release.fileCount,
    );
    for (const batch of batches) {
      for (let left = batch; left.length > 0; left = left.filter((release) => !found.get(release))) {
        const lists = await this.#readOrJoin(left);
        left.forEach((release, at) => found.set(release, lists[at]));
      }
    }
    return releases.map((release, index) => ({
      mod: release.slug,
      files: found.get(release)!,
      ...(release.adjusts !== null && { adjusts: JSON.parse(release.adjusts) as Original[] }),
      ...(index < required && { required: true }),
    }));
  }

  #atHand(key: string): readonly ModFile[] | undefined {
    return this.#files.get(key) ?? this.#held.get(key)?.deref();
  }

  /** Reads those that nobody else is reading. Undefined for one whose read by somebody else failed. */
  async #readOrJoin(releases: readonly Release[]): Promise<(readonly ModFile[] | undefined)[]> {
    const shared = releases.map(contentKeyOf).map((key) => this.#atHand(key) ?? this.#reading.get(key));
    const own = releases.filter((_, at) => !shared[at]);
    const reading = readFiles(this.#db, own, this.#reduce);
    for (const release of own) {
      const key = contentKeyOf(release);
      const keep = (files: readonly ModFile[]): readonly ModFile[] => {
        this.#files.set(key, files, { size: release.storedSize + (release.fileCount + 1) * FILE_OVERHEAD_BYTES });
        this.#held.set(key, new WeakRef(files));
        this.#released.register(files, key);
        return files;
      };
      const kept = reading.then(
        (read) => keep(read.get(release)!),
        () => undefined,
      );
      this.#reading.set(
        key,
        kept.finally(() => this.#reading.delete(key)),
      );
    }
    const read = await reading;
    return Promise.all(releases.map(async (release, at) => shared[at] ?? read.get(release)));
  }
}

async function readFiles(
  db: Db,
  releases: readonly Release[],
  reduce: Reduce | undefined,
): Promise<Map<Release, readonly ModFile[]>> {
  const rows = new Map(releases.map((release): [number, FileRow[]] => [release.versionId, []]));
  const most = Math.max(...releases.map((release) => release.fileCount));
  for (let from = 0; from < most; from += FILES_PER_QUERY) {
    const parts = await db.$queryRaw<{ id: number; files: string | null }[]>`
      SELECT asked.id, (
        SELECT json_agg(json_build_array(f.path, f.sha256, f.size, f.kind, f."blobSha256",
          (SELECT octet_length(b.bytes) FROM "Blob" b WHERE b.sha256 = f."blobSha256")) ORDER BY f.position)::text
        FROM "File" f
        WHERE f."versionId" = asked.id AND f.position >= ${from} AND f.position < ${from + FILES_PER_QUERY}) AS files
      FROM unnest(${[...rows.keys()]}::int[]) AS asked(id)`;
    for (const { id, files } of parts) rows.get(id)!.push(...(JSON.parse(files ?? '[]') as FileRow[]));
  }
  const refs = [...rows.values()]
    .flat()
    .flatMap(([, , , , sha256, length]) => (sha256 ? { sha256, length: length! } : []));
  const blobs = await readBlobs(db, refs);
  const lists = new Map<Release, readonly ModFile[]>();
  for (const release of releases) {
    const files = filesOf(release, rows.get(release.versionId)!, blobs);
    lists.set(release, reduce ? await reduce(files) : files);
  }
  return lists;
}

function filesOf(
  release: Release,
  rows: readonly FileRow[],
  blobs: ReadonlyMap<string, Uint8Array>,
): readonly ModFile[] {
  if (rows.length !== release.fileCount || rows.some(([, , , , blob]) => blob !== null && !blobs.has(blob))) {
    // Only a takedown or a renewed index deletes anything, and either may commit between two of the queries above.
    throw new LoadstoneError('busy', `The mod ${quote(release.slug)} changed while it was being read. Try again.`);
  }
  const files = rows.map(([path, sha256, size, kind, blob]): ModFile => {
    if (kind === 'asset') return { path, sha256, size };
    return kind === 'stored'
      ? { path, sha256, size, bytes: blobs.get(blob!)! }
      : { path, sha256, size, index: blobs.get(blob!)! };
  });
  return withCodePage(files, release.codePage);
}
