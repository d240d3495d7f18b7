import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { beforeAll, describe, expect, test } from 'vitest';
import { offerExamples } from '../../src/server/examples.ts';
import { button, countOf, DAF, field, HOSTILE, link, region, textOf, useSession } from './session.ts';

const session = useSession();
const { server, open } = session;

const VARIABLES = `${DAF}/varData/Reach/take.json`;

beforeAll(async () => {
  await offerExamples(server.registry);
  await session.publish('reach', {
    [`${DAF}/animData/Reach/swords.json`]: {
      events: [5],
      priority: 10,
      keywords: ['WeapTypeSword'],
      animations: ['Take', HOSTILE],
      variables: ['take'],
      durations: ['ms', 250],
      delay: 100,
    },
    [`${DAF}/animData/Reach/anything.json`]: { events: [5], priority: 50, animations: ['Grab'] },
    [VARIABLES]: {
      scale: { value: [24] },
      ms: { value: 'scale', post: { subtract: 0.5, multiply: 1000 } },
      [HOSTILE]: { value: '0x801~Reach.esp', type: 2 },
    },
  });
  await session.publish('camp', {
    'SKSE/Plugins/Camp/config.json': { tents: [{ name: HOSTILE, warmth: 12.5 }, { warmth: 30 }] },
  });
});

describe('someone who builds on evaluation', () => {
  test('gets a form of just the needed facts, and an answer that follows it', async () => {
    const page = await open('/app/playground');
    await link(page, /^reach/).click();
    const result = region(page, 'Result');
    await textOf(result).toContain('500 ms');
    expect(await page.locator('fieldset label').allInnerTexts()).toEqual(['Scale', '0x801~Reach.esp']);

    await field(page, 'Scale').fill('');
    await textOf(result).toContain('Needs more facts');
    await field(page, 'Scale').pressSequentially('0.25');
    await textOf(result).toContain('Skipped by the game');
    await field(page, 'Scale').fill('1.5');
    await textOf(result).toContain('1,000 ms');
    await page.reload();
    await textOf(result).toContain('1,000 ms');

    await textOf(page.getByRole('list', { name: 'Ranges with no value' })).toContain('From 0 to 0.49:');
    await countOf(region(page, 'What feeds what').locator('path.arrow')).toBe(3);
    await region(page, 'Step by step')
      .getByRole('button', { name: /multiply/ })
      .click();
    await page.keyboard.type('"multiply": 3000');
    await textOf(result).toContain('3,000 ms');
    await button(page, 'Undo my edits').click();
    await textOf(result).toContain('1,000 ms');
  });

  test('copies requests that give the same answer', async () => {
    const world = { actor: { scale: 2, editorId: HOSTILE }, globals: [{ form: '0x801~Reach.esp', value: 7 }] };
    const page = await open(`/app/playground?${new URLSearchParams({ mod: 'reach', world: JSON.stringify(world) })}`, {
      permissions: ['clipboard-read', 'clipboard-write'],
    });
    await textOf(region(page, 'Result')).toContain('1,500 ms');
    await button(page, 'Copy the request').click();
    const copied = async (form: string) => {
      await button(region(page, form), 'Copy').click();
      await button(region(page, form), 'Copied').waitFor();
      return page.evaluate(() => navigator.clipboard.readText());
    };
    const answer = { durationMs: 1500, writes: [{ name: HOSTILE, value: 7 }] };
    const { stdout } = await promisify(execFile)('sh', ['-c', await copied('curl')]);
    expect(JSON.parse(stdout)).toMatchObject(answer);
    expect(await server.graphql(await copied('GraphQL'))).toMatchObject({ data: { evaluateVariables: answer } });
  });

  test('simulates an event, and sees the chain and why the others lost', async () => {
    const page = await open('/app/playground/simulate?mod=reach');
    const result = region(page, 'On ItemPickup');
    await textOf(result).toContain('It depends');
    await button(page, 'It has none').click();
    await textOf(result).toContain('anything.json');
    await textOf(region(page, 'How each preset fared')).toMatch(/Does not match\s+swords\.json.*WeapTypeSword/s);

    await button(page, '+ WeapTypeSword').click();
    await field(page, 'Scale').fill('2');
    await field(page, '0x801~Reach.esp').waitFor();
    await button(page, 'Fill the gaps with examples').click();
    const steps = page.getByRole('list', { name: 'Timeline' }).getByRole('listitem');
    await textOf(steps.nth(0)).toContain('1,500 ms');
    await textOf(steps.nth(1)).toContain(HOSTILE);
    await textOf(steps.nth(1)).toContain('At 1,500 ms');
    await textOf(region(page, 'How each preset fared')).toMatch(/Outranked\s+anything\.json/);
  });

  test('is answered only from facts that are shown and well formed', async () => {
    await session.publish('gold', {
      [`${DAF}/animData/Gold/coin.json`]: { events: [5], priority: 1, forms: ['0xF~Skyrim.esm'], animations: ['Coin'] },
      [`${DAF}/animData/Gold/other.json`]: { events: [5], priority: 9, animations: ['Grab'] },
    });
    const world = JSON.stringify({ form: null, target: null });
    const page = await open(
      `/app/playground/simulate?${new URLSearchParams({ mod: 'gold', customEvent: 'Wave', world })}`,
    );
    await page.waitForURL(/version=1\.0/);
    await field(page, 'Event').selectOption('5');
    const answer = region(page, 'On ItemPickup').locator('.figure');
    await textOf(answer).toBe('It depends');
    expect(await field(page, 'Is there a Target?').inputValue()).toBe('');
    await field(page, 'FormID').fill('0xF~Skyrim.esm ');
    await textOf(answer).toBe('coin.json');
    await field(page, 'FormID').fill('0xF');
    await textOf(page.getByRole('alert')).toContain('“0xF” is no FormID');
    await textOf(answer).toBe('It depends');
  });

  test('follows links that say what they cannot show', async () => {
    const page = await open('/app/playground?mod=reach&version=1.0&variables=Reach/gone');
    await page.getByText('There is no variable file Reach/gone here').waitFor();
    expect(await region(page, 'Result').count()).toBe(0);
    await field(page, 'Choose another').selectOption('Reach/take');
    await page.locator('.cm-content:visible').press('ControlOrMeta+End');
    await page.keyboard.type(' ');
    await page.waitForURL(/edited=1/);
    await page.reload();
    await page.getByText('This link was made while the file had edits').waitFor();

    await page.goto('/app/playground?pack=crowded-armoury&revision=1');
    await field(page, 'Duration').selectOption('unslingMs');
    await textOf(region(page, 'Result')).toContain('600 ms');
    await page.goto('/app/mods/reach?file=gone.json');
    await page.getByText('This version has no file gone.json').waitFor();
  });

  test('is told what is wrong with the snapshot in a damaged link', async () => {
    session.expectRefusals(400);
    const world = JSON.stringify({ actor: { graph: [null, 5, { name: {} }], scale: 'big' }, globals: 3, form: [] });
    for (const view of ['', '/simulate']) {
      const page = await open(`/app/playground${view}?${new URLSearchParams({ mod: 'reach', world })}`);
      await textOf(page.getByRole('alert').first()).toContain('Something needs correcting');
    }
  });
});

describe('a script author', () => {
  test('clicks a value for its path, and corrects a mistyped one', async () => {
    const page = await open('/app/jcontainers?mod=camp');
    const tree = region(page, 'Contents');
    await tree.getByRole('button', { name: /^tents/ }).click();
    await tree.getByRole('button', { name: /^0/ }).click();
    await tree.getByRole('button', { name: /^warmth/ }).click();
    expect(await field(page, 'Path').inputValue()).toBe('.tents[0].warmth');
    await field(page, 'Read with').selectOption('solveInt');
    await textOf(region(page, 'Result').locator('.figure')).toBe('12');

    await field(page, 'Path').fill('.tents[1].warmht');
    await button(page, 'Use .tents[1].warmth').click();
    await textOf(region(page, 'Result').locator('.figure')).toBe('30');
  });
});
