import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, type Page } from 'playwright-core';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'chrome.exe'];

export function launchChromium() {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const candidates = folders.flatMap((folder) => NAMES.map((name) => join(folder, name)));
  const executablePath = process.env.CHROMIUM_PATH ?? candidates.find(existsSync);
  if (!executablePath) throw new Error('Install Chromium, or set CHROMIUM_PATH.');
  return chromium.launch({ executablePath });
}

/** Waits until nothing on the page is loading or out of date. */
export async function settled(page: Page) {
  const waiting = page.locator('.loading, [aria-busy=true]');
  await page.locator('main > *').first().waitFor();
  do {
    await waiting.first().waitFor({ state: 'detached' });
    // Longer than the pause after which typing is sent.
    await page.waitForTimeout(350);
  } while ((await waiting.count()) > 0);
}
