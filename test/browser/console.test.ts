import type { Page } from 'playwright-core';
import { beforeAll, expect, test } from 'vitest';
import { exampleFiles } from '../support/examples.ts';
import { button, countOf, field, HOSTILE, link, region, textOf, useSession } from './session.ts';

const session = useSession();
const CONSOLE = '/app/jcontainers/console?mod=camp';

beforeAll(async () => {
  const files = Object.entries(exampleFiles('camp-supplies')).map(([path, bytes]) => [path, String(bytes)]);
  await session.publish('camp', Object.fromEntries(files));
  // On a busy machine, a worker takes longer to start than the page is waited for.
  await session.server.anonymous.post('/jc/run').send({ calls: [{ papyrus: '' }] });
}, 120_000);

async function write(page: Page, script: string) {
  await page.getByRole('textbox', { name: 'Script' }).press('ControlOrMeta+a');
  await page.keyboard.insertText(script);
}

async function run(page: Page, script: string) {
  await write(page, script);
  await page.keyboard.press('ControlOrMeta+Enter');
}

const resultsOf = (page: Page) => region(page, 'Results');
const beside = (page: Page, code: string) =>
  expect.poll(() => page.locator('.cm-line', { hasText: code }).getAttribute('data-trace'));

test('runs statements, with the trace beside the lines, and keeps the save on going to Paths and back', async () => {
  const page = await session.open(CONSOLE);
  await button(page, 'Run').dblclick();
  await textOf(resultsOf(page)).toContain('Line 12: JMap.getInt: The JMap 2, made on line 5');
  await countOf(page.locator('.cm-lintRange-error')).toBe(1);
  await beside(page, 'While JMap').toBe('True · False');

  await run(page, `JDB.solveStrSetter(".camp.name", ${JSON.stringify(HOSTILE)}, True)`);
  await region(page, 'JDB').getByRole('button', { name: /^camp/ }).click();
  await textOf(region(page, 'JDB')).toContain('<img src=x');
  await button(page, 'Save the game here').click();
  await link(page, 'Paths').click();
  await link(page, 'Console').click();
  await run(page, 'Return JDB.hasPath(".camp.name")');
  await textOf(resultsOf(page).locator('strong')).toBe('true');
});

test('edits a script of the mod, runs a function, and asks for what only the game knows', async () => {
  const page = await session.open(CONSOLE);
  await field(page, 'File').selectOption('CampSupplies');
  await field(page, 'Int nights').fill('3');
  await button(page, 'Run').click();
  await textOf(resultsOf(page)).toContain('Nights so far: 3');
  await beside(page, 'nightsCamped += 1').toBe('nightsCamped = 1 · nightsCamped = 2 · nightsCamped = 3');

  await field(page, 'Function').selectOption('CanCarryKit');
  await field(page, 'Actor carrier').fill('0x14~Skyrim.esm');
  await button(page, 'Run').click();
  await field(page, 'What Actor.GetActorValue gives').fill('300');
  await button(page, 'Answer and run again').click();
  await textOf(resultsOf(page).locator('strong')).toBe('true');

  await run(page, 'ScriptName CampSupplies\nInt Function Seven()\nReturn 7\nEndFunction');
  await textOf(resultsOf(page).locator('strong')).toBe('7');
  await button(page, 'Drop my edits').click();
  await textOf(region(page, 'Script')).toContain('extends Quest');
});

test('runs a pasted script without a mod, and gives errors at the user’s own line', async () => {
  session.expectRefusals(400);
  const page = await session.open('/app/jcontainers/console');
  await write(page, 'ScriptName Mine\nInt Function F()\nReturn 1 +\nEndFunction');
  await textOf(region(page, 'Script').getByRole('status')).toContain('Line 3: Expected a value');
  await run(page, 'ScriptName Mine\nInt Function F()\nReturn JMap.objcet()\nEndFunction');
  await textOf(resultsOf(page)).toMatch(/line 3 of Mine.psc.*Did you mean "JMap.object"/);
  await textOf(resultsOf(page)).not.toContain('calls[');
  await countOf(page.locator('.cm-lintRange-error')).toBe(1);
});

test('runs Lua with and without a result, and gives its errors by line', async () => {
  const page = await session.open(`${CONSOLE}&language=lua&document=SKSE/Plugins/CampSupplies/settings.json`);
  await run(page, 'return jobject.kit[2].count * 20 -- sixty');
  await textOf(resultsOf(page).locator('strong')).toBe('60');
  await run(page, 'print("only printed")');
  await textOf(resultsOf(page)).toMatch(/returned nothing\.\s+Printed\s+only printed$/);
  await run(page, 'local a = 1\nreturn a.b.c');
  await textOf(resultsOf(page).getByRole('alert')).toMatch(/^Line 2: attempt to index/);
});
