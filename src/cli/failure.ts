import { problemOf, type LoadstoneError } from '../core/diagnostics/errors.ts';
import type { Diagnostic } from '../core/diagnostics/schemas.ts';
import { frameOf, type Located } from './frames.ts';
import { printJson, report, styled, type Line } from './terminal.ts';

const locators = new WeakMap<object, (diagnostic: Diagnostic) => Located>();

/** Lets the diagnostics of a refusal that `work` throws be shown in their files. */
export async function withFrames<Result>(
  locate: (diagnostic: Diagnostic) => Located,
  work: () => Result | Promise<Result>,
): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof Error) locators.set(error, locate);
    throw error;
  }
}

/** Returns the exit status: 1 if the files have errors, 2 if the call or its input is wrong. */
export function showFailure(error: LoadstoneError, json: boolean, indent = 2): number {
  const { diagnostics } = error.details as { diagnostics?: Diagnostic[] };
  if (json) printJson(problemOf(error), indent);
  else {
    const locate = locators.get(error) ?? (({ path }: Diagnostic): Located => ({ name: path }));
    const frames = (diagnostics ?? []).flatMap((diagnostic) => frameOf(diagnostic, locate(diagnostic)));
    report([...frames, errorLine(inOwnTerms(error)), ...adviceOn(error)]);
  }
  return error.code === 'file-refused' || error.code === 'config-errors' ? 1 : 2;
}

export function errorLine(message: string): Line {
  return [styled('error', 'red', 'bold'), `: ${message}`];
}

/** A registry names the fields of its API. */
function inOwnTerms({ code, message }: LoadstoneError): string {
  return code === 'config-errors' ? message.replace('allowErrors', '--allow-errors') : message;
}

function adviceOn({ code, details }: LoadstoneError): Line[] {
  if (code === 'ambiguous-root' && details.roots)
    return ['Add one of:', ...(details.roots as string[]).map((root) => `  --root "${root}"`)];
  if (code !== 'token-required' && code !== 'token-invalid') return [];
  return [
    'Set LOADSTONE_TOKEN to a token of this registry. Your own server showed one at its first start.',
    ...(process.platform === 'win32'
      ? ['  In PowerShell:      $env:LOADSTONE_TOKEN = "TOKEN"', '  In Command Prompt:  set LOADSTONE_TOKEN=TOKEN']
      : ['  export LOADSTONE_TOKEN=TOKEN']),
  ];
}
