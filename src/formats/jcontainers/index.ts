import type { Diagnostic } from '../../core/diagnostics/schemas.ts';
import { perContent } from '../../core/files/content-cache.ts';
import { hasBytes } from '../../core/files/tree.ts';
import type { Format } from '../../core/format.ts';
import { checkLuaModule, LUA_FOLDER } from './lua/syntax.ts';
import { DOCUMENT_RULES, LUA_RULES } from './rules.ts';
import { changedPaths, checkedDocumentsIn, documentOf, documentUses } from './source.ts';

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
    const { own, unclaimed } = checkedDocumentsIn(set);
    const modules = set.tree
      .under(LUA_FOLDER)
      .filter(hasBytes)
      .filter(({ path }) => /\.lua$/i.test(path));
    return {
      diagnostics: [
        ...own.flatMap((file) => documentOf(file).reporter.of(file)).map(withCertainRefusal),
        ...unclaimed.flatMap((file) => documentOf(file).strictReporter.of(file)),
        ...modules.flatMap((file) => luaReporterOf(file).of(file)),
      ],
      checked: [...own, ...modules],
    };
  },
  uses: documentUses,
  needsPlugin: () => ({ effect: "JContainers reads that plugin's forms as None.", optional: true }),
  questions: async () => ({ ...(await import('./documents/questions.ts')), ...(await import('./calls/questions.ts')) }),
  changedPaths,
} satisfies Format;

/** A text with no marker is only known to be JContainers' by its place, or by the script that reads it. */
function withCertainRefusal(diagnostic: Diagnostic): Diagnostic {
  const { code, severity } = DOCUMENT_RULES['jc-refused'];
  return diagnostic.code === 'jc-unreadable' ? { ...diagnostic, code, severity } : diagnostic;
}
