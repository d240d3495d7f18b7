import { beforeAll, expect, test } from 'vitest';
import { offerExamples } from '../../src/server/examples.ts';
import { button, countOf, field, link, region, textOf, useSession } from './session.ts';

const { server, open } = useSession();

beforeAll(() => offerExamples(server.registry));

test('the list follows a line as it is edited, and explains any record', async () => {
  const page = await open('/app/keywords?mod=curved-blades');
  const [main, line] = [page.locator('main'), field(page, 'CurvedBlades_KID.ini, line 2')];
  await countOf(region(page, 'Records').getByRole('link')).toBe(3);
  await field(page, 'Why, or why not, this record?').fill('CBPracticeSabre');
  await textOf(main).toContain('It is excluded by "-*Practice".');

  await line.fill('Keyword = CurvedBlade|Weapon|*Sabre|OneHandedSword');
  await textOf(main).toContain('The line matches CBPracticeSabre.');
  await textOf(main).toContain('does not know the trait');
  await countOf(region(page, 'Records').getByRole('link')).toBe(2);
  await button(page, 'Undo the edits').dblclick();
  await countOf(region(page, 'Records').getByRole('link')).toBe(3);
  expect(await line.inputValue()).toContain('-*Practice');
});

test("a record's keyword leads to its line, and back", async () => {
  const page = await open('/app/keywords/why?mod=curved-blades&form=CBSabre');
  await link(page, /NotchedBlade/).click();
  await textOf(page.locator('main')).toContain('CBSabre may get "NotchedBlade"');
  await link(page, 'What else it matches').click();
  await textOf(page.locator('main')).toContain('may match 6 more');
  await page.goBack();
  await textOf(page.locator('main')).toContain('CBSabre may get "NotchedBlade"');
});
