import { existsSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { unsavedSource } from '../../core/resolved.ts';
import { answersFor } from '../../formats/questions.ts';
import { pathOf, wrongCall, type Arguments } from '../arguments.ts';
import { explanationLines, nameOfRecord, verdictOf } from '../distributor-text.ts';
import { readPack } from '../local-pack.ts';
import { print, printJson, styled, type Line } from '../terminal.ts';

export async function run(args: Arguments): Promise<number> {
  const [given, written, ...others] = args.operands as [string, string, ...string[]];
  const file = pathOf(given);
  const { set } = await readPack(args, modsOf(args, file, others.map(pathOf)));
  const { lineMatches } = await answersFor(set);
  const answer = lineMatches({
    path: basename(file),
    ...(/^\d+$/.test(written) ? { line: Number(written) } : { text: written }),
    form: args.text('form'),
    limit: args.count('limit'),
    cursor: args.text('cursor'),
  });
  const { message, diagnostics, record, explanation, items, nextCursor } = answer;
  const problems = diagnostics.map(({ severity, code, message }): Line => [
    styled(`${severity}[${code}]`, 'bold'),
    `: ${message}`,
  ]);

  if (args.has('json')) printJson({ ...answer, resolved: unsavedSource(set).resolved });
  else if (explanation) {
    print([
      ...problems,
      [verdictOf(explanation.verdict), `: ${nameOfRecord(record!)}. ${explanation.reason}`],
      '',
      ...explanationLines(explanation),
    ]);
  } else {
    print([
      ...problems,
      message,
      ...items.map((item): Line =>
        item.certain
          ? `  ${nameOfRecord(item)}`
          : [`  ${nameOfRecord(item)} `, styled(`undecided: ${item.reason}`, 'yellow')],
      ),
      ...(nextCursor ? [`For the next ones, add --cursor ${nextCursor}.`] : []),
    ]);
  }
  return (explanation ? explanation.verdict !== 'no' : items.length > 0) ? 0 : 1;
}

/** The file's own folder is a mod too, unless a profile already has it. */
function modsOf(args: Arguments, file: string, paths: readonly string[]): readonly string[] {
  if (args.has('mo2')) {
    if (paths.length > 0) throw wrongCall('Give either the paths of mods, or --mo2 INSTANCE.');
    return paths;
  }
  const folder = dirname(file);
  const isElsewhere = existsSync(file) && !paths.some((path) => resolve(path) === resolve(folder));
  return paths.length === 0 || isElsewhere ? [...paths, folder] : paths;
}
