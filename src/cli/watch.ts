import { statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { LoadstoneError } from '../core/diagnostics/errors.ts';
import { showFailure } from './failure.ts';
import { pathsIn, type Place } from './local-mod.ts';
import { clearScreen, report, styled } from './terminal.ts';

const POLL_MS = 250;
/** In a large mod, rest this many times as long as a look takes. */
const REST_FACTOR = 10;

/** Runs `check` after every change, until the process is ended. It polls, which also works on network drives and Wine. */
export async function watch(place: Place, check: () => Promise<unknown>, json: boolean): Promise<never> {
  let checked: string | undefined;
  for (;;) {
    const start = performance.now();
    const state = stateOf(place);
    const lookMs = performance.now() - start;
    if (state !== checked) {
      checked = state;
      if (!json) clearScreen();
      await check().catch((error: unknown) => {
        if (!(error instanceof LoadstoneError)) throw error;
        showFailure(error, json, 0);
      });
      report([styled('Watching for changes. Press Ctrl+C to stop.', 'dim')]);
    }
    await sleep(Math.max(POLL_MS, lookMs * REST_FACTOR));
  }
}

function stateOf(place: Place): string {
  try {
    const { path, folder } = place;
    const files = folder === undefined ? [path] : pathsIn(place).map((file) => join(folder, file));
    return files
      .map((file) => {
        const { size, mtimeMs, ctimeMs } = statSync(file);
        return `${file} ${size} ${mtimeMs} ${ctimeMs}`;
      })
      .join('\n');
  } catch (error) {
    // An editor that saves by renaming leaves a file missing for a moment.
    return String(error);
  }
}
