import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { medians, timeMs, type Benchmark } from './harness.ts';
import { BIN } from './process.ts';

const EXAMPLE = new URL('../examples/mods/careful-reach', import.meta.url);

// Settings such as NODE_EXTRA_CA_CERTS slow every start of Node, which would flatter the ratio.
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('NODE_')));

/** A new process for each check of an example mod, to which one mistake is added so that the answer can be checked. */
const benchmark: Benchmark = async () => {
  const mod = mkdtempSync(join(tmpdir(), 'loadstone-bench-'));
  try {
    cpSync(EXAMPLE, mod, { recursive: true });
    const folder = join(mod, 'SKSE/Plugins/DAF/animData/Bench');
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, 'slip.json'), '{"events": [5], "animations": ["Take"],}');
    const { node, check } = await medians(
      {
        node: () => timeMs(() => spawnSync(process.execPath, ['-e', '0'], { env })),
        check: () =>
          timeMs(() => {
            const { status, stdout } = spawnSync(process.execPath, [BIN, 'check', mod], { encoding: 'utf8', env });
            if (status !== 1 || !stdout.includes('slip.json:1:'))
              throw new Error(`check missed the mistake:\n${stdout}`);
          }),
      },
      21,
    );
    const detail = `${check.toFixed(0)} ms against ${node.toFixed(0)} ms`;
    return [{ name: 'A cold check of a small mod, beside node -e 0', ratio: check / node, detail }];
  } finally {
    rmSync(mod, { recursive: true, force: true });
  }
};

export default benchmark;
