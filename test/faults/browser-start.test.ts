// Apart from the suite, since it needs the build, and a shell for its stand-in browser.
import { spawn } from 'node:child_process';
import { chmodSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { BIN } from '../../bench/process.ts';
import { folderOf } from '../support/archives.ts';
import { instanceOf } from '../support/instance.ts';

it.runIf(process.platform === 'linux')('hands the browser an address that opens the list', async () => {
  const home = folderOf({ browser: '#!/bin/sh\nprintf %s "$1" > "$HOME/address"\n' });
  chmodSync(join(home, 'browser'), 0o755);
  const env = { PATH: process.env.PATH, HOME: home, BROWSER: join(home, 'browser'), LOADSTONE_DATA_DIR: home };
  const child = spawn(process.execPath, [BIN, 'open', '--mo2', instanceOf()], { env, stdio: 'ignore' });
  onTestFinished(() => void child.kill());

  const address = (): string => readFileSync(join(home, 'address'), 'utf8');
  await expect.poll(address, { timeout: 30_000 }).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/#secret=/);
  const [origin, secret] = address().split('/#secret=');
  const answer = await fetch(`${origin}/local/status`, { headers: { authorization: `Bearer ${secret}` } });
  expect(await answer.json()).toMatchObject({ list: { profile: 'Épée' } });
});
