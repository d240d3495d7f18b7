import { countOf } from '../../core/diagnostics/wording.ts';
import { unsavedSource } from '../../core/resolved.ts';
import { answersFor } from '../../formats/questions.ts';
import { pathOf, wrongCall, type Arguments } from '../arguments.ts';
import { explanationLines, verdictOf } from '../distributor-text.ts';
import { readPack } from '../local-pack.ts';
import { print, printJson } from '../terminal.ts';

const SHOWN_LINES = 10;

export async function run(args: Arguments): Promise<number> {
  const [form, keyword, ...paths] = args.operands as [string, string, ...string[]];
  if (args.has('mo2') === paths.length > 0) throw wrongCall('Give either the paths of mods, or --mo2 INSTANCE.');
  const { set } = await readPack(args, paths.map(pathOf));
  const answer = (await answersFor(set)).keywordOrigin({ form, keyword });
  const { verdict, message, lines, omitted } = answer;
  const hidden = Math.max(0, lines.length - SHOWN_LINES) + omitted;

  if (args.has('json')) printJson({ ...answer, resolved: unsavedSource(set).resolved });
  else {
    print([
      [verdictOf(verdict), `: ${message}`],
      ...lines.slice(0, SHOWN_LINES).flatMap((line) => ['', ...explanationLines(line)]),
      ...(hidden > 0 ? ['', `And ${countOf(hidden, 'more line')}. --json lists them.`] : []),
    ]);
  }
  return verdict === 'yes' ? 0 : 1;
}
