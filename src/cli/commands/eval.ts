import { unsavedSource } from '../../core/resolved.ts';
import { snapshotSchema } from '../../core/snapshot/schemas.ts';
import { evaluateVariables } from '../../formats/daf/provides.ts';
import { pathOf, type Arguments } from '../arguments.ts';
import { withFrames } from '../failure.ts';
import { readJsonInput } from '../json-input.ts';
import { placeOf, readMod, uploadOptionsOf, warnIfNothingChosen } from '../local-mod.ts';
import { calculationLines, factLines, statusOf } from '../outcome-text.ts';
import { print, printJson } from '../terminal.ts';

export async function run(args: Arguments): Promise<number> {
  const snapshotFile = args.path('snapshot');
  const request = {
    variables: args.operands[1]!,
    duration: args.text('duration'),
    snapshot: snapshotFile === undefined ? {} : readJsonInput(snapshotFile, snapshotSchema),
    trace: args.has('trace'),
  };
  const mod = await readMod(placeOf(pathOf(args.operands[0]!)), uploadOptionsOf(args), args.has('json'));
  warnIfNothingChosen(mod.upload);
  const outcome = await withFrames(mod.locate, () => evaluateVariables(mod.set, request));

  if (args.has('json')) printJson({ ...outcome, resolved: unsavedSource(mod.set).resolved });
  else {
    const meaning = {
      ok: outcome.durationMs === null ? 'the animation plays' : `the animation plays for ${outcome.durationMs} ms`,
      skipped: 'the game skips the animation',
      incomplete: 'the answer depends on facts that were not given',
    }[outcome.status];
    print([[statusOf(outcome.status), `: ${meaning}.`], ...calculationLines(outcome, mod), ...factLines(outcome)]);
  }
  return outcome.status === 'ok' ? 0 : 1;
}
