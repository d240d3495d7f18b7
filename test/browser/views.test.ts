import { beforeAll, expect, test } from 'vitest';
import { offerExamples } from '../../src/server/examples.ts';
import { ADMIN_TOKEN } from '../support/server.ts';
import { settled } from './chromium.ts';
import { button, countOf, field, link, textOf, useSession } from './session.ts';

const session = useSession();
const { server, open } = session;

const VIEWS = [
  ['/', 'Drop a zip, 7z or rar here'],
  ['/app/mods', 'careful-reach'],
  ['/app/mods?q=nothing-has-this', 'No mod matches'],
  ['/app/mods/careful-reach', '"events"'],
  ['/app/mods/careful-reach/versions', 'Latest'],
  ['/app/mods/careful-reach/compare', 'There is only one version so far'],
  ['/app/mods/careful-reach/settings', 'Maintainers'],
  ['/app/uses', 'Type a name'],
  ['/app/packs', 'rifle-animations'],
  ['/app/new-pack', 'No mods yet'],
  ['/app/packs/rifle-animations', 'Tied subgraph entries'],
  ['/app/packs/rifle-animations/grid', 'Worst first'],
  ['/app/packs/rifle-animations/mods', 'service-rifle'],
  ['/app/packs/rifle-animations/history', 'New conflicts'],
  ['/app/packs/rifle-animations/settings', 'Maintainers'],
  ['/app/playground?dropped=1', 'Drop them again'],
  ['/app/playground?mod=careful-reach', 'What feeds what'],
  ['/app/playground?mod=low-ready', 'There are no variable files here'],
  ['/app/playground/simulate?mod=careful-reach', 'Still needed'],
  ['/app/behaviors?mod=friendly-wave', 'FW_WaveSpeed'],
  ['/app/jcontainers', 'Choose a mod or a pack'],
  ['/app/jcontainers/console', 'Nothing has run yet'],
  ['/app/subgraphs?pack=rifle-animations', 'How each entry fared'],
  ['/app/subgraphs?mod=careful-reach', 'There are no Fallout 4 races here'],
  ['/app/keywords?mod=curved-blades', 'The line matches 3 of 6 records'],
  ['/app/keywords?mod=careful-reach', 'there is nothing to try the line on'],
  ['/app/keywords/why?mod=curved-blades&form=CBMaster&keyword=CurvedBladeAdept', 'its level is 30'],
  ['/app/account', 'Make a token'],
  ['/app/elsewhere', 'There is nothing at this address'],
];

beforeAll(() => offerExamples(server.registry));

test.each(VIEWS)('%s opens from its address, and fits half a screen', async (url, text) => {
  const page = await open(url, { token: ADMIN_TOKEN, viewport: { width: 640, height: 800 } });
  await textOf(page.locator('main')).toContain(text);
  await settled(page);
  expect(await page.getByRole('alert').allInnerTexts()).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(640);
  expect(await page.title()).toMatch(/. · Loadstone$/);
});

test('the theme follows the system until the user chooses, and then stays', async () => {
  const page = await open('/', { colorScheme: 'dark' });
  const background = () => page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);
  await button(page, 'Use the light theme').waitFor();
  const dark = await background();
  await button(page, 'Use the light theme').click();
  await page.reload();
  await button(page, 'Use the dark theme').waitFor();
  expect(await background()).not.toBe(dark);
});

test('the keyboard skips the header, and sees where it is', async () => {
  const page = await open('/');
  await button(page, 'Choose an archive').waitFor();
  for (const key of ['Tab', 'Enter', 'Tab']) await page.keyboard.press(key);
  await textOf(page.locator(':focus')).toBe('Choose an archive');
  expect(await page.locator(':focus').evaluate((element) => getComputedStyle(element).outlineStyle)).toBe('solid');
});

test('a view says when the server does not answer, and tries again', async () => {
  const page = await open('/app/mods');
  await link(page, /careful-reach/).waitFor();
  session.expectOffline();
  await page.context().setOffline(true);
  await field(page, 'Search').fill('map');
  await textOf(page.getByRole('alert')).toContain('Loadstone did not answer.');
  await page.context().setOffline(false);
  await button(page, 'Try again').click();
  await link(page, /map-reader/).waitFor();
  await countOf(page.getByRole('alert')).toBe(0);
});

test('the page links to the docs of the API', async () => {
  const page = await open('/');
  for (const name of ['REST API', 'GraphQL', 'Licences']) {
    await server.anonymous
      .get((await link(page, name).getAttribute('href'))!)
      .redirects(1)
      .expect(200);
  }
});
