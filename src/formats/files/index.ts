import { IGNORE_RULES, isIgnoreListPath } from '../../core/check/ignore-list.ts';
import type { Diagnostic } from '../../core/diagnostics/schemas.ts';
import { isConfigPath } from '../../core/files/claims.ts';
import { INSTALLER_RULES } from '../../core/files/fomod/rules.ts';
import { isText } from '../../core/files/kinds.ts';
import { MAX_CONFIG_BYTES, sizeInWords } from '../../core/files/limits.ts';
import { isSettingsPath } from '../../core/files/needs.ts';
import { noteOn } from '../../core/files/note.ts';
import { FILE_RULES } from '../../core/files/rules.ts';
import type { TreeFile } from '../../core/files/tree.ts';
import type { Format } from '../../core/format.ts';
import { FILE_CONFLICTS } from './kinds.ts';

/** What holds for a file of any format. */
export const files = {
  name: 'files',
  claims: (path) => (isIgnoreListPath(path) ? 'bytes' : undefined),
  overwrites: isSettingsPath,
  rules: {
    'Files, archives and installers': [FILE_RULES, INSTALLER_RULES, IGNORE_RULES].flatMap((table) =>
      Object.values(table),
    ),
  },
  check: (set) => ({
    diagnostics: set.tree
      .nonAssets()
      .filter(({ path }) => isConfigPath(path))
      .flatMap(checkReadable),
    checked: [],
  }),
  conflicts: FILE_CONFLICTS,
  questions: () => import('./questions.ts'),
} satisfies Format;

function checkReadable(file: TreeFile): Diagnostic[] {
  if (!file.bytes && file.size > MAX_CONFIG_BYTES) {
    const message =
      `The file has ${sizeInWords(file.size)}, past the limit of ${sizeInWords(MAX_CONFIG_BYTES)} for a config, ` +
      'so it is neither checked nor stored.';
    return noteOn(file, FILE_RULES['file-too-large'], message);
  }
  if (file.bytes && isText(file.bytes)) return [];
  return noteOn(file, FILE_RULES['file-not-text'], 'The file holds binary data, not text.');
}
