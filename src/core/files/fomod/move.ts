import type { UploadDiagnostic } from '../../check/schemas.ts';
import { quote } from '../../diagnostics/wording.ts';
import { pathWithin } from '../roots.ts';
import type { UploadFile } from '../upload.ts';

/**
 * A rule says where a file would work once it is installed. Its author needs to know where to pack it, so that it stays
 * in its option, or else which destination to change.
 */
export function inInstaller(diagnostic: UploadDiagnostic, file: UploadFile | undefined): UploadDiagnostic {
  const { moveTo: wanted, ...rest } = diagnostic;
  if (wanted === undefined || !file?.copy) return diagnostic;
  const { path, copy } = file;
  const inSource = copy.folder ? pathWithin(copy.destination, wanted) : undefined;
  if (inSource !== undefined) {
    const moveTo = [copy.source, inSource].filter(Boolean).join('/');
    return { ...rest, hint: `Move it to ${quote(moveTo)}.`, moveTo };
  }
  const where = `On line ${copy.place.line} of ${copy.place.path}`;
  const ending = copy.folder ? `/${pathWithin(copy.destination, path)}` : '';
  if (!`/${wanted}`.endsWith(ending)) return { ...rest, hint: `${where}, install this file as ${quote(wanted)}.` };
  const destination = wanted.slice(0, Math.max(wanted.length - ending.length, 0));
  return {
    ...rest,
    hint: `${where}, make the destination ${quote(destination)}.`,
    installerEdit: { ...copy.place, text: withDestination(copy.tag, destination) },
  };
}

function withDestination(tag: string, destination: string): string {
  const written = ` destination="${destination.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('"', '&quot;')}"`;
  return tag.replace(/\s+destination\s*=\s*(?:"[^"]*"|'[^']*')|(?=\s*\/?>$)/i, () => written);
}
