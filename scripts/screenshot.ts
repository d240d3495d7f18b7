// Takes docs/screenshot.png from the built page, on a server of its own that holds the examples.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildApp } from '../src/server/app.ts';
import { offerExamples } from '../src/server/examples.ts';
import { readSettings } from '../src/server/settings.ts';
import { launchChromium, settled } from '../test/browser/chromium.ts';

const folder = await mkdtemp(join(tmpdir(), 'loadstone-screenshot-'));
const { app, registry } = await buildApp(readSettings({ LOADSTONE_DATA_DIR: folder, LOADSTONE_LOG_LEVEL: 'error' }));
const browser = await launchChromium();
try {
  await offerExamples(registry);
  const url = await app.listen({ host: '127.0.0.1', port: 0 });
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, deviceScaleFactor: 1.5 });
  await page.goto(`${url}/app/packs/crowded-armoury?kind=preset-tie`);
  await page.getByRole('list', { name: 'Conflicts' }).getByRole('link').first().click();
  await page.locator('.highlight').first().waitFor();
  await settled(page);
  await page.mouse.move(0, 0);
  await page.screenshot({ path: 'docs/screenshot.png', fullPage: true });
} finally {
  await browser.close();
  await app.close();
  await rm(folder, { recursive: true });
}
