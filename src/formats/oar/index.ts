import type { Format } from '../../core/format.ts';
import { oarDiffer } from './changes.ts';
import { checkOar } from './check/index.ts';
import { OAR_CONFLICTS } from './conflicts/kinds.ts';
import { claimOf, roleOf } from './layout.ts';
import { oarOf } from './load.ts';
import { CONDITION_RULES, CONFIG_RULES, FOLDER_RULES } from './rules.ts';
import { oarNeedsPlugin, usesOfOar } from './uses.ts';

export const oar = {
  name: 'oar',
  claims: claimOf,
  overwrites: (path) => roleOf(path) !== undefined,
  shortName: (path) =>
    roleOf(path)
      ? path
          .split('/')
          .slice(roleOf(path) === 'mod' ? -2 : -3)
          .join('/')
      : undefined,
  rules: {
    'OAR and DAR folders': Object.values(FOLDER_RULES),
    'OAR configs': Object.values(CONFIG_RULES),
    'OAR and DAR conditions': Object.values(CONDITION_RULES),
  },
  check: checkOar,
  uses: usesOfOar,
  needsPlugin: oarNeedsPlugin,
  questions: () => import('./questions.ts'),
  async editorSchemas() {
    const { MOD_JSON_SCHEMA, SUBMOD_JSON_SCHEMA } = await import('./json-schemas.ts');
    return [
      { name: 'oar-mod', describes: "OAR mods' configs", schema: MOD_JSON_SCHEMA },
      { name: 'oar-submod', describes: "OAR submods' configs", schema: SUBMOD_JSON_SCHEMA },
    ];
  },
  differ: oarDiffer,
  conflicts: OAR_CONFLICTS,
  tally: (set) => ({ submods: oarOf(set).submods.length }),
} satisfies Format;
