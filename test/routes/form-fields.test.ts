import { expect, it } from 'vitest';
import { useServer } from '../support/server.ts';

const server = useServer();

it('takes a form field that only looks like JSON as text', async () => {
  await server.admin
    .put('/mods/dated/versions/1')
    .field('description', '[2024]')
    .attach('file', Buffer.from('a'), 'notes.txt')
    .expect(201);
  expect((await server.anonymous.get('/mods/dated')).body.description).toBe('[2024]');
});
