import { randomBytes } from 'node:crypto';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Page } from 'playwright-core';
import { describe, expect, onTestFinished, test } from 'vitest';
import { nemesisPatch } from '../support/havok-builder.ts';
import {
  archive,
  button,
  countOf,
  DAF,
  downloaded,
  field,
  HOSTILE,
  link,
  region,
  textOf,
  useSession,
} from './session.ts';

const session = useSession();
const { server, open } = session;

const PRESET = `${DAF}/animData/Swift/take.json`;
const VARIABLES = `${DAF}/varData/Swift/take.json`;
const GOOD_PRESET = '{"events": [5], "animations": ["Take"]}';
const BROKEN_PRESET = '{"events": 5, "animations": ["Take"]}';

async function check(files: Record<string, string | Buffer>, token?: string) {
  const page = await open('/', { token });
  await field(page, 'Archive').setInputFiles(await archive('Swift Loot 1.2.zip', files));
  return page;
}

function folderOf(files: Record<string, string>) {
  const parent = mkdtempSync(join(tmpdir(), 'loadstone-drop-'));
  onTestFinished(() => rmSync(parent, { recursive: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(parent, 'Swift Loot', path)), { recursive: true });
    writeFileSync(join(parent, 'Swift Loot', path), content);
  }
  return join(parent, 'Swift Loot');
}

/** A problem's link selects the marked text, so typing replaces it. */
async function retype(page: Page, problem: string, text: string) {
  await region(page, 'Problems').getByRole('listitem').filter({ hasText: problem }).getByRole('button').click();
  await page.locator('.cm-focused').waitFor();
  await page.keyboard.type(text);
}

const stored = async (url: string) => (await server.admin.get(url).responseType('blob').expect(200)).body as Buffer;

describe('an author', () => {
  test('follows a misspelt event to its definition, completes it, and looks it up', async () => {
    const preset = '{"events": [5], "animations": ["WaveGodbye"]}';
    const page = await check({ [PRESET]: preset, ...nemesisPatch({ events: ['WaveGoodbye'] }) });
    await page.getByRole('button', { name: '#0106.txt, line 5' }).click();
    await textOf(page.locator('.cm-content')).toContain('hkbBehaviorGraphStringData');
    await page.getByRole('button', { name: 'take.json, line 1' }).click();
    await page.locator('.cm-focused').waitFor();
    await page.keyboard.type('"WaveGo');
    await page.getByRole('option', { name: 'WaveGoodbye' }).click();
    await page.keyboard.type('"');
    await page.getByText('No problems found').waitFor();

    await link(page, 'Behaviours').click();
    await link(page, /Use Swift Loot/).click();
    await textOf(page.getByRole('list', { name: 'Names' })).toMatch(
      /WaveGoodbye.*Defined by.*line 5.*Used by.*take.json/s,
    );
  });

  test('follows a problem into the mod that a patch requires', async () => {
    const preset = { events: [5], animations: ['Take'], variables: ['take'], durations: ['ms'] };
    await session.publish('sturdy', { [PRESET]: preset, [VARIABLES]: { ms: 900 } });
    const details = { requires: [{ mod: 'sturdy' }], allowErrors: true };
    await session.publish('careless', { [VARIABLES]: { otherMs: 900 } }, details);
    const page = await open('/app/mods/careless');
    await region(page, 'Problems')
      .getByRole('button', { name: /^animData/ })
      .click();
    await textOf(page.getByRole('heading', { level: 1 })).toContain('sturdy');
    await textOf(page.locator('.cm-content')).toContain('"durations"');
  });

  test.each([false, true])('publishes a patch with what it requires (edited: %s)', async (edited) => {
    const [base, patch] = [`base-${edited}`, `patch-${edited}`];
    await session.publish(base, { [VARIABLES]: { ms: 900 } });
    await session.publish(base, { [VARIABLES]: { otherMs: 900 } }, { version: '2.0' });
    const preset = `{"events": [5], "animations": ["Take"], "variables": ["take"], "durations": ["ms"], "priorty": 1}`;
    const page = await check({ [PRESET]: preset }, await session.account(`patcher-${edited}`));
    await textOf(region(page, 'Problems')).toContain('There is no variable file');
    if (edited) await retype(page, 'priorty', '"priority"');

    await button(page, 'Publish…').click();
    const dialog = page.getByRole('dialog');
    await field(dialog, 'Name').fill(patch);
    await field(dialog, 'Requires').fill(base);
    await button(dialog, `Require ${base}`).click();
    await textOf(page.locator('main')).toContain('does not define "ms"');
    await field(dialog, `Version of ${base}`).selectOption('1.0');
    await countOf(dialog.getByText('There are still errors')).toBe(0);
    await button(dialog, 'Publish').click();

    await textOf(page.locator('main')).toContain(`requires ${base} 1.0`);
    const { body } = await server.anonymous.get(`/mods/${patch}/versions/1.2`).expect(200);
    expect(body.requires).toMatchObject([{ mod: base, version: '1.0' }]);
  });

  test('finds and fixes a broken zip, downloads it, signs in and publishes', async () => {
    const token = await session.account('ysolda');
    const preset =
      '{\r\n  "events": [5],\n  "priorty": 10,\r\n  "animations": ["Take"],\r\n  "variables": ["take"],\r\n  "durations": ["ms"]\r\n}';
    const variables = '\uFEFF{\r\n  "ms": { "value": 900, "post": { "mulitply": 2 } }\r\n}\r\n';
    const readme = Buffer.from('Caf\xe9\r\n', 'latin1');
    const animation = Buffer.from([0, 1, 2, 255]);
    const page = await check({
      [`Swift/${PRESET}`]: preset,
      [`Swift/${VARIABLES}`]: variables,
      'Swift/readme.txt': readme,
      'Swift/meshes/take.hkx': animation,
    });

    await textOf(region(page, 'Problems')).toContain('Did you mean "multiply"?');
    await textOf(page.locator('.cm-lintRange-warning').first()).toBe('"priorty"');
    await retype(page, '"priorty"', '"priority"');
    await countOf(page.locator('.cm-lintRange-warning')).toBe(0);
    await retype(page, '"mulitply"', '"multiply"');
    await page.getByText('No problems found').waitFor();
    await countOf(page.locator('.cm-lintRange')).toBe(0);

    const fixed = {
      preset: Buffer.from(preset.replace('priorty', 'priority')),
      variables: Buffer.from(variables.replace('mulitply', 'multiply')),
    };
    const download = await downloaded(page, button(page, 'Download fixed files'));
    expect(download.name).toBe('Swift Loot 1.2 (fixed).zip');
    expect(download.entries()).toEqual({
      [`Swift/${PRESET}`]: fixed.preset,
      [`Swift/${VARIABLES}`]: fixed.variables,
      'Swift/readme.txt': readme,
      'Swift/meshes/take.hkx': animation,
    });

    await link(page, 'Try it').click();
    await textOf(region(page, 'Result')).toContain('1,800 ms');
    await page.goBack();

    session.expectRefusals(401);
    await button(page, 'Publish…').click();
    await field(page, 'Your token').fill('mistyped');
    await button(page, 'Sign in').click();
    await textOf(page.getByRole('dialog')).toContain('This server does not know that token.');
    await field(page, 'Your token').fill(` ${token} `);
    await button(page, 'Sign in').click();
    await field(page, 'Description').fill(HOSTILE);
    await button(page, 'Publish').click();
    await page.waitForURL('/app/mods/swift-loot?version=1.2');
    await textOf(page.locator('main')).toContain(`By ysolda. ${HOSTILE}`);
    expect(await stored(`/mods/swift-loot/versions/1.2/files/${PRESET}`)).toEqual(fixed.preset);
    expect(await stored(`/mods/swift-loot/versions/1.2/files/${VARIABLES}`)).toEqual(fixed.variables);
    expect(await stored('/mods/swift-loot/versions/1.2/files/readme.txt')).toEqual(readme);
  });

  test('drops a folder, moves a misplaced file and converts a UTF-16 one', async () => {
    const folder = folderOf({ [`${DAF}/animData/take.json`]: GOOD_PRESET });
    writeFileSync(join(folder, DAF, 'animData/take.json'), `\uFEFF${GOOD_PRESET}`, 'utf16le');
    const page = await open('/');
    await button(page, 'Choose a folder').waitFor();
    const devtools = await page.context().newCDPSession(page);
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
      await devtools.send('Input.dispatchDragEvent', {
        type,
        x: 20,
        y: 300,
        data: { items: [], files: [folder], dragOperationsMask: 1 },
      });
    }
    await page.getByRole('heading', { name: 'Swift Loot' }).waitFor();
    await button(page, 'Move').click();
    await field(page, 'Path').fill(PRESET.replaceAll('/', '\\'));
    await page.keyboard.press('Enter');
    await textOf(region(page, 'Problems')).toContain('UTF-16');
    await button(page, 'Convert from UTF-16 to plain UTF-8').click();
    await page.getByText('No problems found').waitFor();
    const { entries } = await downloaded(page, button(page, 'Download fixed files'));
    expect(entries()).toEqual({ [PRESET]: Buffer.from(GOOD_PRESET) });
  });

  test('chooses a folder, and publishes it with its errors only on purpose', async () => {
    const page = await open('/', { token: await session.account('belethor') });
    await field(page, 'Folder').setInputFiles(folderOf({ [PRESET]: BROKEN_PRESET, 'Shop/Préférences.json': '{}' }));
    await button(page, 'Publish…').click();
    await field(page, 'Name').fill('Belethor.Old Stock');
    expect(await button(page, 'Publish').isDisabled()).toBe(true);
    await page.getByLabel('Publish it as it is').check();
    await page.getByLabel('Private').check();
    await field(page, 'Description').fill('["for sale"]');
    await button(page, 'Publish').click();
    await page.waitForURL('/app/mods/belethor.old-stock?version=1.0.0');
    await textOf(region(page, 'Problems')).toContain('1 error');
    await link(page, 'Préférences.json').waitFor();
    await server.anonymous.get('/mods/belethor.old-stock').expect(404);
    expect((await server.admin.get('/mods/belethor.old-stock')).body.description).toBe('["for sale"]');
  });

  test('is asked which Data root to check', async () => {
    session.expectRefusals(422);
    const page = await check({ [`Fast/${PRESET}`]: GOOD_PRESET, [`Slow/${PRESET}`]: BROKEN_PRESET });
    await button(page, 'Slow').click();
    await page.getByText('1 error to fix').waitFor();
  });

  test('sees an upload progress, and cancels it', async () => {
    const page = await open('/');
    await button(page, 'Choose an archive').waitFor();
    const devtools = await page.context().newCDPSession(page);
    await devtools.send('Network.enable');
    const slowUpload = { offline: false, latency: 0, downloadThroughput: -1, uploadThroughput: 50_000 };
    await devtools.send('Network.emulateNetworkConditions', slowUpload);
    await field(page, 'Archive').setInputFiles(await archive('big.zip', { 'meshes/big.nif': randomBytes(4_000_000) }));
    await page.getByText(/^[1-9]\d?%$/).waitFor();
    await button(page, 'Cancel').click();
    await textOf(page.getByRole('alert')).toContain('The upload was cancelled.');
  });

  test('is told why an archive cannot be read', async () => {
    session.expectRefusals(422);
    const page = await open('/');
    await field(page, 'Archive').setInputFiles({
      name: 'cut.zip',
      mimeType: 'application/zip',
      buffer: Buffer.from('PK\x03\x04'),
    });
    await textOf(page.getByRole('alert')).toContain('The archive is damaged');
  });

  test('says which files it could not check, and opens one', async () => {
    const page = await check({ [PRESET]: GOOD_PRESET, 'MCM/Config/Swift/config.json': '{,}', '.env': 'A=1' });
    await page.getByText('Checked 1 file; 1 more is in a format that Loadstone does not know.').click();
    await countOf(page.getByText('No problems found')).toBe(0);
    await page.getByLabel('Files that were not checked').getByRole('link').click();
    await textOf(page.locator('.cm-content')).toBe('{,}');
  });

  test('fixes an installer option, and publishes that choice', async () => {
    const option = (name: string) =>
      `<plugin name="${name}"><description/><files><folder source="${name}" destination=""/></files><typeDescriptor><type name="Optional"/></typeDescriptor></plugin>`;
    const config = `<config><moduleName>Swift</moduleName><installSteps><installStep name="Main"><optionalFileGroups>
      <group name="Speed" type="SelectExactlyOne"><plugins order="Explicit">${option('Fast')}${option('Slow')}</plugins></group>
      </optionalFileGroups></installStep></installSteps></config>`;
    const page = await check(
      { 'fomod/ModuleConfig.xml': config, [`Fast/${PRESET}`]: GOOD_PRESET, [`Slow/${PRESET}`]: BROKEN_PRESET },
      await session.account('adrianne'),
    );
    await textOf(region(page, 'Problems')).toContain('Only with Main/Speed/Slow');
    await retype(page, 'Only with', '[6]');
    await page.getByText('No problems found').waitFor();
    await page.getByText('Installer options').click();
    await page.getByRole('radio', { name: 'Slow' }).click();
    await page.getByRole('radio', { name: 'Slow', checked: true }).waitFor();
    await button(page, 'Publish…').click();
    await field(page, 'Name').fill('chosen');
    await button(page, 'Publish').click();
    await page.getByText('installer options: Main/Speed/Slow').waitFor();
    expect(String(await stored(`/mods/chosen/versions/1.2/files/${PRESET}`))).toBe(GOOD_PRESET.replace('5', '6'));
  });

  test('searches, compares, withdraws, restores and hides a mod with hostile names', async () => {
    const token = await session.account('lucan');
    const version = `2/<img src=x>?#%`;
    const note = 'Docs/50% #1 & <img src=x>.txt';
    await session.publish(
      'claw',
      { [PRESET]: GOOD_PRESET, [note]: 'before' },
      { token, description: `Golden ${HOSTILE}` },
    );
    await session.publish('claw', { [PRESET]: GOOD_PRESET.replace('5', '6'), [note]: HOSTILE }, { token, version });
    const page = await open('/app/mods', { token });
    await field(page, 'Search').fill('gold');
    await page.getByText('1 mod', { exact: true }).waitFor();
    await link(page, /claw/).click();

    await link(page, '50% #1').click();
    await page.reload();
    await textOf(page.locator('.cm-content')).toBe(HOSTILE);
    expect(String((await downloaded(page, button(page, 'Download this file'))).bytes)).toBe(HOSTILE);

    await link(page, 'Compare').click();
    await textOf(region(page, PRESET).getByRole('row').last()).toMatch(/events\s+\[5\]\s+\[6\]/);
    await button(region(page, note), 'Show the text').click();
    await textOf(field(page, `${note}, after`)).toBe(HOSTILE);

    const listing = async () => (await server.admin.get('/mods/claw')).body;
    await link(page, 'Versions').click();
    await button(page, 'Withdraw…').first().click();
    await button(page, 'Withdraw').click();
    await button(page, 'Restore').waitFor();
    expect((await listing()).latestVersion).toBe('1.0');
    await button(page, 'Restore').click();
    await countOf(button(page, 'Restore')).toBe(0);

    await link(page, 'Settings').click();
    await page.getByLabel('Private').check();
    await button(page, 'Save').click();
    await page.getByText('Saved').waitFor();
    expect(await listing()).toMatchObject({ private: true, latestVersion: version, description: `Golden ${HOSTILE}` });
    expect(Object.keys((await downloaded(page, button(page, 'Download configs'))).entries())).toContain(PRESET);

    session.expectRefusals(404);
    await link(page, 'lucan').click();
    await button(page, 'Sign out').click();
    await page.goBack();
    await textOf(page.locator('main')).toContain('There is no such mod');
  });
});
