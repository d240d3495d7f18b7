import type { Format } from '../../core/format.ts';
import { checkScripts } from './check.ts';
import { scriptReads } from './checks/files.ts';
import { SCRIPT_CONFLICTS } from './conflicts.ts';
import { RULES } from './rules.ts';
import { isScriptPath } from './source.ts';
import { scriptUses } from './uses.ts';

export const papyrus = {
  name: 'papyrus',
  claims: (path) => (isScriptPath(path) ? 'bytes' : undefined),
  rules: { 'Papyrus scripts': Object.values(RULES) },
  check: checkScripts,
  uses: scriptUses,
  conflicts: SCRIPT_CONFLICTS,
  scriptReads,
  questions: () => import('./questions.ts'),
} satisfies Format;
