import { once } from 'node:events';
import { expect, it } from 'vitest';
import { MAX_ARCHIVE_BYTES, MAX_FILES } from '../../src/core/files/limits.ts';
import { MAX_SPOOLED_BYTES } from '../../src/routes/upload.ts';
import { around, assetsOf, inline, MIB, refusedPastIt, times, useCappedServer } from '../faults/capped-server.ts';
import { noise, packingTo, sevenZipOfRepeats, zipOfRepeats, zipOfZeros } from '../faults/large-archives.ts';
import { zipOf } from '../support/archives.ts';
import { folder, moduleConfig, option, step } from '../support/fomod.ts';

const { ask, send, start, verdictOf, watching } = useCappedServer({ LOADSTONE_STALL_SECONDS: '300' });

const ZIP = 'application/zip';
const EXCEEDED = '413 limit-exceeded';
const texture = (at: number) => `Textures/${at}.dds`;
const text = (at: number) => `SKSE/${at}.txt`;
const detailOf = async (body: Buffer | Buffer[]) => (await ask('POST /validate', body, ZIP)).body.detail;
/** The server hangs up on the rest of a refused body, which a client may notice before it reads the answer. */
const verdictOrHangUp = (body: Buffer[]) =>
  verdictOf('POST /validate', body, ZIP).catch(({ code }) => (/^(EPIPE|ECONNRESET)$/.test(code) ? 'hung up' : code));

it('takes an archive of nearly 4 GiB, and hangs up on one of 40 GiB', async () => {
  expect(await verdictOf('POST /validate', zipOfRepeats(10, texture, 409, noise(MIB)), ZIP)).toBe('200');
  expect(await verdictOrHangUp(Array(40 * 1024).fill(noise(MIB)))).toMatch(/^(413 body-too-large|hung up)$/);
});

it('spools 16 GiB of uploads at a time, and has room again when their clients leave', async () => {
  const mebibyte = noise(MIB);
  const unfinished = times(MAX_SPOOLED_BYTES / MAX_ARCHIVE_BYTES, () =>
    start('POST /validate', 'open', ZIP).on('error', () => {}),
  );
  await watching('unfinished uploads', async () => {
    for (const request of unfinished) {
      for (let left = MAX_ARCHIVE_BYTES / MIB - 8; left > 0; left--)
        if (!request.write(mebibyte)) await once(request, 'drain');
    }
  });
  const large = zipOfRepeats(1, texture, 200, mebibyte);
  expect(await verdictOf('POST /validate', zipOfRepeats(1, texture, 16, mebibyte), ZIP)).toBe('200');
  expect(await verdictOrHangUp(large)).toMatch(/^(503 busy|hung up)$/);
  for (const request of unfinished) request.destroy();
  await expect.poll(() => verdictOrHangUp(large), { timeout: 120_000 }).toBe('200');
});

it('unpacks 16 GiB, at nearly 200 times the size of the archive', async () => {
  const archiveOf = (gibibytes: number) => zipOfRepeats(gibibytes, texture, 1024, packingTo(4500));
  expect(await verdictOf('POST /validate', archiveOf(16), ZIP)).toBe('200');
  for (const gibibytes of [17, 160]) expect(await detailOf(archiveOf(gibibytes))).toContain('more than 16 GiB');
  expect(await detailOf(zipOfRepeats(1, texture, 1024, packingTo(3500)))).toContain('more than 200 times');
});

it('unpacks a 7z that fills a dictionary of 1 GiB', async () => {
  expect(await verdictOf('POST /validate', await sevenZipOfRepeats(1100, 30), ZIP)).toBe('200');
  expect(await detailOf(await sevenZipOfRepeats(8000, 31))).toContain('smaller dictionary');
});

it('keeps 256 MiB of text, and gives back the smallest 32 MiB of it', async () => {
  const { body } = await ask('POST /validate?includeFiles', zipOfRepeats(256, text, 1, Buffer.alloc(MIB, 'a')), ZIP);
  expect(JSON.parse(body.toString()).files.filter(({ content }) => content)).toHaveLength(32);
  for (const count of [257, 500]) expect(await detailOf(zipOfZeros(count, text, 1))).toContain('more than 256 MiB');
});

it('outlives a crowd of small archives that each hold the most text', async () => {
  const archive = zipOfRepeats(8, text, 32, Buffer.alloc(MIB, 'a'));
  const answers = await watching('a crowd', () => Promise.all(times(12, () => send('POST /validate', archive, ZIP))));
  expect(answers.map(({ verdict }) => verdict).filter((verdict) => verdict !== '503 busy')).toContain('200');
  expect(answers.filter(({ verdict }) => !/^(200|503 busy)$/.test(verdict))).toEqual([]);
});

it('takes 200,000 files and no more', async () => {
  const withFiles = (count: number) => verdictOf('POST /validate', zipOfZeros(count, texture), ZIP);
  expect(await around(MAX_FILES, withFiles, 2 * MAX_FILES)).toEqual(refusedPastIt(EXCEEDED));
});

it('tries an installer within 20 million steps, and reads none of over 5,000 options', async () => {
  const installerOf = (count: number, files = '') => {
    const options = times(count, (at) => option(`O${at}`, { files }));
    return moduleConfig([step('Page', 'SelectAny', options)]);
  };
  const withOptions = async (count: number) => {
    const files = inline({ 'fomod/ModuleConfig.xml': installerOf(count), 'Core/a.txt': '' });
    return (await ask('POST /validate', files)).body.detail;
  };
  expect(await withOptions(4000)).toBeUndefined();
  expect(await withOptions(5000)).toContain('to try them all');
  for (const count of [5001, 30_000]) expect(await withOptions(count)).toContain('more than 5000 options');

  const copying = async (options: number) => {
    const voices = Object.fromEntries(assetsOf(2000).map(({ path }) => [`Voices/${path}`, '']));
    const installer = installerOf(options, folder('Voices'));
    return detailOf(await zipOf({ 'fomod/ModuleConfig.xml': installer, 'Core/a.txt': '', ...voices }));
  };
  expect(await copying(450)).toBeUndefined();
  expect(await copying(4500)).toMatch(/installer/);
});
