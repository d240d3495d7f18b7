import { beforeAll, expect, it, onTestFinished, vi } from 'vitest';
import { useServer } from '../support/server.ts';

const server = useServer();
const SLUGS = ['alder', 'birch', 'cedar', 'elder'];

beforeAll(async () => {
  for (const slug of SLUGS) {
    await server.admin
      .put(`/mods/${slug}/versions/1`)
      .send({ files: [{ path: 'a.txt', content: slug }] })
      .expect(201);
  }
});

const setPrivate = (slug: string, hidden: boolean) =>
  server.admin.patch(`/mods/${slug}`).send({ private: hidden }).expect(200);

/** Makes one mod private at the worst moment: when a list with it has been read, and its nested fields have not. */
function hideOnceListed(slug: string, { everyTime = false } = {}) {
  const { modListings } = server.registry;
  const list = modListings.list.bind(modListings);
  const spy = vi.spyOn(modListings, 'list').mockImplementation(async (...args) => {
    if (everyTime) await setPrivate(slug, false);
    const page = await list(...args);
    await setPrivate(slug, true);
    return page;
  });
  onTestFinished(async () => {
    spy.mockRestore();
    await setPrivate(slug, false);
  });
}

it.each([
  'latest { version }',
  'versions { items { version } }',
  'latest { listing { slug } files { total } diagnostics { total } }',
])('answers for the neighbours of a mod that turns private during a query for %s', async (fields) => {
  const query = `query Listed($limit: Int) { mods(limit: $limit) { items { slug ${fields} } } }`;
  const { items } = (await server.graphql(query, { limit: 10 })).data.mods;
  expect(items).toHaveLength(SLUGS.length);
  hideOnceListed('birch');
  expect(await server.graphql(query, { limit: 10 })).toEqual({
    data: { mods: { items: items.filter(({ slug }) => slug !== 'birch') } },
  });
});

it('fails only the field of a mod that vanishes at every try', async () => {
  hideOnceListed('cedar', { everyTime: true });
  const { data, errors } = await server.graphql('{ mods { items { slug latest { version } } } }');
  expect(data.mods.items.filter(({ latest }) => latest?.version !== '1')).toEqual([{ slug: 'cedar', latest: null }]);
  expect(errors).toMatchObject([{ extensions: { code: 'mod-not-found' } }]);
});
