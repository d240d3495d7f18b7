import { createHash } from 'node:crypto';
import { indexerFor } from './claims.ts';
import { isJunk } from './junk.ts';
import { isStored, storedLimitOf } from './kinds.ts';
import { checkFileCount, checkStoredBytes } from './limits.ts';
import { isGameArchive, needOf } from './needs.ts';
import { cleanPath } from './paths.ts';
import type { UploadFile } from './upload.ts';

/** Takes one file's content as it streams past. */
export interface FileSink {
  /** The chunk may be reused after the call. */
  write(chunk: Uint8Array): void;
  end(): void;
}

const DISCARD: FileSink = { write() {}, end() {} };

/** Gathers the files of one upload, under the paths that they came with, and holds them to the limits. */
export class Intake {
  readonly files: UploadFile[] = [];
  #heldBytes = 0;
  #roomForPlugins: number;

  /** @param roomForPlugins How many bytes of plugins and graphs to keep as `original`, beside their indexes. */
  constructor(roomForPlugins = 0) {
    this.#roomForPlugins = roomForPlugins;
  }

  /** An asset is hashed and let go, a plugin, game archive or Havok file is indexed, and text is kept. */
  open(writtenPath: string): FileSink {
    const path = cleanPath(writtenPath);
    if (isJunk(path)) return DISCARD;
    const hash = createHash('sha256');
    const indexer = indexerFor(path);
    const keepsOriginal =
      indexer !== undefined && this.#roomForPlugins > 0 && needOf(path) === 'index' && !isGameArchive(path);
    const limit = keepsOriginal ? this.#roomForPlugins - 1 : storedLimitOf(path);
    let chunks: Uint8Array[] = [];
    let size = 0;
    return {
      write: (chunk) => {
        hash.update(chunk);
        indexer?.write(chunk);
        size += chunk.length;
        if (size <= limit) chunks.push(new Uint8Array(chunk));
        else chunks = [];
      },
      end: () => {
        const bytes = size <= limit ? joined(chunks, size) : undefined;
        if (bytes && keepsOriginal) this.#roomForPlugins -= size;
        this.add({
          path,
          sha256: hash.digest('hex'),
          size,
          ...(indexer && { index: indexer.end() }),
          ...(bytes && isStored(path, bytes) && { bytes }),
          ...(bytes && keepsOriginal && { original: bytes }),
        });
      },
    };
  }

  addContent(writtenPath: string, content: Uint8Array): void {
    const sink = this.open(writtenPath);
    sink.write(content);
    sink.end();
  }

  /** Its path is already clean. */
  add(file: UploadFile): void {
    checkFileCount(this.files.push(file));
    this.#heldBytes += (file.bytes?.length ?? 0) + (file.index?.length ?? 0);
    checkStoredBytes(this.#heldBytes);
  }
}

/** In memory of its own: a slice of Node's shared pool would take the whole pool along to another thread. */
function joined(chunks: readonly Uint8Array[], size: number): Buffer {
  const bytes = Buffer.allocUnsafeSlow(size);
  let offset = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return bytes;
}
