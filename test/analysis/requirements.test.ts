import { beforeAll, describe, expect, it } from 'vitest';
import { uploadOf, type Contents } from '../support/files.ts';
import { useServer } from '../support/server.ts';
import { brief, preset, presetPath } from './packs.ts';

const server = useServer();
const pinOf = (text: string) => ({ mod: text.split('@')[0], version: text.split('@')[1] ?? '1' });

async function publish(pin: string, contents: Contents, requires: string[] = []) {
  const { mod, version } = pinOf(pin);
  const body = { files: uploadOf(contents), requires: requires.map(pinOf) };
  await server.admin.put(`/mods/${mod}/versions/${version}`).send(body).expect(201);
}
const list = async (pack: string) => (await server.anonymous.get(`/packs/${pack}/conflicts`).expect(200)).body.items;
async function save(pack: string, ...mods: string[]) {
  await server.admin
    .put(`/packs/${pack}`)
    .send({ mods: mods.map(pinOf) })
    .expect(201);
  return list(pack);
}

beforeAll(async () => {
  for (const version of ['1', '2', '3']) {
    await publish(`base@${version}`, { 'Meshes/a.nif': `mesh ${version}`, 'readme.txt': 'base' });
  }
  await publish('patch', { 'meshes/A.nif': 'patched', 'readme.txt': 'patch' }, ['base']);
  await publish('addon', { 'Meshes/b.nif': 'more', 'readme.txt': 'addon' }, ['base']);
  await publish('top', { 'Meshes/c.nif': 'top' }, ['patch']);
}, 60_000);

describe('what the mods of a pack require', { timeout: 60_000 }, () => {
  it('gives no finding when it is met, or when the order changes no file', async () => {
    expect(await save('met', 'addon', 'base', 'patch', 'top')).toEqual([]);
  });

  it('names each missing mod that a member lists itself', async () => {
    const items = await save('lacking', 'top', 'addon');
    expect(items).toMatchObject([
      {
        kind: 'missing-requirement',
        severity: 'error',
        parties: [{ mod: 'top', path: '' }],
        message: 'top requires version "1" of patch, which is not in this pack.',
        fix: { advice: 'Add version "1" of patch before top, or remove top.' },
      },
      { message: 'addon requires version "1" of base, which is not in this pack.' },
    ]);
    const { body } = await server.anonymous
      .post('/packs/lacking/conflicts/dry-run')
      .send({ edits: [{ mod: 'patch', position: 0 }] });
    expect([body.vanished.map(brief), body.appeared.map(brief)]).toEqual([
      ['missing-requirement: top'],
      ['missing-requirement: patch'],
    ]);
    expect((await server.anonymous.get('/packs/lacking/conflicts/report.md')).text).toContain('File: all of top');
  });

  it('tells another version from the wrong order', async () => {
    const items = await save('muddled', 'patch', 'base@2');
    expect(items.map(({ kind, message }) => [kind, message])).toEqual([
      ['requirement-mismatch', 'patch is made for version "1" of base, but the pack has version "2".'],
      [
        'requirement-mismatch',
        'patch is made to lie over base, but comes before it. So base replaces 1 file of patch: "meshes/A.nif".',
      ],
    ]);
    expect(items[0].id).not.toBe(items[1].id);
  });

  it('keeps a review until one of the two mods changes', async () => {
    const [{ id }] = await save('updated', 'base@2', 'patch');
    await server.admin.put(`/packs/updated/conflicts/${id}/review`).send({ note: 'Works.' }).expect(200);
    expect(await save('updated', 'base@2', 'patch', 'top')).toMatchObject([{ id, review: { note: 'Works.' } }]);
    expect(await save('updated', 'base@3', 'patch')).toMatchObject([{ id, outdatedReview: { note: 'Works.' } }]);
  });

  it('counts an earlier version of the same mod as missing', async () => {
    await publish('base@hotfix', { 'Meshes/fix.nif': 'fix' }, ['base']);
    expect((await save('hotfixed', 'base@hotfix')).map(brief)).toEqual(['missing-requirement: base']);
  });

  it('names a missing mod only while it is public', async () => {
    await publish('shy', { 'Meshes/d.nif': 'shy' });
    await publish('friend', { 'Meshes/e.nif': 'friend' }, ['shy']);
    expect(JSON.stringify(await save('friendly', 'friend'))).toContain('shy');
    await server.admin.patch('/mods/shy').send({ private: true }).expect(200);
    const hidden = await list('friendly');
    expect(hidden).toMatchObject([{ message: 'friend requires a private mod, which is not in this pack.' }]);
    expect(JSON.stringify(hidden)).not.toContain('shy');
    await server.admin.patch('/mods/shy').send({ private: false }).expect(200);
    expect(JSON.stringify(await list('friendly'))).toContain('shy');
  });

  it('does not advise adding a mod that was taken down', async () => {
    await publish('gone', { 'Meshes/f.nif': 'gone' });
    await publish('orphan', { 'Meshes/g.nif': 'orphan' }, ['gone']);
    const [{ id }] = await save('orphaned', 'orphan');
    await server.admin.post('/mods/gone/takedown').send({ reason: 'A copy' }).expect(200);
    expect(await list('orphaned')).toMatchObject([
      {
        id,
        message: 'orphan requires version "1" of gone, which the administrator took down.',
        fix: { advice: 'Remove orphan, or use a version of it that does not require gone.' },
      },
    ]);
  });

  it('settles who should win an overwrite', async () => {
    await publish('stock', { 'SKSE/Plugins/Tuning.ini': 'speed=1' });
    await publish('tweak', { 'SKSE/Plugins/Tuning.ini': 'speed=2' }, ['stock']);
    const adviceFor = async (...mods: string[]) => (await save('tuned', ...mods)).at(-1).fix.advice;
    expect(await adviceFor('stock', 'tweak')).toBe('Accept it: tweak is a patch for stock, so it is meant to win.');
    expect(await adviceFor('tweak', 'stock')).toBe('Move tweak after stock: it is a patch for that mod.');
    await publish('stock@2', { 'SKSE/Plugins/Tuning.ini': 'speed=3' });
    for (const order of [
      ['stock@2', 'tweak'],
      ['tweak', 'stock@2'],
    ]) {
      const overwrite = (await save('tuned', ...order)).find(({ kind }) => kind === 'file-overwrite');
      expect(overwrite.fix.advice).toMatch(/^Update or remove tweak: it is a patch for another version of stock/);
    }
  });

  it('is no effect of a fix', async () => {
    await publish('left', { [presetPath('left')]: preset() });
    await publish('right', { [presetPath('right')]: preset({ forms: ['Axe'] }) }, ['left']);
    const [{ id }] = await save('tied', 'left', 'right');
    const { body } = await server.anonymous.get(`/packs/tied/conflicts/${id}/fix?winner=right`).expect(200);
    expect(body.effects.appeared.map(brief)).toEqual(['preset-override: right left']);
  });
});
