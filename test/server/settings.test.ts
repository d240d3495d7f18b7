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

it.each(['nginx', '10.0.0.0/33', '10.0.0.0/0', '10.0.0.1:80', '::1/255.0.0.0'])('refuses the proxy %s', (proxy) => {
  expect(() => readSettings({ LOADSTONE_TRUSTED_PROXIES: proxy })).toThrow('LOADSTONE_TRUSTED_PROXIES: must be IP');
});

it('takes addresses, ranges and their names as proxies', () => {
  const proxies = ['127.0.0.1', '10.0.0.0/8', '10.0.0.0/255.0.0.0', 'fd00::/8', 'uniquelocal'];
  expect(readSettings({ LOADSTONE_TRUSTED_PROXIES: `${proxies.join(', ')},` }).trustedProxies).toEqual(proxies);
});

it("says how to write a password that breaks the database's URL, and takes a socket's", () => {
  expect(() => readSettings({ DATABASE_URL: 'postgres://me:a#b@db/loadstone' })).toThrow('write # as %23');
  const socket = 'postgres://me@/loadstone?host=/run/postgresql';
  expect(readSettings({ DATABASE_URL: socket }).databaseUrl).toBe(socket);
});
