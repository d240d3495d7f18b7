import { RULES_VERSION, type ConfigSet } from './config-set.ts';
import type { Resolved } from './schemas.ts';

export interface ResolvedSource {
  readonly set: ConfigSet;
  readonly resolved: Resolved;
}

/** A set of files that the registry does not hold. */
export function unsavedSource(set: ConfigSet): ResolvedSource {
  return { set, resolved: { digest: set.tree.digest, rulesVersion: RULES_VERSION } };
}
