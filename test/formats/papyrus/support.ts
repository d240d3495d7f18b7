import { validate } from '../../../src/core/check/validate.ts';
import { runCalls } from '../../../src/formats/papyrus/run/run.ts';
import type { Call, RunRequest } from '../../../src/formats/papyrus/run/schemas.ts';
import { setOf, type Contents } from '../../support/files.ts';

export const PLAYER = '__formData|Skyrim.esm|0x14';
export const LYDIA = '__formData|Skyrim.esm|0xa2c94';

/** Each script as the file that its ScriptName gives. */
export function scripts(...texts: string[]): Contents {
  const pathOf = (text: string) =>
    `Scripts/Source/${/scriptname\s+([\w:]+)/i.exec(text)![1]!.replaceAll(':', '/')}.psc`;
  return Object.fromEntries(texts.map((text) => [pathOf(text), text]));
}

/** Statements, seconds to wait, or a call as a request has it. */
export type Step = string | number | Call;

export async function play(
  steps: Step[],
  files: Contents = {},
  { plugins, ...more }: Partial<RunRequest> & { plugins?: string[] } = {},
) {
  const calls = steps.map((step) =>
    typeof step === 'string' ? { papyrus: step } : typeof step === 'number' ? { wait: step } : step,
  );
  const ran = await runCalls(setOf(files, plugins), { calls, ...more });
  return { ...ran, notes: ran.diagnostics.map(({ code, line }) => `${line} ${code}`) };
}

export const resultOf = async (text: string, files?: Contents) => (await play([text], files)).results[0];

/** `3 psc-dead-path`, for each finding of the scripts' rules. */
export function findings(files: Contents, options = {}) {
  return validate(setOf(files), options)
    .diagnostics.filter(({ code }) => code.startsWith('psc-'))
    .map(({ line, code }) => `${line} ${code}`);
}
