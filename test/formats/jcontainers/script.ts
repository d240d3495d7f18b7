import type { ConfigSet } from '../../../src/core/config-set.ts';
import { runCalls } from '../../../src/formats/papyrus/run/run.ts';
import type { Call } from '../../../src/formats/papyrus/run/schemas.ts';
import { setOf } from '../../support/files.ts';

export const PLAYER = '__formData|Skyrim.esm|0x14';
export const LYDIA = '__formData|Skyrim.esm|0xa2c94';

/** A wait in seconds, or a function with its arguments. `'m = JMap.object'` names a result, and `'$m'` uses it. */
export type Line = number | readonly [call: string, ...args: unknown[]];

export function callsOf(lines: readonly Line[]): Call[] {
  return lines.map((line) => {
    if (typeof line === 'number') return { wait: line };
    const [call, as] = line[0].split(' = ').reverse();
    const args = line.slice(1).map((arg) => (typeof arg === 'string' && arg[0] === '$' ? { ref: arg.slice(1) } : arg));
    return { call, args, as };
  });
}

/** `shown` has the results of the calls marked `?`, as in `'?JMap.count'`. */
export async function play(lines: readonly Line[], { set = setOf({}), save }: { set?: ConfigSet; save?: string } = {}) {
  const calls = callsOf(lines);
  const ran = await runCalls(set, {
    save,
    calls: calls.map((call) => ({ ...call, call: call.call?.replace('?', '') })),
  });
  const shown = ran.results.filter((_, position) => calls[position]!.call?.startsWith('?'));
  return { ...ran, shown, codes: ran.diagnostics.map(({ code }) => code) };
}
