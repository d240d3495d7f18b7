import { basename, dirname } from 'node:path';
import { ConfigSet } from '../../core/config-set.ts';
import { readFiles } from '../../core/files/folder.ts';
import { Intake } from '../../core/files/intake.ts';
import { unsavedSource } from '../../core/resolved.ts';
import type { SolveRequest } from '../../formats/jcontainers/schemas.ts';
import { answersFor } from '../../formats/questions.ts';
import { pathOf, type Arguments } from '../arguments.ts';
import { withFrames } from '../failure.ts';
import { print, printJson, report, styled, warn } from '../terminal.ts';

export async function run(args: Arguments): Promise<number> {
  const file = pathOf(args.operands[0]!);
  const as = args.oneOf('as', ['int', 'float', 'string', 'form', 'object', 'any']);
  const request = {
    document: basename(file),
    path: args.operands[1]!,
    as,
    default: defaultOf(args.text('default'), as),
  };
  const intake = new Intake();
  readFiles(dirname(file), [basename(file)], intake);
  const { set, resolved } = unsavedSource(new ConfigSet([{ mod: null, files: intake.files }]));
  const { solve } = await answersFor(set);
  const answer = await withFrames(
    () => ({ name: file, bytes: intake.files[0]?.bytes }),
    () => solve(request),
  );

  if (args.has('json')) printJson({ ...answer, resolved });
  else {
    // The value alone is the output, so that a script can take it.
    if (typeof answer.value === 'string') print(answer.value.split(/\r?\n/));
    else printJson(answer.value);
    if (answer.reason)
      report([[styled(answer.found ? 'note' : 'not found', 'yellow', 'bold'), `: ${answer.reason.message}`]]);
    for (const { message } of answer.warnings) warn(message);
  }
  return answer.found ? 0 : 1;
}

/** JSON where it is JSON, since a shell has already taken the quotes off a string. */
function defaultOf(written: string | undefined, as: string | undefined): SolveRequest['default'] {
  if (written === undefined || as === 'string' || as === 'form') return written;
  try {
    return JSON.parse(written) as SolveRequest['default'];
  } catch {
    return written;
  }
}
