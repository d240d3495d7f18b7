import '../formats/index.ts';
import { CommanderError } from 'commander';
import { LoadstoneError } from '../core/diagnostics/errors.ts';
import { writeFailure } from '../core/files/write-failure.ts';
import { wrongCall } from './arguments.ts';
import { COMMANDS, type Host } from './command-table.ts';
import { errorLine, showFailure } from './failure.ts';
import { programFor } from './program.ts';
import { print, report } from './terminal.ts';

/** Runs one command line, and returns its exit status. */
export async function run(argv: readonly string[], host: Host): Promise<number> {
  // A reader such as `head` may leave before the end.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') process.exit(show(writeFailure('the output', error), false));
  });
  const words =
    argv[0] === 'help' ? [...argv.slice(1), '--help'] : argv.map((word) => (word === '/?' ? '--help' : word));
  const json = words.includes('--json') || /--format[= ]json\b/.test(words.join(' '));
  let status = 0;
  const program = programFor(words, async (command, args) => {
    status = await command.run(args, host).catch((error) => show(error, json));
  });
  try {
    if (words[0] === '--version' || words[0] === '-v') print([await host.version()]);
    else await program.parseAsync(words, { from: 'user' });
    return status;
  } catch (error) {
    if (error instanceof CommanderError && error.code.startsWith('commander.help')) return error.exitCode === 0 ? 0 : 2;
    show(error instanceof CommanderError ? wrongCall(inWords(error)) : error, json);
    const name = Object.keys(COMMANDS).find((known) => known.split(' ')[0] === words[0]);
    if (!json) report([`See "loadstone ${name === undefined ? '' : `${name} `}--help".`]);
    return 2;
  }
}

function inWords({ code, message }: CommanderError): string {
  const sentence = message.replace(/^error: (.)/, (_, first: string) => first.toUpperCase()).replaceAll('\n', ' ');
  return code === 'commander.excessArguments' ? `${sentence} Quote a path that has spaces.` : sentence;
}

function show(error: unknown, json: boolean): number {
  if (error instanceof LoadstoneError) return showFailure(error, json);
  // The server's errors are known by name: it has its own copy of the classes, since the commands are bundled.
  const { name, message, stack = String(error), syscall } = error as NodeJS.ErrnoException;
  const expected = name === 'StartupError' || name === 'LoadstoneError' || syscall !== undefined;
  const [first = '', ...rest] = (expected ? message : `This is a fault in Loadstone. ${stack}`).split('\n');
  report([errorLine(first), ...rest]);
  return 2;
}
