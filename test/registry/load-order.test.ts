import { expect, it } from 'vitest';
import { loadOrderSchema } from '../../src/registry/schemas.ts';

it('refuses a line of plugins.txt, which would leave its plugin out of the load order', () => {
  expect(loadOrderSchema.safeParse(['A.esp', '*B.esp']).error?.issues).toMatchObject([
    { path: [1], message: 'Give only the file name, without the * that plugins.txt puts before it' },
  ]);
});
