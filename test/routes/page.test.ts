import { copyFileSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Fastify from 'fastify';
import { afterAll, describe, expect, test } from 'vitest';
import { registerPage } from '../../src/routes/page.ts';

const folder = mkdtempSync(join(tmpdir(), 'loadstone-page-'));
mkdirSync(join(folder, 'assets'));
copyFileSync('web/index.html', join(folder, 'index.html'));
writeFileSync(join(folder, 'assets/main-1234.js'), 'export {};');
afterAll(() => rmSync(folder, { recursive: true }));

async function get(url: string, from = folder) {
  const app = Fastify();
  await registerPage(app, from);
  return app.inject(url);
}

describe('the page', () => {
  test.each(['/', '/app', '/app/packs/my.list/grid?revision=2'])('is served at %s', async (url) => {
    const response = await get(url);
    expect(response.statusCode).toBe(200);
    expect(response.headers['content-type']).toBe('text/html; charset=utf-8');
    expect(response.body).toContain('<title>Loadstone</title>');
  });

  test('allows nothing inline, and nothing from elsewhere', async () => {
    const policy = String((await get('/')).headers['content-security-policy']);
    expect(policy).toContain("default-src 'none'; script-src 'self';");
    expect(policy).not.toMatch(/unsafe|\*|data:|https?:/);
  });

  test('carries the nonce of its policy, a new one each time', async () => {
    const [first, second] = [await get('/'), await get('/')];
    const nonce = /'nonce-(.+?)'/.exec(String(first.headers['content-security-policy']))![1];
    expect(first.body).toContain(`nonce="${nonce}"`);
    expect(second.body).not.toContain(nonce);
  });

  test('lets browsers keep its assets, and never the page itself', async () => {
    const asset = await get('/app/assets/main-1234.js');
    expect(asset.headers['cache-control']).toBe('public, max-age=31536000, immutable');
    expect(asset.headers['x-content-type-options']).toBe('nosniff');
    expect((await get('/')).headers['cache-control']).toBe('no-cache');
  });

  test('is not the answer for a missing asset or a route of the API', async () => {
    expect((await get('/app/assets/gone.js')).statusCode).toBe(404);
    expect((await get('/mods')).statusCode).toBe(404);
  });

  test('says how to build it when it is not there', async () => {
    const response = await get('/', join(folder, 'unbuilt'));
    expect(response.json().message).toBe('The web page has not been built. Run "npm run build".');
  });
});
