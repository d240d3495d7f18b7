import { beforeAll, expect, test } from 'vitest';
import { ADMIN_TOKEN } from '../support/server.ts';
import { button, countOf, DAF, field, link, textOf, useSession } from './session.ts';

const session = useSession();
const { server, open } = session;

const COUNT = 3500;
const WITH_PRESETS = 600;
/** What keeps the page smooth: it holds what is in view, however long the list. */
const MOST_ELEMENTS = 1500;

const nameOf = (index: number) => `mod-${String(index + 1).padStart(4, '0')}`;

beforeAll(async () => {
  let next = 0;
  const publishSome = async () => {
    for (let index = next++; index < COUNT; index = next++) {
      // Each two neighbours tie over a form of their own.
      const preset = {
        events: [5],
        forms: [`0x${(0x800 + (index >> 1)).toString(16)}~Skyrim.esm`],
        animations: ['Take'],
      };
      const files =
        index < WITH_PRESETS ? { [`${DAF}/animData/Mod${index}/take.json`]: preset } : { 'readme.txt': 'Hello' };
      await session.publish(nameOf(index), files);
    }
  };
  await Promise.all(Array.from({ length: 8 }, publishSome));
  const mods = Array.from({ length: COUNT }, (_, index) => ({ mod: nameOf(index), version: '1.0' }));
  await server.admin.put('/packs/huge').send({ mods }).expect(201);
}, 900_000);

test('a pack of 3,500 mods is scrolled, searched and reordered with only the rows in view', async () => {
  const page = await open('/app/packs/huge/mods', { token: ADMIN_TOKEN });
  const list = page.getByRole('list', { name: 'Mods in order' });
  await page.getByRole('heading', { name: '3,500 mods' }).waitFor();
  await list.locator('..').evaluate((scroller) => scroller.scrollTo(0, scroller.scrollHeight));
  await button(list, 'Move mod-3500').focus();
  expect(await page.locator('*').count()).toBeLessThan(MOST_ELEMENTS);

  await page.keyboard.press('Home');
  await page.keyboard.press('ArrowDown');
  await textOf(list.getByRole('listitem').nth(1)).toMatch(/^2\s+mod-3500/);

  await field(page, 'Find a mod in the pack').fill('1750');
  await button(list, 'Move mod-1750').click();
  await field(page, 'Position').fill('1');
  await button(page, 'Apply').click();
  await button(page, 'Save…').click();
  await button(page, 'Save').click();
  await page.getByText('The order changed').waitFor();
  const { body } = await server.anonymous.get('/packs/huge/revisions/2');
  expect(body.mods).toHaveLength(COUNT);
  expect(body.mods.slice(0, 4).map(({ mod }) => mod)).toEqual(['mod-1750', 'mod-0001', 'mod-3500', 'mod-0002']);
});

test('its conflicts come a page at a time, and its grid holds only the cells in view', async () => {
  const page = await open('/app/packs/huge?revision=1');
  const conflicts = page.getByRole('list', { name: 'Conflicts' }).getByRole('listitem');
  await countOf(conflicts).toBe(50);
  await button(page, 'Show more').click();
  await countOf(conflicts).toBe(100);

  await link(page, 'Grid').click();
  await page.getByRole('heading', { name: '600 mods with conflicts' }).waitFor();
  const grid = page.getByRole('group', { name: 'Mod against mod' });
  await grid.evaluate((scroller) => scroller.scrollTo(scroller.scrollWidth, scroller.scrollHeight));
  const last = link(grid, 'mod-0599 × mod-0600: 1 conflict').first();
  await last.waitFor();
  expect(await page.locator('*').count()).toBeLessThan(MOST_ELEMENTS);
  await last.click();
  await countOf(conflicts).toBe(1);
});
