import { LoadstoneError } from '../../diagnostics/errors.ts';
import { findIn, readTextFile } from '../folder.ts';
import { foldPath } from '../mod-file.ts';

/** Which mod each file of a merged Data folder came from, by its folded path. Undefined unless Vortex deployed it. */
export function readDeployment(dataFolder: string): Map<string, string> | undefined {
  const file = findIn(dataFolder, 'vortex.deployment.json');
  if (!file) return undefined;
  const text = readTextFile(file);
  try {
    const { files } = JSON.parse(text) as { files: { relPath: string; source: string }[] };
    return new Map(files.map(({ relPath, source }) => [foldPath(relPath.replaceAll('\\', '/')), source.trim()]));
  } catch {
    throw new LoadstoneError('input-unreadable', `${file} is damaged. Deploy again in Vortex.`);
  }
}
