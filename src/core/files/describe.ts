import { MAX_RETURNED_BYTES } from './limits.ts';
import type { UploadedFile } from './schemas.ts';
import { asBuffer, decodeText } from './text.ts';
import type { UploadFile } from './upload.ts';

/** Files as a client needs them to show them and send them again. Past the limit, the largest come without content. */
export function describeFiles(files: readonly UploadFile[]): UploadedFile[] {
  let room = MAX_RETURNED_BYTES;
  const returned = new Set(
    files
      .filter(({ bytes, original }) => bytes ?? original)
      .sort((a, b) => a.size - b.size)
      .filter(({ size }) => (room -= size) >= 0),
  );
  return files.map((file) => ({
    path: file.path,
    sha256: file.sha256,
    size: file.size,
    kind: file.bytes ? 'text' : file.index ? 'indexed' : 'asset',
    ...(returned.has(file) && contentOf(file)),
  }));
}

function contentOf({
  bytes,
  original,
}: UploadFile): Pick<UploadedFile, 'content' | 'base64' | 'encoding' | 'byteOrderMark'> {
  if (!bytes) return { base64: asBuffer(original!).toString('base64') };
  const { text, encoding, byteOrderMark } = decodeText(bytes);
  if (encoding === 'utf-8' && !byteOrderMark) return { content: text };
  return { content: text, base64: asBuffer(bytes).toString('base64'), encoding, byteOrderMark };
}
