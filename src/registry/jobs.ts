// The registry's slow work. Rows come back as JSON text, which the event loop passes to Postgres without reading.
import type { Validation } from '../core/check/schemas.ts';
import { checkUpload, shortened, type UploadValidation } from '../core/check/upload.ts';
import { conclude, examine } from '../core/check/validate.ts';
import { ConfigSet } from '../core/config-set.ts';
import { diffSets } from '../core/diff/diff.ts';
import type { Diff } from '../core/diff/schemas.ts';
import { uploadFromInputs, type KnownContent } from '../core/files/inputs.ts';
import { digestOf } from '../core/files/digest.ts';
import { foldPath, sha256Of, type ModFile } from '../core/files/mod-file.ts';
import type { FileInput, UploadOptions } from '../core/files/schemas.ts';
import type { Layer } from '../core/files/tree.ts';
import type { Upload } from '../core/files/upload.ts';
import type { Use, UseKind } from '../core/forms/use.ts';
import { mayName, unreadFilesOf } from '../core/unread.ts';
import { subjectOf, usesBySubject } from '../core/uses.ts';
import type { Job } from '../jobs/workers.ts';
import { aboutMod, refuseEmpty } from './mods/refusals.ts';

const ROWS_PER_STATEMENT = 2000;
const MAX_USE_TEXT = 500;

/** The subject of the rows that list a version's unread files. No hash is spelled so. */
export const UNREAD_SUBJECT = 'unread';
export const MAX_LISTED_UNREAD = 20;

export interface Derivation extends Validation {
  /** JSON lists of `{position, subject, detail}`. */
  readonly useRows: string[];
}

interface Manifest {
  readonly digest: string;
  /** JSON lists of the columns of the table of files. */
  readonly fileRows: string[];
  /** For each file of the upload, the hash of what is kept of it. */
  readonly blobHashes: (string | null)[];
}

export interface Preparation extends Manifest, Derivation {
  /** Also about how the files were packed, and an installer's other options, which are not stored. */
  readonly told: UploadValidation;
  /** How many of those were errors, before the list was shortened. */
  readonly toldErrors: number;
}

export type UseDetail = Omit<Use, 'key' | 'mod'>;

/** Everything that a publish writes, and what it tells the uploader. */
export function prepare({ upload, beneath }: { upload: Upload; beneath: readonly Layer[] }): Preparation {
  const derivation = derive({ files: upload.files, beneath });
  const plain = !upload.installer && upload.diagnostics.length === 0;
  const { valid, diagnostics, coverage, ignored } = plain ? derivation : checkUpload(upload, { beneath });
  const toldErrors = diagnostics.filter(({ severity }) => severity === 'error').length;
  const told = shortened({ valid, diagnostics, coverage, ignored });
  return { ...manifestOf(upload.files), ...derivation, told, toldErrors };
}

/** For the first versions of many mods, from their requests' files. An error names its mod. */
export async function prepareNew(input: {
  mods: readonly ({ mod: string; files: readonly FileInput[] } & UploadOptions)[];
  known: KnownContent;
}): Promise<(Preparation & { upload: Upload })[]> {
  const prepared = [];
  for (const { mod, files, ...options } of input.mods) {
    try {
      const upload = await uploadFromInputs(files, options, input.known);
      refuseEmpty(upload);
      prepared.push({ ...prepare({ upload, beneath: [] }), upload });
    } catch (error) {
      throw aboutMod(mod, error);
    }
  }
  return prepared;
}

/** What the rules make of a version's files. */
export function derive({ files, beneath }: { files: readonly ModFile[]; beneath: readonly Layer[] }): Derivation {
  const set = new ConfigSet([...beneath, { mod: null, files }]);
  const rows: object[] = [];
  for (const [subject, uses] of usesBySubject(set)) {
    for (const use of uses) {
      if (use.mod === null) rows.push({ position: rows.length, subject, detail: JSON.stringify(detailOf(use)) });
    }
  }
  const examination = examine(set);
  for (const { path } of unreadFilesOf(set, examination).slice(0, MAX_LISTED_UNREAD)) {
    rows.push({ position: rows.length, subject: UNREAD_SUBJECT, detail: JSON.stringify({ path }) });
  }
  return { ...conclude(examination, set.tree.layers), useRows: asStatements(rows) };
}

export function diff({ before, after }: { before: Layer; after: Layer }): Diff {
  return diffSets(new ConfigSet([before]), new ConfigSet([after]));
}

export function findUses(
  set: ConfigSet,
  { kind, name, from, take }: { kind: UseKind; name: string; from: number; take: number },
): { total: number; uses: (UseDetail & { mod: string })[]; unread: { mod: string; path: string }[] } {
  const uses = usesBySubject(set).get(subjectOf(kind, name)) ?? [];
  return {
    total: uses.length,
    uses: uses.slice(from, from + take).map((use) => ({ ...detailOf(use), mod: use.mod! })),
    unread: mayName(set, kind, name)
      .slice(0, MAX_LISTED_UNREAD)
      .map(({ mod, path }) => ({ mod: mod!, path })),
  };
}

function manifestOf(files: readonly ModFile[]): Manifest {
  const blobHashes = files.map(({ sha256, bytes, index }) => (bytes ? sha256 : index ? sha256Of(index) : null));
  const rows = files
    .map((file, index) => ({ file, blobSha256: blobHashes[index], key: Buffer.from(foldPath(file.path)) }))
    .sort((a, b) => a.key.compare(b.key))
    .map(({ file, blobSha256, key }, position) => {
      const { path, sha256, size, bytes, index } = file;
      const kind = bytes ? 'stored' : index ? 'indexed' : 'asset';
      return { position, path, pathHash: sha256Of(key), sha256, size, kind, blobSha256 };
    });
  return { digest: digestOf(files), fileRows: asStatements(rows), blobHashes };
}

function detailOf({ kind, text, role, path, line, column, endLine, endColumn }: Use): UseDetail {
  const shown = text.length > MAX_USE_TEXT ? `${text.slice(0, MAX_USE_TEXT)}…` : text;
  return { kind, text: shown, role, path, line, column, endLine, endColumn };
}

function asStatements(rows: readonly object[]): string[] {
  const statements: string[] = [];
  for (let from = 0; from < rows.length; from += ROWS_PER_STATEMENT) {
    statements.push(JSON.stringify(rows.slice(from, from + ROWS_PER_STATEMENT)));
  }
  return statements;
}

/** For checking one upload, comparing two versions or finding a pack's uses. */
const REGISTRY_JOB_DEADLINE_MS = 120_000;

const shared = { module: import.meta.url, deadlineMs: REGISTRY_JOB_DEADLINE_MS };

export const prepareJob: Job<typeof prepare> = { ...shared, name: 'prepare', lane: 'uploads' };
export const prepareNewJob: Job<typeof prepareNew> = { ...shared, name: 'prepareNew', lane: 'uploads' };
export const deriveJob: Job<typeof derive> = { ...shared, name: 'derive', lane: 'uploads' };
export const diffJob: Job<typeof diff> = { ...shared, name: 'diff', lane: 'uploads' };
export const findUsesJob: Job<typeof findUses> = { ...shared, name: 'findUses', lane: 'analysis' };
