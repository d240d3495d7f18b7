import { run } from '../../../src/cli/run.ts';

export const VERSION = '1.2.3';

const refuse = () => Promise.reject(new Error('This command must not run.'));

/** Runs a command line in this process, and keeps what it prints. */
export async function runCli(...argv: string[]) {
  const { stdout, stderr } = process;
  const [writeOut, writeError] = [stdout.write, stderr.write];
  const listeners = stdout.listeners('error');
  let output = '';
  stdout.write = stderr.write = (text) => !!(output += String(text));
  try {
    const status = await run(argv, {
      serve: refuse,
      exportTo: refuse,
      importFrom: refuse,
      version: async () => VERSION,
    });
    return { status, output };
  } finally {
    [stdout.write, stderr.write] = [writeOut, writeError];
    for (const listener of stdout.listeners('error')) if (!listeners.includes(listener)) stdout.off('error', listener);
  }
}

/** As its help lists them: `--watch`, `--root VALUE`, and a short form as an entry of its own. */
export async function flagsOf(command: string): Promise<string[]> {
  const { status, output } = await runCli(...command.split(' '), '--help');
  if (status !== 0 || !output.includes(`loadstone ${command}`)) throw new Error(`There is no command "${command}".`);
  return [...output.matchAll(/^ {2,6}(?:(-\w), )?(--[\w-]+)( \S)?/gm)].flatMap(([, short, long, value]) =>
    (short ? [short, long] : [long]).map((flag) => (value ? `${flag} VALUE` : flag)),
  );
}
