import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { DAF } from '../support/files.ts';
import { instanceOf, presetIn } from '../support/instance.ts';
import { openLocally } from '../support/local.ts';
import { launchChromium } from './chromium.ts';
import { button, countOf, field, link, region, textOf } from './session.ts';

it('goes from a folder to a tie, its fix and back, and follows the disk', async () => {
  const preset = `mods/Second Mod/${DAF}/animData/Second/take.json`;
  const instance = instanceOf({ [preset]: Object.values(presetIn('Second', { keywords: ['MyKeyword'] }))[0] });
  const { address, origin, app } = await openLocally();
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const faults: string[] = [];
  page.on('pageerror', (error) => faults.push(String(error.stack)));
  // A finding may be asked for once more as it vanishes.
  page.on('console', (said) => void (said.type() === 'error' && !/404/.test(said.text()) && faults.push(said.text())));
  const main = page.locator('main');
  const tab = (name: string) => page.getByRole('navigation', { name: 'List' }).getByRole('link', { name }).click();

  await page.goto(origin);
  await textOf(main).toContain('needs the address that Loadstone printed');
  await page.goto(address);
  await field(page, 'Folder').fill(join(instance, 'mods'));
  expect(page.url()).not.toContain('secret');
  await button(page, 'Browse…').click();
  await button(page, 'Up').click();
  await page
    .getByRole('dialog')
    .getByRole('button', { name: /^Open / })
    .click();
  await link(region(page, 'Ties'), /Tied presets/).click({ timeout: 90_000 });
  await button(page, 'Replay').click();
  await link(page, 'Change the facts').waitFor();

  await button(page, 'Fix…').click();
  await page.getByRole('radio', { name: /Second Mod/ }).check();
  await button(page, 'Install the fix').dblclick();
  await textOf(main).toContain('1 finding vanished: tied presets.');
  await countOf(region(page, 'Ties')).toBe(0);
  await button(region(page, 'Installed fixes'), 'Remove').click();
  await textOf(main).toContain('1 finding appeared: tied presets.');

  await link(region(page, 'Ties'), /Tied presets/).click();
  await button(page, 'Accept…').click();
  await field(page, 'Why it is fine').fill('Either will do');
  await button(page, 'Accept').click();
  await button(page, 'Take it back').waitFor();
  await page.goBack();
  await textOf(main).toContain('1 accepted conflict');
  await tab('Grid');
  await textOf(page.locator('.matrix')).toContain('First Mod');
  await tab('Who uses…');
  await field(page, 'Name').fill('MyKeyword');
  await link(page.getByRole('list', { name: 'Uses' }), /take\.json/).click();
  await textOf(page.locator('.cm-content')).toContain('MyKeyword');
  await link(page, 'Playground').click();
  await link(page, /^Simulate an event/).click();
  await textOf(main).toContain('Second');

  await link(page, 'Modlist').click();
  const variables = join(instance, `mods/Second Mod/${DAF}/varData/Second`);
  mkdirSync(variables, { recursive: true });
  writeFileSync(join(variables, 'new.json'), '{"priority": 1,');
  await textOf(main).toMatch(/Second Mod changed\. \d findings? appeared/);
  await link(region(page, 'Silently does nothing'), /Errors? in its own files/).click();
  await textOf(page.locator('.cm-content')).toContain('"priority": 1,');
  await page.reload();
  await link(page, 'See which').click();
  await textOf(region(page, 'New problems in the mods’ own files')).toContain('new.json');
  expect(faults).toEqual([]);

  await app.close();
  await textOf(main).toContain('Loadstone has stopped');
});
