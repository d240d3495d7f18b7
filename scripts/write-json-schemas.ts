// Part of the build: puts the JSON Schemas where an editor can point at them in the installed package.
import { mkdirSync, writeFileSync } from 'node:fs';
import { knownFormats } from '../src/core/format.ts';
import '../src/formats/index.ts';

const folder = new URL('../dist/schemas/', import.meta.url);
mkdirSync(folder, { recursive: true });
for (const format of knownFormats()) {
  for (const { name, schema } of (await format.editorSchemas?.()) ?? []) {
    writeFileSync(new URL(`${name}.json`, folder), `${JSON.stringify(schema, null, 2)}\n`);
  }
}
