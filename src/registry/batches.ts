import { Prisma } from '../generated/client.ts';

const BATCH_ROWS = 2000;
const BATCH_BYTES = 4 * 1024 * 1024;

/** Splits rows so that no one statement holds the event loop, or the embedded database's memory, for long. */
export function* inBatches<Item>(
  items: Iterable<Item>,
  bytesOf: (item: Item) => number,
  rowsOf: (item: Item) => number = () => 1,
): Generator<Item[]> {
  let batch: Item[] = [];
  let rows = 0;
  let bytes = 0;
  for (const item of items) {
    if (batch.length > 0 && (rows + rowsOf(item) > BATCH_ROWS || bytes + bytesOf(item) > BATCH_BYTES)) {
      yield batch;
      [batch, rows, bytes] = [[], 0, 0];
    }
    batch.push(item);
    rows += rowsOf(item);
    bytes += bytesOf(item);
  }
  if (batch.length > 0) yield batch;
}

/** About what a row of a file or use takes as JSON. */
const ROW_CHARACTERS = 250;

/** Joins versions' JSON lists of rows, without reading them, into JSON lists of `{id, rows}`: one for each statement. */
export function* statementsOf(
  versions: readonly (readonly [id: number, lists: readonly string[]])[],
): Generator<string> {
  const parts = versions.flatMap(([id, lists]) => lists.map((rows) => `{"id":${id},"rows":${rows}}`));
  const lengthOf = ({ length }: string): number => length;
  for (const batch of inBatches(parts, lengthOf, (part) => part.length / ROW_CHARACTERS)) yield `[${batch.join()}]`;
}

/** For `json_to_recordset`. Prisma's own `createMany` takes longer to write its statement than Postgres to run it. */
export function asRows(rows: readonly object[]): string {
  // Postgres refuses half a character in JSON.
  return JSON.stringify(rows, (_name, value: unknown) => (typeof value === 'string' ? value.toWellFormed() : value));
}

/** As Prisma stores a time: in UTC, whatever the connection's zone. */
export function timestampOf(time: Date): Prisma.Sql {
  return Prisma.sql`(${time.toISOString()}::timestamptz AT TIME ZONE 'UTC')`;
}
