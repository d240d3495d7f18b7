import { createHash } from 'node:crypto';
import { expect, it } from 'vitest';
import { useServer } from '../support/server.ts';
import { bytesAt, publish } from './support.ts';

const server = useServer();

it('stores a file of several slices whole, also when two race, and leaves no large object behind', async () => {
  const bytes = createHash('shake128', { outputLength: 4_500_001 }).digest();
  await Promise.all(
    ['a', 'b'].map((mod) => publish(server.admin, mod, '1', { 'a.txt': bytes }, { allowErrors: true })),
  );
  expect((await bytesAt(server.admin, '/mods/b/versions/1/files/a.txt')).equals(bytes)).toBe(true);
  expect(await server.database.prisma.$queryRaw`SELECT oid::text FROM pg_largeobject_metadata`).toEqual([]);
});
