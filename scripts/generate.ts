// Writes the docs that are made from the code, and the record of the examples' findings.
// With --check it writes nothing, and fails if one is out of date.
import '../src/formats/index.ts';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { printSchema } from 'graphql';
import { format, resolveConfig } from 'prettier';
import { functionReference } from '../src/formats/jcontainers/calls/reference.ts';
import { packagePath } from '../src/server/package-root.ts';
import { findInExamples, refusalOf } from '../test/released/support/example-findings.ts';
import { compactJson } from '../test/released/support/record.ts';
import { buildGraphqlSchema, buildOpenApi } from './api-descriptions.ts';
import { conditionsPage, errorsPage, routesPage, rulesPage } from './reference-pages.ts';

const openApi = await buildOpenApi();
const findings = await findInExamples();
const refusal = refusalOf(findings);
if (refusal) {
  console.error(refusal);
  process.exitCode = 1;
}

const MADE_BY = '<!-- Made by `npm run generate`. -->\n\n';
const markdown = async (text: string): Promise<string> =>
  format(MADE_BY + text, { ...(await resolveConfig(packagePath('README.md'))), parser: 'markdown' });

const files = {
  'docs/openapi.json': `${JSON.stringify(openApi, null, 2)}\n`,
  'docs/schema.graphql': `${printSchema(buildGraphqlSchema())}\n`,
  'docs/routes.md': await markdown(routesPage(openApi)),
  'docs/rules.md': await markdown(rulesPage()),
  'docs/errors.md': await markdown(errorsPage()),
  'docs/jcontainers-functions.md': await markdown(functionReference()),
  'docs/oar-conditions.md': await markdown(conditionsPage()),
  ...(!refusal && { 'test/fixtures/released/example-findings.json': `${compactJson(findings, 4)}\n` }),
};

for (const [name, content] of Object.entries(files)) {
  const path = packagePath(name);
  if (existsSync(path) && readFileSync(path, 'utf8') === content) continue;
  if (process.argv.includes('--check')) {
    console.error(`${name} is out of date. Run: npm run generate`);
    process.exitCode = 1;
  } else writeFileSync(path, content);
}
