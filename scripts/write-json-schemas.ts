// Part of the build: puts the JSON Schemas where an editor can point at them in the installed package.
import { mkdirSync, writeFileSync } from 'node:fs';
import { PRESET_JSON_SCHEMA } from '../src/formats/daf/json-schemas/preset.ts';
import { VARIABLES_JSON_SCHEMA } from '../src/formats/daf/json-schemas/variables.ts';

const folder = new URL('../dist/schemas/', import.meta.url);
mkdirSync(folder, { recursive: true });
for (const [name, schema] of Object.entries({ preset: PRESET_JSON_SCHEMA, variables: VARIABLES_JSON_SCHEMA })) {
  writeFileSync(new URL(`${name}.json`, folder), `${JSON.stringify(schema, null, 2)}\n`);
}
