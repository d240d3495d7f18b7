import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { useCli } from '../support/cli.ts';

const cli = useCli();
const MOD = fileURLToPath(new URL('../../examples/mods/curved-blades', import.meta.url));
const FILE = `${MOD}/CurvedBlades_KID.ini`;

it('lists what a line of a file matches, or a line that is typed', async () => {
  const stored = await cli.run(['matches', FILE, '2']);
  expect([stored.status, stored.stdout]).toEqual([
    0,
    expect.stringContaining('CBScimitar "Dune Scimitar" (0x811~CurvedBlades.esp)'),
  ]);
  const typed = await cli.run(['matches', FILE, 'Keyword = K|Weapons', '--json']);
  expect([typed.status, typed.json().diagnostics]).toMatchObject([1, [{ code: 'kid-unknown-type' }]]);
});

it('says why a line does not match a record', async () => {
  const { status, stdout } = await cli.run(['matches', FILE, '2', '--form', 'CBPracticeSabre']);
  expect([status, stdout]).toEqual([1, expect.stringContaining('It is excluded by "-*Practice".')]);
});

it('says why a record has a keyword', async () => {
  const { status, stdout } = await cli.run(['why', 'CBSabre', 'LightCurvedBlade', MOD]);
  expect([status, stdout]).toEqual([0, expect.stringContaining('from CurvedBlades_KID.ini, line 3.')]);
});
