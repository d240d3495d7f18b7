import { spliced } from '../../../../analysis/competitions/splice.ts';
import { decodeText } from '../../../../core/files/text.ts';
import type { Preset } from '../../config.ts';

/** The preset's own bytes, with nothing changed but its priority. */
export function withPriority({ file, span, prioritySpan }: Preset, priority: number): Uint8Array {
  if (prioritySpan) return spliced(file.bytes!, prioritySpan, String(priority));
  const start = span.start + 1;
  const indent = /^[ \t\r\n]*/.exec(decodeText(file.bytes!).text.slice(start))![0];
  return spliced(file.bytes!, { start, end: start }, `${indent}"priority": ${priority},`);
}
