import { LoadstoneError } from '../core/diagnostics/errors.ts';
import type { Caller } from '../registry/caller.ts';
import type { Access } from './operation.ts';

/** The refusal, if this caller may not use an operation at all. */
export function refusalOf(access: Access, caller: Caller | null): LoadstoneError | undefined {
  if (access === 'public') return undefined;
  if (!caller) return new LoadstoneError('token-required', 'Send a token, as "Authorization: Bearer <token>".');
  if (access === 'admin' && !caller.admin)
    return new LoadstoneError('forbidden', 'Only the administrator may do this.');
  return undefined;
}
