import { codePageIn } from '../../core/files/code-pages.ts';
import type { Original } from '../../core/files/tree.ts';
import type { Upload } from '../../core/files/upload.ts';
import type { Caller } from '../caller.ts';
import type { Preparation } from '../jobs.ts';
import type { Db } from '../store.ts';
import { storeBlobs } from './blobs.ts';
import { countsOf, storeDerivation } from './derived.ts';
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
  const { version, digest, upload, beneath, blobHashes, fileRows } = draft;
  const blobs = new Map<string, Uint8Array>();
  let size = 0;
  let storedSize = 0;
  upload.files.forEach((file, index) => {
    const content = file.bytes ?? file.index;
    if (content) blobs.set(blobHashes[index]!, content);
    size = Math.min(size + file.size, MAX_SIZE);
    storedSize += content?.length ?? 0;
  });
  await storeBlobs(tx, blobs);

  const choice: Choice = {
    root: upload.root,
    selected: upload.installer?.selected,
    codePage: codePageIn(upload.files),
  };
  const { id: versionId, publishedAt } = await tx.version.create({
    data: {
      modId,
      version,
      digest,
      fileCount: upload.files.length,
      size,
      storedSize,
      choice: JSON.stringify(choice),
      adjusts: draft.adjusts && JSON.stringify(draft.adjusts),
      publisherId: caller.id,
      ...countsOf(draft.diagnostics),
    },
    select: { id: true, publishedAt: true },
  });
  for (const rows of fileRows) {
    await tx.$executeRaw`
      INSERT INTO "File" ("versionId", position, path, "pathHash", sha256, size, kind, "blobSha256")
      SELECT ${versionId}::int, * FROM json_to_recordset(${rows}::json) AS given(position int, path text,
        "pathHash" text, sha256 text, size bigint, kind "FileKind", "blobSha256" text)`;
  }
  if (beneath.length > 0) {
    await tx.requirement.createMany({
      data: beneath.map((part, position) => ({
        versionId,
        position,
        requiredId: part.versionId,
        listedAt: part.listedAt,
      })),
    });
  }
  await storeDerivation(tx, versionId, draft);
  await tx.project.updateMany({ where: { id: modId }, data: { latestVersion: version, updatedAt: publishedAt } });
  return versionId;
}
