// The export format: gzipped JSON lines. A header, then batches of rows table by table, then the SHA-256 of every line
// before it. Backups outlive releases, so a change here needs a new version, and every older one must still import.

export const EXPORT_FORMAT = 'loadstone-export';
/** 2 adds `packId` to projects and `adjusts` to versions. A row of version 1 lacks them, and they are read as null. */
export const EXPORT_VERSION = 2;

export interface ExportedTable {
  /** Its name in the file, which stays when the schema changes. */
  readonly name: string;
  readonly table: string;
  readonly columns: readonly string[];
  /** The columns that order its rows. */
  readonly key: readonly string[];
  /** Fewer where one row can be long. */
  readonly rowsPerLine: number;
}

/** Rows of `{sha256, base64}`. They come first, since files point to them. */
export const BLOBS = 'blobs';

/** Each after those that it points to. What can be derived is left out, and rebuilt after an import. */
export const TABLES: readonly ExportedTable[] = [
  table('accounts', 'Account', 'id', 'name admin createdAt'),
  table('tokens', 'Token', 'id', 'accountId sha256 label createdAt'),
  table(
    'projects',
    'Project',
    'id',
    'kind slug ownerId private game description author latestVersion latestRevision createdAt updatedAt takenDownAt takedownReason packId',
    200,
  ),
  table('maintainers', 'Maintainer', 'projectId accountId'),
  table(
    'versions',
    'Version',
    'id',
    'modId version digest fileCount size storedSize renewals choice publisherId publishedAt yankedAt yankReason adjusts',
    200,
  ),
  table('files', 'File', 'versionId position', 'path sha256 size kind blobSha256'),
  table('requirements', 'Requirement', 'versionId position', 'requiredId listedAt'),
  table('revisions', 'Revision', 'id', 'packId revision modCount plugins note authorId createdAt', 20),
  table('pins', 'Pin', 'revisionId position', 'versionId'),
  table('reviews', 'Review', 'packId findingId fingerprint', 'note reviewerId reviewedAt'),
];

/** How many rows of each kind were moved. */
export type TransferCounts = Record<string, number>;

/** The longest that a timer can run. A transfer takes as long as its stream does. */
export const TRANSFER_TIMEOUT_MS = 2 ** 31 - 1;

export const WITHOUT_TIMEOUTS = `SELECT set_config('statement_timeout', '0', true),
  set_config('idle_in_transaction_session_timeout', '0', true)`;

export function columnList(columns: readonly string[]): string {
  return columns.map((column) => `"${column}"`).join(', ');
}

function table(name: string, table: string, key: string, others = '', rowsPerLine = 2000): ExportedTable {
  return { name, table, key: key.split(' '), columns: `${key} ${others}`.trim().split(' '), rowsPerLine };
}
