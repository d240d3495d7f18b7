import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, mkdirSync, mkdtempSync, openSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll } from 'vitest';

/** Where the zip is unpacked: no administrator's folder, with blanks and accents. */
const HOME = 'C:\\Jeux vidéo (à moi)';

/** The portable zip, made from today's build and unpacked on the C: drive of a new Wine prefix. */
export function useWine() {
  const folder = mkdtempSync(join(tmpdir(), 'loadstone-wine-'));
  const zip = join(folder, 'Loadstone.zip');
  const env = {
    ...process.env,
    WINEPREFIX: join(folder, 'prefix'),
    WINEDEBUG: '-all',
    // No browser of this system's is started.
    WINEDLLOVERRIDES: 'winebrowser.exe=d',
    LC_ALL: 'C.UTF-8',
  };
  /** A path on C:, as this system knows it. */
  const local = (path: string) => join(env.WINEPREFIX, 'drive_c', ...path.split('\\').slice(1));
  const stopAll = () => {
    try {
      execFileSync('wineserver', ['--kill', '9'], { env });
    } catch {
      // Nothing was running in this prefix.
    }
    execFileSync('wineserver', ['--wait'], { env });
  };

  beforeAll(() => {
    const node = process.env.WINDOWS_NODE;
    if (!node) throw new Error('Set WINDOWS_NODE to a Windows build of Node. docs/testing.md says how to get one.');
    execFileSync('npm', ['run', 'package:windows', '--', '--node', node, '--out', zip]);
    execFileSync('wine', ['wineboot', '-i'], { env, stdio: 'ignore' });
    execFileSync('wine', ['reg', 'add', 'HKCU\\Software\\Wine', '/v', 'Version', '/d', 'win10', '/f'], {
      env,
      stdio: 'ignore',
    });
    mkdirSync(local(HOME));
    execFileSync('unzip', ['-q', zip, '-d', local(HOME)]);
  });
  afterAll(() => {
    stopAll();
    rmSync(folder, { recursive: true, force: true });
  });

  let runs = 0;
  /** Starts Loadstone.cmd. Node under Wine cannot use pipes, so its input and output are files. */
  const start = (args: string[], more: Record<string, string> = {}) => {
    const files = ['in', 'out', 'err'].map((name) => join(folder, `${++runs}.${name}`));
    const stdio = files.map((file) => openSync(file, 'a+'));
    const child = spawn('wine', ['cmd', '/c', 'Loadstone\\Loadstone.cmd', ...args], {
      env: { ...env, ...more },
      cwd: local(HOME),
      stdio,
    });
    stdio.forEach((descriptor) => closeSync(descriptor));
    const printed = () => ({ stdout: readFileSync(files[1], 'utf8'), stderr: readFileSync(files[2], 'utf8') });
    return { exited: once(child, 'exit').then(([status]) => status), printed };
  };
  const run = async (...args: string[]) => {
    const { exited, printed } = start(args);
    return { status: await exited, ...printed() };
  };
  return { zip, local, start, run, stopAll };
}
