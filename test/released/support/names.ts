import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';
import { errorsPage, rulesPage } from '../../../scripts/reference-pages.ts';
import * as library from '../../../src/index.ts';

const rootPath = (path: string) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

/** Types leave no trace at run time, so the compiler is asked. */
function exportedNames(): string[] {
  const entry = rootPath('src/index.ts');
  const program = ts.createProgram([entry], { noLib: true, noResolve: true, types: [] });
  const checker = program.getTypeChecker();
  return checker
    .getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(entry)!)!)
    .map(({ name }) => name);
}

/** Today's lists of names on which a program may rely. */
export async function publicNames(): Promise<Record<string, string[]>> {
  const manifest = JSON.parse(readFileSync(rootPath('package.json'), 'utf8'));
  const mod = await library.loadMod([{ path: 'SKSE/Plugins/Empty.json', base64: btoa('{}') }]);
  return {
    errors: Array.from(errorsPage().matchAll(/^\| `([\w-]+)` \| (\d+) /gm), ([, code, status]) => `${code} ${status}`),
    rules: Array.from(rulesPage().matchAll(/^\| `([\w-]+)` \|/gm), ([, code]) => code),
    exportedValues: Object.entries(library).map(([name, value]) => `${name}: ${typeof value}`),
    exportedNames: exportedNames(),
    modMembers: Object.entries(mod).map(([name, value]) => `${name}: ${typeof value}`),
    packageExports: Object.entries<string | object>(manifest.exports).flatMap(([path, target]) =>
      typeof target === 'string'
        ? [`${path} ${target}`]
        : Object.keys(target).map((condition) => `${path} ${condition}`),
    ),
    programs: Object.entries(manifest.bin).map((entry) => entry.join(' ')),
  };
}
