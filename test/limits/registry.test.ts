import { describe, expect, it } from 'vitest';
import { preset, presetPath } from '../analysis/packs.ts';
import { around, assetsOf, inline, MIB, refusedPastIt, times, useCappedServer } from '../faults/capped-server.ts';
import { zipOfRepeats, zipOfZeros } from '../faults/large-archives.ts';

const { ask, send, verdictOf } = useCappedServer();

const EXCEEDED = '413 limit-exceeded';
const pins = (mods: string[]) => mods.map((mod) => ({ mod, version: '1' }));

async function publish(mod: string, body: object, type?: string) {
  expect((await send(`PUT /mods/${mod}/versions/1?allowErrors`, body, type)).verdict).toBe('201');
  return mod;
}

async function inTurn<Result>(count: number, make: (at: number) => Promise<Result>) {
  const results: Result[] = [];
  for (let at = 0; at < count; at++) results.push(await make(at));
  return results;
}

it('lets a mod have 50 maintainers, its owner among them', async () => {
  await publish('shared', { files: assetsOf(1) });
  const verdicts = await inTurn(51, async (at) => {
    await send('POST /accounts', { name: `account${at}` });
    return (await send(`PUT /mods/shared/maintainers/account${at}`)).verdict;
  });
  expect(verdicts).toEqual([...Array(49).fill('200'), EXCEEDED, EXCEEDED]);
});

it('lets a patch lie over 100 versions, counting what they require', async () => {
  const mods = await inTurn(100, (at) => publish(`base${at}`, { files: assetsOf(1) }));
  const patch = (slug: string, required: string[]) =>
    verdictOf(`PUT /mods/${slug}/versions/1`, { files: assetsOf(1), requires: pins(required) });
  expect(await patch('patch', mods)).toBe('201');
  expect(await patch('over', ['patch'])).toBe(EXCEEDED);
  expect(
    await patch(
      'over',
      times(1000, (at) => `base${at}`),
    ),
  ).toBe('400 invalid-request');
});

it('counts a list up to 1,000 items', async () => {
  const publishVersion = (at: number) => send(`PUT /mods/long/versions/${at}`, { files: assetsOf(1) });
  await inTurn(1000, publishVersion);
  expect((await ask('GET /mods/long/versions')).body.total).toBe(1000);
  await publishVersion(1000);
  expect((await ask('GET /mods/long/versions')).body.total).toBeNull();
});

describe('the findings of a pack', () => {
  const packOf = async (pack: string, mods: string[]) => {
    expect(await verdictOf(`PUT /packs/${pack}`, { mods: pins(mods) })).toBe('201');
    return `GET /packs/${pack}/conflicts`;
  };

  it('are listed, summed up and reported in part when 200 mods all tie', async () => {
    const mods = await inTurn(200, (at) => publish(`tied${at}`, inline({ [presetPath(`M${at}`)]: preset() })));
    const conflicts = await packOf('tied', mods);
    expect((await ask(conflicts)).body.total).toBeNull();
    expect((await ask(`${conflicts}/summary`)).body.byPair).toHaveLength(1000);
    const report = (await ask(`${conflicts}/report.csv`)).body.toString();
    expect(report.match(/^.*preset-tie/gm).length).toBeLessThanOrEqual(10_000);
    expect((await ask(`${conflicts}/report.md`)).body.toString()).toMatch(/stops after \d+ findings/);
  });

  it('name 20 of the presets that each cover a dead one', async () => {
    const presets = times(100, (priority) => [presetPath('M', `p${priority}`), preset({ priority })]);
    const conflicts = await packOf('dead', [await publish('covering', inline(Object.fromEntries(presets)))]);
    const { items } = (await ask(`${conflicts}?kind=preset-dead&limit=1000`)).body;
    expect(Math.max(...items.map(({ shadowedBy }) => shadowedBy.length))).toBe(20);
  });
});

describe('a pack', () => {
  const packVerdict = (pack: string, mods: string[]) => verdictOf(`PUT /packs/${pack}`, { mods: pins(mods) });

  it('may have 512 MiB of text', async () => {
    const mods = await inTurn(17, (at) => {
      const archive = zipOfRepeats(1, () => `SKSE/${at}.txt`, 32, Buffer.alloc(MIB, `${at} `));
      return publish(`text${at}`, archive, 'application/zip');
    });
    const withMods = (count: number) => packVerdict('texts', mods.slice(0, count));
    expect(await around(16, withMods, 17)).toEqual(refusedPastIt(EXCEEDED, '201'));
    expect(await verdictOf('GET /packs/texts/conflicts')).toBe('200');
  });

  it('may have a million files', async () => {
    const mods = await inTurn(5, (mod) =>
      publish(
        `voices${mod}`,
        zipOfZeros(200_000, (at) => `Sound/Voice/${mod}.esp/${at}.fuz`),
        'application/zip',
      ),
    );
    expect(await packVerdict('voices', [...mods, await publish('one', { files: assetsOf(1) })])).toBe(EXCEEDED);
    expect(await packVerdict('voices', mods)).toBe('201');
    expect(await verdictOf('GET /packs/voices/conflicts')).toBe('200');
    expect((await ask('POST /source/files', { source: { pack: 'voices' } })).body.total).toBe(1_000_000);
  });
});
