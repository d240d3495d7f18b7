import { beforeAll, expect, test } from 'vitest';
import { offerExamples } from '../../src/server/examples.ts';
import { button, countOf, field, link, region, textOf, useSession } from './session.ts';

const { server, open } = useSession();

beforeAll(() => offerExamples(server.registry));

test("an animation's conditions light up as the facts change", async () => {
  const page = await open('/app/animations?pack=crowded-idles');
  await link(page, /mt_idle\.hkx/).click();
  const result = region(page, 'Result');
  const veterans = page.getByRole('list', { name: 'Conditions of Veterans' });
  await textOf(result).toContain('It depends on');
  await countOf(veterans.getByRole('img', { name: 'Not known' })).toBe(4);

  await field(page, 'Level').fill('30');
  await countOf(veterans.getByRole('img', { name: 'Passes' })).toBe(1);
  await field(page, 'Race').selectOption('0x13746~Skyrim.esm');
  await button(page, 'Fill in the rest').dblclick();
  await textOf(result).toContain('Wanderer/Wounded');
  await field(page, 'Health: percentage').fill('1');
  await textOf(result).toContain('2 submods tie');

  await field(page, 'Level').fill('5');
  await textOf(result).toMatch(/horizon\.hkx\s+75%/);
  await page.reload();
  await textOf(result).toContain('Wanderer/Outdoors');
  await field(page, 'Health: percentage').fill('');
  await textOf(result).toContain('It depends on 1 more fact');
  expect(new URL(page.url()).searchParams.get('world')).not.toContain('actorValues');

  await page.goBack();
  await textOf(page.locator('main')).toContain('1 animation, the most contested first');
});
