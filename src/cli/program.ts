import { Command as Program, Option } from 'commander';
import { Arguments, wrongCall } from './arguments.ts';
import { COMMANDS, type Command } from './command-table.ts';

const EXIT_STATUS =
  'The exit status is 0 for a clean answer, 1 for errors found, and 2 for a wrong call or unreadable input.';

/** The command table as commander's program. It neither exits nor prints an error, but throws. */
export function programFor(
  words: readonly string[],
  start: (command: Command, args: Arguments) => Promise<void>,
): Program {
  const examples = ['check', 'eval', 'conflicts'].map((name) => COMMANDS[name]!.examples[0]!);
  const program = new Program('loadstone')
    .description('Loadstone checks, evaluates and publishes Skyrim and Fallout 4 mod configs.')
    .addHelpText('after', `${listOfExamples(examples)}\n\n"loadstone --version" prints the version.\n${EXIT_STATUS}`)
    .configureOutput({ outputError() {} })
    .configureHelp({ subcommandTerm: (command) => [command, ...command.commands].map((part) => part.name()).join(' ') })
    .exitOverride();
  for (const [name, command] of Object.entries(COMMANDS)) {
    const { summary, details = [], operands, flags } = command;
    // In "pack import", the first word is a command that holds the second.
    const own = name.split(' ').reduce((parent, word) => parent.command(word).summary(summary), program);
    own.description([`${summary}.`, ...details].join('\n\n')).addHelpText('after', listOfExamples(command.examples));
    for (const operand of operands) own.argument(operand.startsWith('[') ? operand : `<${operand}>`);
    const values = new Map<string, string[]>();
    for (const [flag, { value, repeats, help }] of Object.entries(flags)) {
      own.addOption(
        new Option(value ? `--${flag} <${value}>` : `--${flag}`, repeats ? `${help}. May be repeated` : help),
      );
      own.on(`option:${flag}`, (given?: string) => {
        // Commander would take the next flag for a value that was forgotten.
        if (given?.startsWith('--') && words.includes(given))
          throw wrongCall(`--${flag} needs a value: --${flag} ${value}`);
        if (value && !repeats && values.has(flag)) throw wrongCall(`--${flag} is given twice.`);
        values.set(flag, [...(values.get(flag) ?? []), ...(given === undefined ? [] : [given])]);
      });
    }
    own.action(() => start(command, new Arguments(own.args, values)));
  }
  return program;
}

function listOfExamples(examples: readonly string[]): string {
  return `\nExamples:${examples.map((example) => `\n  loadstone ${example}`).join('')}`;
}
