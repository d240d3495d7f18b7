import { parseIdentifier } from '../../core/forms/identifier.ts';
import type { Type } from './syntax/tree.ts';

/**
 * The JSON for a value that a person typed, on a command line or into a field: `12`, `True`, `None`, `[1, 2]`,
 * `0x14~Skyrim.esm`, or any other text as it is.
 */
export function jsonOfText(text: string, type?: Type): unknown {
  if (type?.key === 'string' && !type.isArray) return text;
  const trimmed = text.trim();
  if (/^(?:true|false)$/i.test(trimmed)) return trimmed.toLowerCase() === 'true';
  if (/^none$/i.test(trimmed)) return null;
  if (/^0x[\da-f]{1,8}$/i.test(trimmed)) return Number(trimmed) | 0;
  const form = trimmed.includes('~') ? parseIdentifier(trimmed) : undefined;
  if (form?.kind === 'local') return `__formData|${form.plugin}|0x${form.id.toString(16)}`;
  try {
    return JSON.parse(trimmed);
  } catch {
    return text;
  }
}
