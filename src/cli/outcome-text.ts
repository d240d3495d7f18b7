import type { Place } from '../core/diagnostics/schemas.ts';
import type { Evaluation } from '../formats/daf/variables/schemas.ts';
import { frameOf } from './frames.ts';
import type { LocalMod } from './local-mod.ts';
import { styled, type Line, type Piece } from './terminal.ts';

const TYPE_NAMES = ['Boolean', 'Integer', 'Float'];

export function statusOf(status: string): Piece {
  return styled(status, status === 'ok' ? 'green' : status === 'skipped' ? 'red' : 'yellow', 'bold');
}

/** What one variable file did: its trace, its writes and why it failed. */
export function calculationLines(
  { writes, failure, trace = [], traceOmitted }: Pick<Evaluation, 'writes' | 'failure' | 'trace' | 'traceOmitted'>,
  { locate }: LocalMod,
): Line[] {
  const failed = (code: string, message: string, place: Place): Line[] => [
    '',
    ...frameOf({ severity: 'error', code, message, ...place }, locate(place)),
  ];
  return [
    ...trace.map(({ definition, depth, text, value, failed, place }): Line => [
      styled(`  line ${String(place.line).padEnd(4)} `, 'dim'),
      `${'  '.repeat(Math.min(depth, 10))}${definition}: ${text.replace(/\s+/g, ' ')} `,
      failed ? styled('failed', 'red') : styled(`= ${value ?? 'unknown'}`, 'cyan'),
    ]),
    ...(traceOmitted ? [`  and ${traceOmitted} more steps`] : []),
    ...writes.map(({ on, name, type, value }): Line => [
      `  writes ${name} = `,
      styled(String(value), 'bold'),
      ` (${TYPE_NAMES[type]}, on the ${on})`,
    ]),
    ...(failure ? failed(failure.code, failure.message, failure.place) : []),
  ];
}

/** What the snapshot lacks, and what was taken for granted. */
export function factLines({
  missing,
  assumptions,
  fromPlugins,
}: Pick<Evaluation, 'missing' | 'assumptions' | 'fromPlugins'>): Line[] {
  const section = (title: string, lines: readonly Line[]): Line[] =>
    lines.length === 0 ? [] : ['', styled(title, 'bold'), ...lines];
  return [
    ...section(
      'Add to the snapshot (--snapshot FILE):',
      missing.flatMap(({ pointer, example, message }): Line[] => [
        `  ${message}`,
        styled(`    at ${pointer}, such as ${JSON.stringify(example)}`, 'cyan'),
      ]),
    ),
    ...section(
      'Assumed:',
      assumptions.map((assumption) => `  ${assumption}`),
    ),
    ...section(
      'From plugins:',
      fromPlugins.map(({ message }) => `  ${message}`),
    ),
  ];
}
