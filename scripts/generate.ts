// Writes the docs that are made from the code. With --check it writes nothing, and fails if one is out of date.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import Fastify from 'fastify';
import { printSchema } from 'graphql';
import { format, resolveConfig } from 'prettier';
import type { Services } from '../src/api/operation.ts';
import { functionReference } from '../src/config-set/jc-run.ts';
import { buildSchema } from '../src/graphql/schema.ts';
import { registerRest } from '../src/routes/index.ts';
import { packagePath, VERSION } from '../src/server/package-root.ts';
import { errorsPage, routesPage, rulesPage, type OpenApi } from './reference-pages.ts';

// No request is served, so the routes need no services.
const app = Fastify();
await registerRest(app, {} as Services, VERSION);
await app.ready();
const openApi = app.swagger();
await app.close();

const MADE_BY = '<!-- Made by `npm run generate`. -->\n\n';
const markdown = async (text: string): Promise<string> =>
  format(MADE_BY + text, { ...(await resolveConfig(packagePath('README.md'))), parser: 'markdown' });

const files = {
  'docs/openapi.json': `${JSON.stringify(openApi, null, 2)}\n`,
  'docs/schema.graphql': `${printSchema(buildSchema())}\n`,
  'docs/routes.md': await markdown(routesPage(openApi as OpenApi)),
  'docs/rules.md': await markdown(rulesPage()),
  'docs/errors.md': await markdown(errorsPage()),
  'docs/jcontainers-functions.md': await markdown(functionReference()),
};

for (const [name, content] of Object.entries(files)) {
  const path = packagePath(name);
  if (existsSync(path) && readFileSync(path, 'utf8') === content) continue;
  if (process.argv.includes('--check')) {
    console.error(`${name} is out of date. Run: npm run generate`);
    process.exitCode = 1;
  } else writeFileSync(path, content);
}
