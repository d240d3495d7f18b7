import { expect, it } from 'vitest';
import { everyItem, notes, publish, registryWith } from './support.ts';

const { server, smith, tanner42 } = await registryWith('smith', 'tanner42');
const found = async (query: string, limit = 100) =>
  (await everyItem(server.anonymous, `/mods?${query}`, limit)).map(({ slug }) => slug);

it('gives exact matches first, and the rest page by page', async () => {
  const others = ['sword-a', 'sword-b', 'smith.sword-c', 'iron-sword'];
  for (const mod of ['sword', 'smith.sword', ...others]) await publish(smith, mod, '1', notes(mod));
  for (const limit of [1, 2, 100]) {
    const slugs = await found('q=Sword&sort=match', limit);
    expect(slugs).toEqual(['sword', 'smith.sword', ...others.toReversed()]);
  }
  expect((await found('q=sword+a&sort=match'))[0]).toBe('sword-a');
  expect(await found('sort=match', 4)).toEqual(await found('sort=updated'));
});

it('finds a mod by the name of its present owner', async () => {
  await publish(tanner42, 'hide', '1', notes('hide'));
  await tanner42.patch('/mods/hide').send({ description: 'Leather' }).expect(200);
  expect(await found('q=tanner+leather')).toEqual(['hide']);
  await tanner42.put('/mods/hide/owner').send({ account: 'smith' }).expect(200);
  expect([await found('q=tanner'), await found('q=smith+leather')]).toEqual([[], ['hide']]);
});
