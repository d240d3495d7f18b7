import { writeFileSync } from 'node:fs';
import { expect, it, vi } from 'vitest';
import { publicNames } from './support/names.ts';
import { readRecord } from './support/record.ts';

// The build's step is run without writing, so that files left by an earlier build prove nothing.
vi.mock('node:fs', async (original) => ({ ...(await original()), mkdirSync: vi.fn(), writeFileSync: vi.fn() }));

const today = await publicNames();

it.each(Object.entries<string[]>(readRecord('names.json')))('keeps the released %s', (list, released) => {
  expect(released).not.toEqual([]);
  expect(released.filter((name) => !today[list].includes(name))).toEqual([]);
});

it.each(['preset', 'variables'])('ships schemas/%s.json', async (name) => {
  await import('../../scripts/write-json-schemas.ts');
  const written = vi
    .mocked(writeFileSync)
    .mock.calls.find(([path]) => String(path).endsWith(`/dist/schemas/${name}.json`));
  expect(JSON.parse(String(written?.[1]))).toHaveProperty('$schema');
});
