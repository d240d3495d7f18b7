import { fileURLToPath } from 'node:url';
import { expect, it, onTestFinished } from 'vitest';
import { startProcess } from '../../../bench/process.ts';
import { scratchDatabase } from '../../support/database.ts';

const MAIN = fileURLToPath(new URL('../../../src/main.ts', import.meta.url));

it('serves the rule, question and conflict kind of a format that lies in one folder', async () => {
  const database = await scratchDatabase();
  onTestFinished(database.remove);
  const NODE_OPTIONS = `--import ${new URL('register.js', import.meta.url).href}`;
  const server = await startProcess({ ...database.env, NODE_OPTIONS }, [MAIN, 'serve']);
  onTestFinished(() => server.stop());
  const banner = (name: string, content: string) => ({ files: [{ path: `Flags/${name}.banner`, content }] });

  expect(await server.send('POST /validate', banner('a', 'gr33n'))).toMatchObject({
    valid: false,
    diagnostics: [{ code: 'toy-digit', path: 'Flags/a.banner', line: 1, column: 3, hint: 'Spell it out.' }],
    coverage: { checked: [{ format: 'toy', files: 1 }], unchecked: [] },
  });

  for (const mod of ['north', 'south']) await server.send(`PUT /mods/${mod}/versions/1`, banner(mod, 'red'));
  await server.send('PUT /packs/realm', { mods: ['north', 'south'].map((mod) => ({ mod, version: '1' })) });
  const counted = await server.send('POST /banners/count', { source: { pack: 'realm' }, colour: 'red' });
  expect(counted).toMatchObject({ count: 2, resolved: { pack: 'realm', revision: 1 } });
  expect(counted.process).not.toBe(server.child.pid);

  const { items } = await server.send('GET /packs/realm/conflicts?kind=toy-clash');
  expect(items).toMatchObject([
    { message: 'Both are red.', parties: [{ mod: 'north' }, { mod: 'south' }], fix: { advice: 'Dye one of them.' } },
  ]);
  await server.send(`PUT /packs/realm/conflicts/${items[0].id}/review`, { note: 'Allies' });

  const query = `{
    countBanners(source: {mod: "north"}, colour: "red") { count resolved { version } }
    conflicts(pack: "realm", kind: TOY_CLASH) { items { kind review { note } } }
  }`;
  expect(await server.send('POST /graphql', { query })).toEqual({
    data: {
      countBanners: { count: 1, resolved: { version: '1' } },
      conflicts: { items: [{ kind: 'TOY_CLASH', review: { note: 'Allies' } }] },
    },
  });
});
