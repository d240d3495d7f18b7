import { expect, test } from 'vitest';
import { sevenZipOf } from '../support/archives.ts';
import { folder, moduleConfig, option, step } from '../support/fomod.ts';
import { archive, button, countOf, DAF, downloaded, field, region, textOf, useSession } from './session.ts';

const session = useSession();
const PRESET = '{"events": [5], "animations": ["IdleTake"]}';

async function check(file: object) {
  const page = await session.open('/');
  await field(page, 'Archive').setInputFiles(file);
  return page;
}

test('moves a file in one click, and downloads it under its wrapper and Data', async () => {
  const buffer = await sevenZipOf({ [`Main/Data/${DAF}/animData/take.json`]: PRESET }, '-t7z');
  const page = await check({ name: 'Swift Loot 1.2.7z', mimeType: 'application/x-7z-compressed', buffer });
  await textOf(region(page, 'Problems')).toContain(`Move it to "${DAF}/animData/Swift Loot/take.json".`);
  await button(page, 'Move it there').dblclick();
  await countOf(region(page, 'Problems')).toBe(0);
  const { entries } = await downloaded(page, button(page, 'Download fixed files'));
  expect(entries()).toEqual({ [`Main/Data/${DAF}/animData/Swift Loot/take.json`]: Buffer.from(PRESET) });
});

test("keeps a file in its installer's option, or mends the installer", async () => {
  const slow = `<file\r\n source="Slow/slow.json" destination="${DAF}/animData/slow.json"/>`;
  const config = moduleConfig([step('Speed', 'SelectExactlyOne', [option('Fast'), option('Slow', { files: slow })])], {
    required: folder('Core'),
  });
  const page = await check(
    await archive('Sips.zip', {
      'fomod/ModuleConfig.xml': config,
      [`Core/${DAF}/animData/Sipping/core.json`]: PRESET,
      [`Fast/${DAF}/animData/fast.json`]: PRESET,
      'Slow/slow.json': PRESET,
    }),
  );
  await textOf(region(page, 'Problems')).toContain(`Move it to "Fast/${DAF}/animData/Sipping/fast.json".`);
  await button(page, 'Move it there').click();
  await button(page, 'Change the installer').dblclick();
  await countOf(region(page, 'Problems')).toBe(0);
  const entries = (await downloaded(page, button(page, 'Download fixed files'))).entries();
  expect(Object.keys(entries)).toContain(`Fast/${DAF}/animData/Sipping/fast.json`);
  expect(String(entries['fomod/ModuleConfig.xml'])).toContain(
    `destination="${DAF}/animData/Sipping/slow.json"/></files>`,
  );

  await page.getByRole('link', { name: 'fast.json' }).click();
  await button(page, 'Move').click();
  await field(page, 'Path').fill(`${DAF}/animData/Sipping/fast.json`);
  await page.keyboard.press('Enter');
  await textOf(region(page, 'Problems')).toContain('No option installs this file.');
});
