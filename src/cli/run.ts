import '../formats/index.ts';
import { LoadstoneError } from '../core/diagnostics/errors.ts';
import { didYouMean } from '../core/diagnostics/suggest.ts';
import { quote } from '../core/diagnostics/wording.ts';
import { writeFailure } from '../core/files/write-failure.ts';
import { Arguments, wrongCall } from './arguments.ts';
import { COMMANDS, type Host } from './command-table.ts';
import { errorLine, showFailure } from './failure.ts';
import { helpOn, overview } from './help.ts';
import { print, report } from './terminal.ts';

/** Runs one command line, and returns its exit status. */
export async function run(argv: readonly string[], host: Host): Promise<number> {
  // A reader such as `head` may leave before the end.
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') process.exit(show(writeFailure('the output', error), false));
  });
  const isHelp = (word: string): boolean => ['--help', '-h', '/?'].includes(word);
  const wantsHelp = argv[0] === 'help' || argv.some(isHelp);
  const words = argv.slice(argv[0] === 'help' ? 1 : 0).filter((word) => !isHelp(word));
  const name = Object.keys(COMMANDS).find((known) => known.split(' ').every((word, at) => word === words[at]));
  const json = words.includes('--json') || /--format[= ]json\b/.test(words.join(' '));

  let args: Arguments | undefined;
  try {
    if (words[0] === '--version' || words[0] === '-v') print([await host.version()]);
    else if (words.length === 0) (wantsHelp ? print : report)(overview());
    else if (name === undefined) throw unknownCommand(words[0]!);
    else if (wantsHelp) print(helpOn(name, COMMANDS[name]!));
    else {
      args = new Arguments(words.slice(name.split(' ').length), COMMANDS[name]!);
      return await COMMANDS[name]!.run(args, host);
    }
    return argv.length === 0 ? 2 : 0;
  } catch (error) {
    const status = show(error, json);
    if (!args && !json) report([`See "loadstone ${name === undefined ? '' : `${name} `}--help".`]);
    return status;
  }
}

function unknownCommand(word: string): LoadstoneError {
  const names = Object.keys(COMMANDS);
  const longer = names.find((name) => name.startsWith(word));
  const advice = longer ? `Did you mean ${quote(longer)}?` : (didYouMean(word, names) ?? '');
  return wrongCall(`There is no command ${quote(word)}. ${advice}`.trim());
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
