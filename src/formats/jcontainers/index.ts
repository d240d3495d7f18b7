import { perContent } from '../../core/files/content-cache.ts';
import { hasBytes } from '../../core/files/tree.ts';
import type { Format } from '../../core/format.ts';
import { checkLuaModule, LUA_FOLDER } from './lua/syntax.ts';
import { DOCUMENT_RULES, LUA_RULES } from './rules.ts';
import { changedPaths, documentOf, documentsIn, documentUses } from './source.ts';

const JSON_OR_LUA = /\.(?:json|lua)$/i;

const luaReporterOf = perContent(checkLuaModule, 2);

export const jcontainers = {
  name: 'jcontainers',
  claims: (path) => (JSON_OR_LUA.test(path) ? 'bytes' : undefined),
  overwrites: (path) => JSON_OR_LUA.test(path),
  rules: {
    'JContainers documents': Object.values(DOCUMENT_RULES),
    'JContainers Lua modules': Object.values(LUA_RULES),
  },
  check(set) {
    const documents = documentsIn(set);
    const modules = set.tree
      .under(LUA_FOLDER)
      .filter(hasBytes)
      .filter(({ path }) => /\.lua$/i.test(path));
    return {
      diagnostics: [
        ...documents.flatMap((file) => documentOf(file).reporter.of(file)),
        ...modules.flatMap((file) => luaReporterOf(file).of(file)),
      ],
      checked: [...documents, ...modules],
    };
  },
  uses: documentUses,
  needsPlugin: () => ({ effect: "JContainers reads that plugin's forms as None.", optional: true }),
  questions: async () => ({ ...(await import('./documents/questions.ts')), ...(await import('./calls/questions.ts')) }),
  changedPaths,
} satisfies Format;
