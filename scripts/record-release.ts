// Records what is public today as released, for the tests in test/released. Run it at a release, and at no other time.
import '../src/formats/index.ts';
import { writeFileSync } from 'node:fs';
import { parse, print, printSchema, stripIgnoredCharacters, visit } from 'graphql';
import { flagsOf, runCli } from '../test/released/support/command-line.ts';
import { findInExamples } from '../test/released/support/example-findings.ts';
import { publicNames } from '../test/released/support/names.ts';
import { compactJson, recordUrl } from '../test/released/support/record.ts';
import { buildGraphqlSchema, buildOpenApi } from './api-descriptions.ts';

const write = (name: string, text: string): void => writeFileSync(recordUrl(name), `${text}\n`);

// A field that is itself named "description" has a schema for its value, and stays.
const withoutProse = (key: string, value: unknown): unknown =>
  ['description', 'summary'].includes(key) && typeof value === 'string' ? undefined : value;
const { paths, components } = JSON.parse(JSON.stringify(await buildOpenApi(), withoutProse)) as Record<string, object>;
write('openapi.json', compactJson({ paths, components }, 3));

const { definitions } = visit(parse(printSchema(buildGraphqlSchema())), {
  StringValue: (_node, key) => (key === 'description' ? null : undefined),
});
write('schema.graphql', definitions.map((definition) => stripIgnoredCharacters(print(definition))).join('\n'));

const commandList = /^Commands:\n(.*?)(?:\n\n|$(?!\n))/ms.exec((await runCli('--help')).output)![1]!;
const flags: Record<string, string[]> = {};
for (const [command] of commandList.matchAll(/(?<=^ {2})[a-z-]+(?: [a-z-]+)*/gm))
  flags[command] = await flagsOf(command);
write('flags.json', compactJson(flags, 1));

write('names.json', compactJson(await publicNames(), 1));

const findings = await findInExamples();
write('example-findings.json', compactJson(findings, 4));
write('rules-version.json', String(findings.rulesVersion));
