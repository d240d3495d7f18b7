import { join } from 'node:path';
import type { OpenOptions } from '../cli/open-options.ts';
import { readDataDir } from '../server/settings.ts';
import { startLocalServer } from './app.ts';

/** Serves the user's own page until the process is told to stop. Only the address goes to standard output. */
export async function open({ browser, ...settings }: OpenOptions): Promise<void> {
  const stopped = new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));
  const { app, address } = await startLocalServer({
    ...settings,
    stateFolder: join(readDataDir(process.env), 'local'),
  });
  if (browser) console.error('Loadstone is opening in your browser. If it does not, copy this address into one:\n');
  console.log(address);
  if (browser) {
    console.error('\nKeep this window open while you use the page. Close it, or press Ctrl+C, to stop.');
    const { default: openInBrowser } = await import('open');
    await openInBrowser(address).catch(({ message }: Error) =>
      console.error(`No browser could be started: ${message}`),
    );
  }
  await stopped;
  await app.close();
}
