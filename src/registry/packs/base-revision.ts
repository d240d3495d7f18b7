import { LoadstoneError } from '../../core/diagnostics/errors.ts';
import { quote } from '../../core/diagnostics/wording.ts';

/** Refuses an edit that did not start from the newest revision. */
export function checkBase(pack: string, base: number, latest: number): void {
  if (base === latest) return;
  const message =
    base === 0
      ? `There is already a pack ${quote(pack)}. Choose another name.`
      : `The pack ${quote(pack)} is at revision ${latest}, not ${base}. Make your change again from there.`;
  throw new LoadstoneError('revision-outdated', message, { revision: latest });
}
