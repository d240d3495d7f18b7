import { expect, test } from 'vitest';
import { is, submodFiles, type } from '../formats/oar/conflicts/packs.ts';
import { ADMIN_TOKEN } from '../support/server.ts';
import { button, countOf, link, region, textOf, useSession } from './session.ts';

const session = useSession();

test('a curator goes from a group of ties to two trees, a replay and a fix', async () => {
  const conditions = {
    a: [type(1)],
    b: [is('OR', { Conditions: [is('IsSneaking'), is('IsFemale')] })],
    c: [is('IsInCombat')],
  };
  for (const [mod, list] of Object.entries(conditions))
    await session.publish(`idles-${mod}`, submodFiles(mod, { conditions: list }));
  const mods = Object.keys(conditions).map((mod) => ({ mod: `idles-${mod}` }));
  await session.server.admin.put('/packs/idles').send({ mods }).expect(201);

  const page = await session.open('/app/packs/idles', { token: ADMIN_TOKEN });
  const rows = page.getByRole('list', { name: 'Conflicts' }).getByRole('listitem');
  await textOf(rows).toContain('3 findings in 3 files');
  await rows.click();
  await countOf(rows).toBe(3);
  await page.goBack();
  await countOf(rows).toBe(1);
  await page.goForward();
  await countOf(rows).toBe(3);

  await rows.first().click();
  await countOf(page.getByRole('list', { name: /^Conditions of [ab]$/ })).toBe(2);
  await button(page, 'Replay').click();
  await textOf(region(page, 'Result')).toContain('2 submods tie');
  expect(await link(page, 'Change the facts').first().getAttribute('href')).toContain('/app/animations?pack=idles');

  await button(page, 'Fix…').click();
  await page.getByRole('radio', { name: 'b/S/config.json' }).check();
  await textOf(page.getByRole('dialog')).toContain('"b/S" (idles-b) from 0 to 1');
  await button(page, 'Add it to this pack').dblclick();
  await page.waitForURL(/history/);
  const { body } = await session.server.admin.get('/packs/idles/conflicts').expect(200);
  expect(body.items.map(({ kind, parties }) => [kind, ...parties.map(({ mod }) => mod)])).toEqual([
    ['oar-tie', 'idles-a', 'idles-c'],
  ]);
});
