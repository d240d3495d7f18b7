import { decodeText } from '../../../../core/files/text.ts';
import type { Preset } from '../../config.ts';

/** The preset's own bytes, with nothing changed but its priority. */
export function withPriority({ file, span, prioritySpan }: Preset, priority: number): Uint8Array {
  const bytes = file.bytes!;
  const { text, encoding, byteOrderMark } = decodeText(bytes);
  const byteAt = (offset: number): number =>
    (byteOrderMark ? 3 : 0) + (encoding === 'utf-8' ? Buffer.byteLength(text.slice(0, offset)) : offset);
  const { start, end } = prioritySpan ?? { start: span.start + 1, end: span.start + 1 };
  const indent = /^[ \t\r\n]*/.exec(text.slice(start))![0];
  const written = prioritySpan ? String(priority) : `${indent}"priority": ${priority},`;
  return Buffer.concat([bytes.subarray(0, byteAt(start)), Buffer.from(written), bytes.subarray(byteAt(end))]);
}
