import type { Page } from 'playwright-core';
import { beforeAll, expect, test } from 'vitest';
import { ADMIN_TOKEN } from '../support/server.ts';
import { archive, button, countOf, DAF, field, link, region, textOf, useSession } from './session.ts';

const session = useSession();
const { server, open } = session;

const preset = (mod: string) => ({
  [`${DAF}/animData/${mod}/${mod}.json`]: { events: [5], priority: 10, form_types: ['WEAP'], animations: [mod] },
});
const pins = (...mods: string[]) => mods.map((mod) => ({ mod }));
const conflicts = (page: Page) => page.getByRole('list', { name: 'Conflicts' }).getByRole('listitem');
const modsOf = async (pack: string, revision: number) =>
  (await server.admin.get(`/packs/${pack}/revisions/${revision}`).expect(200)).body.mods.map(({ mod }) => mod);

let ann: string;
let bob: string;

beforeAll(async () => {
  [ann, bob] = [await session.account('ann'), await session.account('bob')];
  for (const mod of ['alpha', 'beta']) await session.publish(mod, preset(mod));
  for (const mod of ['sword', ...[...'abcdefghi'].map((letter) => `sword-${letter}`)]) {
    await session.publish(mod, { [`${mod}.txt`]: mod }, { token: bob });
  }
});

test("a colleague's fix stays private to the pack, and unsaved edits are laid over it", async () => {
  session.expectRefusals(409);
  session.expectRefusals(400);
  await server
    .as(ann)
    .put('/packs/ours')
    .send({ mods: pins('alpha', 'beta'), private: true })
    .expect(201);
  await server.as(ann).put('/packs/ours/maintainers/bob').expect(200);
  const hers = await open('/app/packs/ours/mods', { token: ann });
  await Promise.all([hers.waitForResponse(/q=bob/), field(hers, 'Search the registry').fill('bob sword')]);
  await button(hers, 'Show more').click();
  await countOf(region(hers, 'Add mods').getByRole('listitem')).toBe(10);
  await field(hers, 'Search the registry').fill('sword');
  await textOf(region(hers, 'Add mods').getByRole('listitem').first()).toMatch(/^sword\s/);
  await button(hers, 'Add sword').click();

  const his = await open('/app/packs/ours', { token: bob });
  await conflicts(his).click();
  await button(his, 'Fix…').click();
  await button(his, 'Add it to this pack').dblclick();
  await his.waitForURL('/app/packs/ours/history?to=2');
  const fix = (await modsOf('ours', 2))[2];
  await server.anonymous.get(`/mods/${fix}`).expect(404);

  await button(hers, 'Save…').click();
  await field(hers, 'What changed (optional)').fill('x'.repeat(2001));
  await button(hers, 'Save').click();
  await textOf(hers.getByRole('alert')).toContain('What changed: May have at most 2,000 characters');
  await field(hers, 'What changed (optional)').fill('A sword');
  await button(hers, 'Save').click();
  await textOf(hers.getByRole('list', { name: 'What saving undoes' })).toBe(`${fix} is removed`);
  await button(hers, 'Lay my changes over revision 2').click();
  await button(hers, 'Save').click();
  await hers.waitForURL('/app/packs/ours/history');
  expect(await modsOf('ours', 3)).toEqual(['alpha', 'beta', 'sword', fix]);

  await link(hers, 'Packs').click();
  await link(hers, 'New pack').click();
  await button(hers, 'Add sword-i').click();
  await button(hers, 'Save and analyse…').click();
  await field(hers, 'Name').pressSequentially('Os');
  await hers.keyboard.press('ArrowLeft');
  await hers.keyboard.type('UR');
  expect(await field(hers, 'Name').inputValue()).toBe('OURs');
  await button(hers, 'Save').click();
  await textOf(hers.getByRole('alert')).toContain('There is already a pack called ours');
  expect((await server.admin.get('/packs/ours')).body).toMatchObject({ private: true, latestRevision: 3 });
});

test('a pack is mended after one mod turns private and another is taken down', async () => {
  session.expectRefusals(404);
  await server
    .as(ann)
    .put('/packs/holed')
    .send({ mods: pins('sword-a', 'alpha', 'sword-b') })
    .expect(201);
  await server.as(bob).patch('/mods/sword-a').send({ private: true }).expect(200);
  await server.admin.post('/mods/sword-b/takedown').send({ reason: 'Asked' }).expect(200);
  const page = await open('/app/packs/holed', { token: ann });
  await link(page, 'Open its list of mods').click();
  await page.getByLabel('Remove it, so that').check();
  await button(page, 'Remove sword-b').click();
  await button(page, 'What would change?').click();
  await textOf(page.getByRole('dialog')).toContain('This leaves out 2 mods');
  await page.keyboard.press('Escape');
  await button(page, 'Save…').click();
  await button(page, 'Save').click();
  await page.getByText('No conflict appears or goes away').waitFor();
  expect(await modsOf('holed', 2)).toEqual(['alpha']);
});

test("a patch's next version is published whole or not at all, with what it requires", async () => {
  session.expectRefusals(400);
  await session.publish('patch', { 'patch.txt': 'One' }, { token: ann, requires: pins('alpha') });
  const page = await open('/', { token: ann });
  await field(page, 'Archive').setInputFiles(await archive('Patch 2.0.zip', { 'Interface/patch.txt': 'Two' }));
  await button(page, 'Publish…').click();
  await field(page, 'Description').fill('x'.repeat(4500));
  await button(page, 'Publish').click();
  await textOf(page.getByRole('alert')).toContain('Description: May have at most 4,000 characters');
  await server.admin.get('/mods/patch/versions/2.0').expect(404);

  const description = `{"a": 1}\n${'é'.repeat(3991)}`;
  await field(page, 'Description').fill(description);
  await button(page, 'Publish').click();
  await textOf(page.locator('main')).toContain('requires alpha 1.0');
  expect((await server.anonymous.get('/mods/patch')).body).toMatchObject({ latestVersion: '2.0', description });
});

test('no token is lost to a double click or revoked unawares, and signing out reaches every tab', async () => {
  session.expectRefusals(401);
  const admin = await open('/app/account', { token: ADMIN_TOKEN });
  const secrets = admin.getByRole('status').locator('code');
  await field(admin, 'Account name').fill('Hulda');
  await button(admin, 'Make the account').dblclick({ delay: 100 });
  const signIn = async (page: Page, token: string) => {
    await field(page, 'Your token').fill(token);
    await page.keyboard.press('Enter');
    await button(page, 'Sign out').waitFor();
  };
  const page = await open('/app/account');
  await signIn(page, await secrets.innerText());
  let question = '';
  page.once('dialog', (dialog) => {
    question = dialog.message();
    void dialog.accept();
  });
  await button(page, 'Revoke').click();
  await link(page, 'Sign in').waitFor();
  expect(question).toContain('This is the last token of hulda');

  const others = region(admin, 'Someone else’s tokens');
  await field(others, 'Account').selectOption('hulda');
  await button(others, 'Make a token').dblclick();
  const token = await others.locator('code').innerText();
  await countOf(button(others, 'Revoke')).toBe(1);
  const tab = await page.context().newPage();
  await tab.goto('/app/account');
  for (const each of [page, tab]) await signIn(each, token);
  await button(tab, 'Sign out').click();
  await link(page, 'Sign in').waitFor();
});
