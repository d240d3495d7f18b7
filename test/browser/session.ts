import { existsSync, readFileSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { unzipSync } from 'fflate';
import type { Browser, BrowserContextOptions, Locator, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { ZipFile } from 'yazl';
import { useServer } from '../support/server.ts';
import { launchChromium } from './chromium.ts';

const PATIENCE_MS = 30_000;

/** It would show an image, and so make a request, wherever it was taken as markup. */
export const HOSTILE = `<img src=x onerror=alert(1)>'"$(id)’`;

export const DAF = 'SKSE/Plugins/DAF';

/** The real server and a real browser. Any console error, policy violation or outside request fails the test. */
export function useSession() {
  const server = useServer();
  let browser: Browser;
  let faults: string[] = [];
  let expected: string[] = [];

  beforeAll(async () => {
    if (!existsSync('dist/web/index.html')) throw new Error('Build the page first: npm run build');
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());
  afterEach(async () => {
    const pages = browser.contexts().flatMap((context) => context.pages());
    const injected = await Promise.all(pages.map((page) => page.locator('img[src=x]').count()));
    await Promise.all(browser.contexts().map((context) => context.close()));
    const found = faults.filter((fault) => !expected.some((text) => fault.includes(text)));
    [faults, expected] = [[], []];
    expect(found).toEqual([]);
    expect(injected.filter(Boolean)).toEqual([]);
  });

  async function open(path: string, { token, ...options }: BrowserContextOptions & { token?: string } = {}) {
    const context = await browser.newContext({
      baseURL: server.url,
      viewport: { width: 1280, height: 900 },
      ...options,
    });
    context.setDefaultTimeout(PATIENCE_MS);
    if (token) await context.addInitScript((value) => sessionStorage.setItem('loadstone.token', value), token);
    const page = await context.newPage();
    // Chromium reports each violation of the content security policy as a console error.
    page.on('console', (message) => void (message.type() === 'error' && faults.push(message.text())));
    page.on('pageerror', (error) => faults.push(String(error.stack)));
    page.on('request', (request) => void (request.url().includes(server.url) || faults.push(request.url())));
    await page.goto(path);
    return page;
  }

  return {
    server,
    open,
    /** For a test in which the API is meant to refuse something, which the browser logs as an error. */
    expectRefusals: (status: number) => void expected.push(`status of ${status}`),
    expectOffline: () => void expected.push('ERR_INTERNET_DISCONNECTED'),
    account: async (name: string): Promise<string> =>
      (await server.admin.post('/accounts').send({ name }).expect(201)).body.token,
    async publish(
      mod: string,
      files: Record<string, unknown>,
      { version = '1.0', token = '', ...details }: Record<string, unknown> = {},
    ) {
      const list = Object.entries(files).map(([path, content]) => ({
        path,
        content: typeof content === 'string' ? content : JSON.stringify(content, null, 2),
      }));
      await (token ? server.as(String(token)) : server.admin)
        .put(`/mods/${mod}/versions/${encodeURIComponent(String(version))}`)
        .send({ files: list, ...details })
        .expect(201);
    },
  };
}

export function textOf(locator: Locator) {
  return expect.poll(() => locator.innerText(), { timeout: PATIENCE_MS });
}

export function countOf(locator: Locator) {
  return expect.poll(() => locator.count(), { timeout: PATIENCE_MS });
}

export const button = (within: Page | Locator, name: string) => within.getByRole('button', { name, exact: true });
export const link = (within: Page | Locator, name: string | RegExp) => within.getByRole('link', { name });
export const region = (within: Page | Locator, name: string) => within.getByRole('region', { name });
export const field = (within: Page | Locator, name: string) => within.getByLabel(name, { exact: true });

export async function archive(name: string, files: Record<string, string | Buffer>) {
  const zip = new ZipFile();
  for (const [path, content] of Object.entries(files)) zip.addBuffer(Buffer.from(content), path);
  zip.end();
  return { name, mimeType: 'application/zip', buffer: await buffer(zip.outputStream) };
}

export async function downloaded(page: Page, trigger: Locator) {
  const [download] = await Promise.all([page.waitForEvent('download'), trigger.click()]);
  const bytes = readFileSync(await download.path());
  const entries = () =>
    Object.fromEntries(Object.entries(unzipSync(bytes)).map(([path, data]) => [path, Buffer.from(data)]));
  return { name: download.suggestedFilename(), bytes, entries };
}
