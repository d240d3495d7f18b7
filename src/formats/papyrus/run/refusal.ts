import { LoadstoneError } from '../../../core/diagnostics/errors.ts';

/** For what the compiler would refuse, and for a wrong request. The run adds the call and the line. */
export function refuse(...sentences: (string | undefined)[]): never {
  throw new LoadstoneError('invalid-call', sentences.filter(Boolean).join(' '));
}

export function exceed(message: string): never {
  throw new LoadstoneError('script-limit', message);
}
