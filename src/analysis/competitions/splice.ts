import type { Span } from '../../core/diagnostics/positions.ts';
import { decodeText } from '../../core/files/text.ts';

/** A file's own bytes, with ASCII in place of a span of its decoded text. Not for UTF-16, which no config may be. */
export function spliced(bytes: Uint8Array, { start, end }: Span, written: string): Uint8Array {
  const { text, encoding, byteOrderMark } = decodeText(bytes);
  const byteAt = (offset: number): number =>
    (byteOrderMark ? 3 : 0) + (encoding === 'utf-8' ? Buffer.byteLength(text.slice(0, offset)) : offset);
  return Buffer.concat([bytes.subarray(0, byteAt(start)), Buffer.from(written), bytes.subarray(byteAt(end))]);
}
