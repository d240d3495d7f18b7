import { createRequire } from 'node:module';
import type { Host } from './command-table.ts';
import type * as Commands from './run.ts';

// The build puts this file in the place of run.js. A cold command spends most of its time compiling, so the commands
// come as one bundle, with V8's compiled code beside it. Each release of Node needs its own.

const require = createRequire(import.meta.url);
// An import of these would also load every part that they otherwise load on first use.
const { accessSync, constants, existsSync, readFileSync, renameSync, writeFileSync } =
  process.getBuiltinModule('node:fs');
const { Script } = process.getBuiltinModule('node:vm');

const bundle = require.resolve('./commands.cjs');
const compiled = `${bundle}.${process.version}-${process.platform}-${process.arch}.cache`;
const script = new Script(`(function (module, require) {${readFileSync(bundle, 'utf8')}\n})`, {
  filename: bundle,
  cachedData: existsSync(compiled) ? readFileSync(compiled) : undefined,
});
const loaded = { exports: {} as typeof Commands };
(script.runInThisContext() as (module: object, require: NodeJS.Require) => void)(loaded, require);

export async function run(argv: readonly string[], host: Host): Promise<number> {
  const status = await loaded.exports.run(argv, host);
  // V8 compiles a function when it first runs, so the code is worth keeping only after a whole check.
  if (
    argv[0] === 'check' &&
    status !== 2 &&
    !argv.some((word) => /^(-h|--help)$/.test(word)) &&
    script.cachedDataRejected !== false
  )
    keepCompiledCode();
  return status;
}

function keepCompiledCode(): void {
  const draft = `${compiled}.${process.pid}`;
  try {
    accessSync(bundle, constants.W_OK);
    writeFileSync(draft, script.createCachedData(), { flush: true });
    renameSync(draft, compiled);
  } catch {
    // An installation that cannot be written to only starts a little slower.
  }
}
