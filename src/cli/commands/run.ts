import { readFileSync, writeFileSync } from 'node:fs';
import { LoadstoneError } from '../../core/diagnostics/errors.ts';
import type { Diagnostic } from '../../core/diagnostics/schemas.ts';
import { quote } from '../../core/diagnostics/wording.ts';
import { reading } from '../../core/files/folder.ts';
import { decodeText } from '../../core/files/text.ts';
import { writeFailure } from '../../core/files/write-failure.ts';
import { unsavedSource } from '../../core/resolved.ts';
import { jsonOfText, parameterTypesOf } from '../../formats/papyrus/provides.ts';
import type { Ran, RunRequest } from '../../formats/papyrus/run/schemas.ts';
import { answersFor } from '../../formats/questions.ts';
import { pathOf, wrongCall, type Arguments } from '../arguments.ts';
import { frameOf, SEVERITY_COLOURS } from '../frames.ts';
import { placeOf, readMod, uploadOptionsOf, warnIfNothingChosen, type LocalMod } from '../local-mod.ts';
import { print, printJson, report, styled, type Line } from '../terminal.ts';

export async function run(args: Arguments): Promise<number> {
  const [path, call, ...texts] = args.operands as [string, string, ...string[]];
  const [loadFile, saveFile] = [args.path('load'), args.path('save')];
  const request = {
    natives: args.all('native').map(nativeOf),
    save: loadFile === undefined ? undefined : decodeText(reading(loadFile, () => readFileSync(loadFile))).text,
    trace: args.has('trace'),
  };
  const before = [...args.all('first').map((first) => ({ call: first })), ...waitOf(args)];
  const mod = await readMod(placeOf(pathOf(path)), uploadOptionsOf(args), args.has('json'));
  warnIfNothingChosen(mod.upload);
  const { jcRun } = await answersFor(mod.set);
  let ran: Ran;
  try {
    const types = parameterTypesOf(mod.set, call);
    const calls = [...before, { call, args: texts.map((text, index) => jsonOfText(text, types[index])) }];
    ran = await jcRun({ ...request, calls });
  } catch (error) {
    if (!(error instanceof LoadstoneError) || args.has('json')) throw error;
    throw new LoadstoneError(
      error.code,
      error.message.replace(/^calls\[\d+\](?: \((.*?)\)(:)|: )/, '$1$2'),
      error.details,
    );
  }
  if (saveFile !== undefined && ran.status === 'ok') writeSave(saveFile, ran.save);

  if (args.has('json')) printJson({ ...ran, resolved: unsavedSource(mod.set).resolved });
  else {
    report(accountOf(ran, mod));
    // The result alone is the output, so that a script can take it.
    const result = ran.results[before.length] ?? null;
    if (typeof result === 'string') print(result.split(/\r?\n/));
    else if (result !== null) printJson(result);
  }
  return ran.status === 'ok' && !ran.diagnostics.some(({ severity }) => severity === 'error') ? 0 : 1;
}

function nativeOf(written: string): NonNullable<RunRequest['natives']>[number] {
  const sign = written.indexOf('=');
  if (sign < 1)
    throw wrongCall(`--native needs a function and its result, as in Actor.GetLevel=12, not ${quote(written)}.`);
  return { call: written.slice(0, sign).trim(), values: [jsonOfText(written.slice(sign + 1))] };
}

function waitOf(args: Arguments): { wait: number }[] {
  const written = args.text('wait');
  if (written === undefined) return [];
  if (!/^\d{1,7}(?:\.\d+)?$/.test(written)) throw wrongCall(`--wait needs a number of seconds, not ${quote(written)}.`);
  return [{ wait: Number(written) }];
}

function writeSave(file: string, save: string): void {
  try {
    writeFileSync(file, `${save}\n`);
  } catch (error) {
    throw writeFailure(file, error);
  }
}

function accountOf(ran: Ran, { locate }: LocalMod): Line[] {
  const { trace = [], traceOmitted, log, logOmitted, diagnostics, files, removed, missing = [] } = ran;
  const steps = (list: Ran['log'], omitted = 0): Line[] => [
    ...list.map(({ path = '', line, text }): Line => [
      styled(`${path.slice(path.lastIndexOf('/') + 1)}:${line ?? ''}`, 'dim'),
      ` ${text}`,
    ]),
    ...(omitted > 0 ? [styled(`… and ${omitted} more`, 'dim')] : []),
  ];
  return [
    // A trace has the printed texts too.
    ...(ran.trace ? steps(trace, traceOmitted) : steps(log, logOmitted)),
    ...diagnostics.flatMap((note): Line[] =>
      note.path === undefined
        ? [[styled(`${note.severity}[${note.code}]`, SEVERITY_COLOURS[note.severity], 'bold'), `: ${note.message}`]]
        : frameOf(note as Diagnostic, locate({ path: note.path })),
    ),
    ...files.map(({ path }) => `In the game this would write ${path}. --json shows its content.`),
    ...removed.map((path) => `In the game this would delete ${path}.`),
    ...missing.flatMap(({ call, message }): Line[] => [
      [styled('incomplete', 'yellow', 'bold'), `: ${message}`],
      `Add --native ${call}=VALUE, once for each time that it is asked.`,
    ]),
  ];
}
