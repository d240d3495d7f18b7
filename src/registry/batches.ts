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
