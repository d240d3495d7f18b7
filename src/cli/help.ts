import { COMMANDS, type Command } from './command-table.ts';
import { styled, type Line } from './terminal.ts';

const EXIT_STATUS =
  'The exit status is 0 for a clean answer, 1 for errors found, and 2 for a wrong call or unreadable input.';

export function overview(): Line[] {
  const examples = ['check', 'eval', 'conflicts'].map((name) => COMMANDS[name]!.examples[0]!);
  return [
    'Loadstone checks, evaluates and publishes Skyrim and Fallout 4 mod configs.',
    '',
    [styled('Usage:', 'bold'), ' loadstone COMMAND [OPTIONS]'],
    ...section('Commands', columns(Object.entries(COMMANDS).map(([name, { summary }]) => [name, summary]))),
    ...section(
      'Examples',
      examples.map((example) => `  loadstone ${example}`),
    ),
    '',
    '"loadstone COMMAND --help" explains a command, and "loadstone --version" prints the version.',
    EXIT_STATUS,
  ];
}

export function helpOn(name: string, { summary, details = [], operands, flags, examples }: Command): Line[] {
  const options = Object.entries(flags).map(([flag, { value, repeats, help }]): [string, string] => [
    value ? `--${flag} ${value}` : `--${flag}`,
    repeats ? `${help}. May be repeated` : help,
  ]);
  return [
    `${summary}.`,
    '',
    [
      styled('Usage:', 'bold'),
      ` ${['loadstone', name, ...operands, ...(options.length > 0 ? ['[OPTIONS]'] : [])].join(' ')}`,
    ],
    ...(details.length > 0 ? ['', ...details] : []),
    ...section('Options', columns(options)),
    ...section(
      'Examples',
      examples.map((example) => `  loadstone ${example}`),
    ),
  ];
}

function section(title: string, lines: readonly Line[]): Line[] {
  return lines.length === 0 ? [] : ['', styled(`${title}:`, 'bold'), ...lines];
}

function columns(rows: readonly (readonly [string, string])[]): Line[] {
  const width = Math.max(...rows.map(([term]) => term.length));
  return rows.map(([term, meaning]) => ['  ', styled(term.padEnd(width), 'cyan'), `  ${meaning}`]);
}
