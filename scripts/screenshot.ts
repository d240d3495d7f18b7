// Takes docs/screenshot.png from the built page: the health of a Mod Organizer 2 profile made of the example mods.
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startLocalServer } from '../src/local/app.ts';
import { launchChromium, settled } from '../test/browser/chromium.ts';

const EXAMPLES = 'examples/mods';

const folder = mkdtempSync(join(tmpdir(), 'loadstone-screenshot-'));
const instance = join(folder, 'instance');
process.env.LOADSTONE_CACHE_DIR = join(folder, 'cache');
writeInstance();
const { app, address } = await startLocalServer({ stateFolder: join(folder, 'state'), place: { path: instance } });
const browser = await launchChromium();
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, deviceScaleFactor: 1.5 });
  await page.goto(address);
  await page.getByRole('list', { name: 'Health' }).waitFor({ timeout: 120_000 });
  await settled(page);
  await page.screenshot({ path: 'docs/screenshot.png', fullPage: true });
} finally {
  await browser.close();
  await app.close();
  rmSync(folder, { recursive: true });
}

function writeInstance(): void {
  const gameOf = (slug: string): unknown =>
    (JSON.parse(readFileSync(join(EXAMPLES, `${slug}.json`), 'utf8')) as { game?: string }).game;
  const slugs = readdirSync(EXAMPLES).filter((name) => !name.endsWith('.json') && gameOf(name) === 'skyrim');
  const nameOf = (slug: string): string => slug.replaceAll('-', ' ').replace(/\b\w/g, (first) => first.toUpperCase());
  for (const slug of slugs) cpSync(join(EXAMPLES, slug), join(instance, 'mods', nameOf(slug)), { recursive: true });
  const plugins = slugs.flatMap((slug) => readdirSync(join(EXAMPLES, slug)).filter((name) => /\.es[plm]$/.test(name)));

  const profile = join(instance, 'profiles', 'My Skyrim');
  for (const needed of [profile, join(instance, 'game', 'Data')]) mkdirSync(needed, { recursive: true });
  const write = (file: string, lines: string[]): void => writeFileSync(file, `${lines.join('\r\n')}\r\n`);
  write(join(instance, 'ModOrganizer.ini'), ['[General]', 'gameName=Skyrim Special Edition', 'gamePath=game']);
  write(join(profile, 'modlist.txt'), slugs.map((slug) => `+${nameOf(slug)}`).reverse());
  write(join(profile, 'plugins.txt'), ['# Ticked plugins', ...plugins.map((plugin) => `*${plugin}`)]);
}
