import { codePageIn } from '../../core/files/code-pages.ts';
import type { Original } from '../../core/files/tree.ts';
import type { Upload } from '../../core/files/upload.ts';
import { asRows, statementsOf, timestampOf } from '../batches.ts';
import type { Caller } from '../caller.ts';
import type { Preparation } from '../jobs.ts';
import type { Db } from '../store.ts';
import { storeBlobs } from './blobs.ts';
import { countsOf, storeDerivations } from './derived.ts';
import type { RequiredRelease } from './releases.ts';

/** The largest size that JSON carries exactly. Sizes of assets are the uploader's word. */
const MAX_SIZE = Number.MAX_SAFE_INTEGER;

/** What a version records of how its files were picked from the upload. */
export interface Choice {
  readonly root: string;
  readonly selected?: string[];
  readonly codePage?: number;
}

export interface Draft extends Preparation {
  readonly version: string;
  readonly upload: Upload;
  readonly beneath: readonly RequiredRelease[];
  /** Only of a fix. */
  readonly adjusts?: readonly Original[];
}

/** The content must be kept, and the slug locked. Gives the id. */
export async function insertVersion(tx: Db, modId: number, draft: Draft, caller: Caller): Promise<number> {
  const now = new Date();
  const [id] = await insertVersions(tx, new Map([[modId, draft]]), caller, now);
  await tx.project.updateMany({ where: { id: modId }, data: { latestVersion: draft.version, updatedAt: now } });
  return id!;
}

/** Each mod's draft, in hardly more statements than one takes. The mods must already name them as their latest. */
export async function insertVersions(
  tx: Db,
  drafts: ReadonlyMap<number, Draft>,
  caller: Caller,
  now: Date,
): Promise<number[]> {
  const blobs = new Map<string, Uint8Array>();
  const data = Array.from(drafts, ([modId, draft]) => {
    const { version, digest, upload, blobHashes } = draft;
    let size = 0;
    let storedSize = 0;
    upload.files.forEach((file, index) => {
      const content = file.bytes ?? file.index;
      if (content) blobs.set(blobHashes[index]!, content);
      size = Math.min(size + file.size, MAX_SIZE);
      storedSize += content?.length ?? 0;
    });
    const choice: Choice = {
      root: upload.root,
      selected: upload.installer?.selected,
      codePage: codePageIn(upload.files),
    };
    return {
      modId,
      version,
      digest,
      fileCount: upload.files.length,
      size,
      storedSize,
      choice: JSON.stringify(choice),
      adjusts: draft.adjusts && JSON.stringify(draft.adjusts),
      ...countsOf(draft.diagnostics),
    };
  });
  await storeBlobs(tx, blobs);

  const created = await tx.$queryRaw<{ id: number; modId: number }[]>`
    INSERT INTO "Version" ("publisherId", "publishedAt", "modId", version, digest, "fileCount", size, "storedSize",
      choice, adjusts, "rulesVersion", errors, warnings)
    SELECT ${caller.id}::int, ${timestampOf(now)}, given.* FROM json_to_recordset(${asRows(data)}::json)
      AS given("modId" int, version text, digest text, "fileCount" int, size bigint, "storedSize" int,
        choice text, adjusts text, "rulesVersion" int, errors int, warnings int)
    RETURNING id, "modId"`;
  const versions = created.map(({ id, modId }) => [id, drafts.get(modId)!] as const);
  for (const lists of statementsOf(versions.map(([id, { fileRows }]) => [id, fileRows]))) {
    await tx.$executeRaw`
      INSERT INTO "File" ("versionId", position, path, "pathHash", sha256, size, kind, "blobSha256")
      SELECT list.id, given.* FROM json_to_recordset(${lists}::json) AS list(id int, rows json),
        json_to_recordset(list.rows) AS given(position int, path text,
          "pathHash" text, sha256 text, size bigint, kind "FileKind", "blobSha256" text)`;
  }
  const requirements = versions.flatMap(([versionId, { beneath }]) =>
    beneath.map((part, position) => ({ versionId, position, requiredId: part.versionId, listedAt: part.listedAt })),
  );
  if (requirements.length > 0) await tx.requirement.createMany({ data: requirements });
  await storeDerivations(tx, versions);
  return created.map(({ id }) => id);
}
