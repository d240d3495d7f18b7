import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import yazl from 'yazl';
import { LoadstoneError } from '../diagnostics/errors.ts';
import { quote } from '../diagnostics/wording.ts';
import { cleanPath } from '../files/paths.ts';
import { asBuffer } from '../files/text.ts';
import { wrongCall } from './arguments.ts';

export interface OutputFile {
  readonly path: string;
  readonly bytes: Uint8Array;
}

const NOT_ON_WINDOWS = /[<>:"|?*]|(^|\/)(con|prn|aux|nul|com\d|lpt\d)(\.|\/|$)/i;

/**
 * Writes a mod as a folder, or as an archive if `target` ends in `.zip`.
 * @param ifInTheWay The advice when a file there has other content; nothing is written then. Null replaces it.
 */
export async function writeFiles(
  target: string,
  files: readonly OutputFile[],
  ifInTheWay: string | null,
): Promise<void> {
  // The paths may come from a registry, which is not trusted with this disk.
  const safe = files.map(({ path, bytes }) => ({ path: cleanPath(path), bytes }));
  const zipped = /\.zip$/i.test(target);
  const forbidden = !zipped && process.platform === 'win32' && safe.find(({ path }) => NOT_ON_WINDOWS.test(path));
  if (forbidden) throw new LoadstoneError('invalid-path', `Windows cannot have a file named ${quote(forbidden.path)}.`);

  const outputs = zipped
    ? [{ path: target, bytes: await zipOf(safe) }]
    : safe.map(({ path, bytes }) => ({ path: join(target, path), bytes }));
  const other = ifInTheWay && outputs.find(({ path, bytes }) => existsSync(path) && !readFileSync(path).equals(bytes));
  if (other) throw wrongCall(`${other.path} is already there, with other content. ${ifInTheWay}`);
  for (const { path, bytes } of outputs) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, bytes);
  }
}

function zipOf(files: readonly OutputFile[]): Promise<Buffer> {
  const zip = new yazl.ZipFile();
  // A fixed date makes the same files give the same archive.
  for (const { path, bytes } of files) zip.addBuffer(asBuffer(bytes), path, { mtime: new Date(2000, 0) });
  zip.end();
  return buffer(zip.outputStream);
}
