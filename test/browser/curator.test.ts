import type { Page } from 'playwright-core';
import { beforeAll, describe, expect, test } from 'vitest';
import { offerExamples } from '../../src/server/examples.ts';
import { ADMIN_TOKEN } from '../support/server.ts';
import { button, countOf, DAF, downloaded, field, HOSTILE, link, region, textOf, useSession } from './session.ts';

const session = useSession();
const { server, open } = session;

const preset = (animation: string) => ({ events: [5], priority: 10, form_types: ['WEAP'], animations: [animation] });
const rows = (page: Page) => page.getByRole('list', { name: 'Mods in order' }).getByRole('listitem');
const order = (page: Page) => rows(page).getByRole('link').allInnerTexts();
const conflicts = (page: Page) => page.getByRole('list', { name: 'Conflicts' }).getByRole('listitem');
const savePack = (pack: string, mods: string[]) =>
  server.admin
    .put(`/packs/${pack}`)
    .send({ mods: mods.map((mod) => ({ mod })) })
    .expect(201);

beforeAll(async () => {
  await offerExamples(server.registry);
  await session.publish('alpha', {
    [`${DAF}/animData/Alpha/take.json`]: preset(HOSTILE),
    'SKSE/Plugins/Camp/a.json': { fires: 1 },
  });
  await session.publish('beta', { [`${DAF}/animData/Beta/grab.json`]: preset('Grab') });
  await session.publish('gamma', { 'SKSE/Plugins/Camp/a.json': { fires: 2 } });
});

describe('a curator', () => {
  test('builds a pack, and goes from the grid to a replayed tie and an installed fix', async () => {
    const page = await open('/app/packs', { token: await session.account('farengar') });
    await link(page, 'New pack').click();
    for (const mod of ['alpha', 'beta']) {
      await field(page, 'Search the registry').fill(mod);
      await button(page, `Add ${mod}`).click();
    }
    await button(page, 'Save and analyse…').click();
    await field(page, 'Name').fill('Dragon List');
    await field(page, 'Description').fill(HOSTILE);
    await button(page, 'Save').click();
    await countOf(conflicts(page)).toBe(1);
    expect(String((await downloaded(page, button(page, 'Spreadsheet'))).bytes)).toContain('preset-tie');

    await link(page, 'Grid').click();
    await page
      .getByRole('group', { name: 'Mod against mod' })
      .getByRole('link', { name: 'alpha × beta: 1 conflict' })
      .first()
      .click();
    await conflicts(page).click();
    await textOf(region(page, 'alpha take.json')).toContain('onerror');
    await textOf(region(page, 'beta grab.json').locator('.highlight').first()).not.toBe('');

    await button(page, 'Replay').click();
    await textOf(region(page, 'How each preset fared')).toMatch(/Plays\s+take\.json.*Tied\s+grab\.json/s);
    const witness = await link(page, 'Change the facts').getAttribute('href');

    await button(page, 'Fix…').click();
    await page.getByRole('radio', { name: /grab\.json/ }).check();
    const fix = (await downloaded(page, button(page, 'Download the fix'))).entries();
    expect(JSON.parse(String(fix[`${DAF}/animData/Beta/grab.json`])).priority).toBeLessThan(10);
    await button(page, 'Add it to this pack').click();
    await page.waitForURL('/app/packs/dragon-list/history?to=2');
    await textOf(region(page, 'Conflicts that go away')).toContain('Tied presets');
    await link(region(page, 'New conflicts'), /Overwritten file/).click();
    await textOf(region(page, 'Conflict')).toContain('is a patch for');

    await page.goto(witness!.replace('revision=1', 'revision=2'));
    await textOf(region(page, 'On ItemPickup').getByRole('status')).toMatch(/^grab\.json\s+Plays/);
  });

  test('adds a fix for mods that build on one that has turned private', async () => {
    await session.publish('withdrawn', { 'Interface/base.txt': 'Base.' });
    for (const mod of ['left', 'right']) {
      const files = { [`${DAF}/animData/${mod}/${mod}.json`]: preset(mod) };
      await session.publish(mod, files, { requires: [{ mod: 'withdrawn' }] });
    }
    await server.admin.patch('/mods/withdrawn').send({ private: true }).expect(200);
    await savePack('stranded', ['left', 'right']);
    const page = await open('/app/packs/stranded', { token: ADMIN_TOKEN });
    await conflicts(page).filter({ hasText: 'Tied presets' }).click();
    await button(page, 'Fix…').click();
    await button(page, 'Add it to this pack').click();
    await page.waitForURL('/app/packs/stranded/history?to=2');
    await textOf(region(page, 'Conflicts that go away')).toContain('Tied presets');
  });

  test('goes from a missing requirement to the list of mods', async () => {
    await session.publish('alpha-patch', { 'Interface/notes.txt': 'More.' }, { requires: [{ mod: 'alpha' }] });
    await savePack('lacking', ['alpha-patch']);
    const page = await open('/app/packs/lacking', { token: ADMIN_TOKEN });
    await conflicts(page).click();
    await textOf(region(page, 'Conflict')).toContain('Add version "1.0" of alpha before alpha-patch');
    await link(page, 'Change the pack’s mods').click();
    await field(page, 'Search the registry').fill('alpha');
    await button(page, 'Add alpha').click();
    await button(page, 'What would change?').click();
    await textOf(region(page, 'Conflicts that go away')).toContain('Missing requirement');
  });

  test('accepts a conflict with a note, and takes that back', async () => {
    await savePack('reviewed', ['alpha', 'gamma']);
    const page = await open('/app/packs/reviewed', { token: ADMIN_TOKEN });
    await conflicts(page).click();
    await textOf(page.locator('.cm-merge-b .cm-changedText')).toBe('2');
    await button(page, 'Accept…').click();
    await field(page, 'Why it is fine').fill(HOSTILE);
    await button(page, 'Accept').click();
    await button(page, 'Take it back').waitFor();
    await textOf(region(page, 'Conflict')).toContain(HOSTILE);

    await link(page, 'All conflicts').click();
    await field(page, 'Show').selectOption('Not accepted');
    await page.getByText('No conflict fits these filters').waitFor();
    await page.goBack();
    await button(page, 'Take it back').click();
    await button(page, 'Accept…').waitFor();
  });

  test('reorders by drag and by keyboard, tries the change, and saves it', async () => {
    await savePack('ordered', ['alpha', 'beta', 'gamma']);
    const page = await open('/app/packs/ordered/mods', { token: ADMIN_TOKEN });
    await rows(page).first().dragTo(rows(page).last());
    await expect.poll(() => order(page)).toEqual(['beta', 'gamma', 'alpha']);
    await button(page, 'Move beta').focus();
    for (const key of ['ArrowDown', 'ArrowDown', 'ArrowDown', 'ArrowUp']) await page.keyboard.press(key);
    expect(await order(page)).toEqual(['gamma', 'beta', 'alpha']);

    await button(page, 'Remove beta').click();
    await link(page, 'Grid').click();
    await page.goBack();
    await button(page, 'What would change?').click();
    await textOf(region(page, 'Conflicts that go away')).toContain('Tied presets');
    await page.keyboard.press('Escape');
    await page.getByText('Plugin load order').click();
    await field(page, 'Plugins, one a line').fill('# From the game\r\n*On.esp\r\nOff.esp');
    await button(page, 'Save…').click();
    await button(page, 'Save').click();
    await textOf(page.getByRole('list', { name: 'Changed mods' })).toMatch(/beta\s+1\.0\s+Removed/);
    const { body } = await server.anonymous.get('/packs/ordered/revisions/2');
    expect(body).toMatchObject({ mods: [{ mod: 'gamma' }, { mod: 'alpha' }], plugins: ['On.esp'] });
  });

  test('narrows the list to the mod that is the cause, and comes back to it', async () => {
    const page = await open('/app/packs/crowded-armoury/grid');
    await link(page.getByRole('group', { name: 'Mod against mod' }), /^swift-draw-faster-bows$/).click();
    await textOf(conflicts(page).first()).toContain('Broken preset');
    expect(await region(page, 'By kind').innerText()).not.toContain('Tied presets');
    await field(page, 'Mod').fill('blade-flourish');
    await conflicts(page).filter({ hasText: 'Tied presets' }).click();
    await link(page, 'All conflicts').click();
    expect(await field(page, 'Mod').inputValue()).toBe('blade-flourish');
    await link(page, 'Grid').click();
    await textOf(page.getByRole('list', { name: 'Pairs of mods' })).toContain('swift-draw × blade-flourish');
    expect(await page.getByRole('group', { name: 'Mod against mod' }).count()).toBe(0);
  });

  test('is not shown a pair past the worst thousand as free of conflicts', async () => {
    const mods = Array.from({ length: 46 }, (_, index) => `crowd-${index}`);
    for (const mod of mods) await session.publish(mod, { [`${DAF}/animData/${mod}/a.json`]: preset(mod) });
    await savePack('crowd', mods);
    expect((await server.anonymous.get('/packs/crowd/conflicts/summary')).body.pairs).toBe(1035);
    const page = await open('/app/packs/crowd/grid');
    await page.getByText('These are the worst 1,000 of 1,035 pairs').waitFor();
    await page.locator('.cells[data-partial=true]').waitFor();
    await field(page, 'Mod').fill('crowd-45');
    await textOf(page.getByRole('list', { name: 'Pairs of mods' }).getByRole('listitem').nth(1)).toContain('crowd-45');
  });

  test('finds who uses a graph variable, down to the line', async () => {
    await savePack('searched', ['careful-reach', 'alpha']);
    const page = await open('/app/packs/searched/uses');
    await field(page, 'Kind').selectOption('Graph variable');
    await field(page, 'Name').fill('cr_stooping');
    await link(page, /reach\.json, line/).click();
    await expect
      .poll(() => page.evaluate(() => String(getSelection())), { timeout: 30_000 })
      .toContain('"CR_Stooping"');
  });

  test('replays a Fallout 4 tie, and sees another entry win without a keyword', async () => {
    const page = await open('/app/packs/rifle-animations?kind=subgraph-tie');
    await conflicts(page).first().click();
    await textOf(region(page, 'low-ready LowReady.esp')).toContain('Entry 1 of LowReadyAdditive');
    await button(page, 'Replay').click();
    await textOf(region(page, 'Result')).toContain('2 entries tie');
    await link(page, 'Change the facts').click();
    await field(page, 'Race').selectOption({ label: 'LowReadyAdditive' });
    await page.getByText('LowReadyAdditive adds its entries to').waitFor();
    await textOf(region(page, 'Result')).toContain('2 entries tie');
    await page.getByRole('button', { name: 'ServiceRifleScoped', pressed: true }).click();
    await textOf(region(page, 'Result')).toContain('ServiceRifle.esp, entry 1');
  });
});
