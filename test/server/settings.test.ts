import { expect, it } from 'vitest';
import { readSettings } from '../../src/server/settings.ts';

it('listens on this machine only, with sign-up closed, unless told otherwise', () => {
  expect(readSettings({})).toMatchObject({
    host: '127.0.0.1',
    port: 4000,
    databaseUrl: undefined,
    openSignUp: false,
    logRequests: false,
  });
});

it('takes an empty variable as unset, and drops the blank that cmd.exe leaves', () => {
  expect(readSettings({ DATABASE_URL: '', PORT: '4100 ' })).toMatchObject({ databaseUrl: undefined, port: 4100 });
});

it('names every wrong variable, and never shows its value', () => {
  expect(() => readSettings({ PORT: 'http', DATABASE_URL: 'mysql://me:secret@db' })).toThrow(
    /^PORT: must be a whole number up to 65535\nDATABASE_URL: must start with postgres:\/\/$/,
  );
});
