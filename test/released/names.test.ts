import { expect, it } from 'vitest';
import { knownFormats } from '../../src/core/format.ts';
import { publicNames } from './support/names.ts';
import { readRecord } from './support/record.ts';

const today = await publicNames();

it.each(Object.entries<string[]>(readRecord('names.json')))('keeps the released %s', (list, released) => {
  expect(released).not.toEqual([]);
  expect(released.filter((name) => !today[list].includes(name))).toEqual([]);
});

it.each(['preset', 'variables'])('ships schemas/%s.json', async (name) => {
  const schemas = await Promise.all(knownFormats().map((format) => format.editorSchemas?.() ?? []));
  expect(schemas.flat().find((schema) => schema.name === name)?.schema).toHaveProperty('$schema');
});
