import { ConfigSet } from '../config-set.ts';
import { hasErrors, sortDiagnostics } from '../diagnostics/reporter.ts';
import type { Diagnostic } from '../diagnostics/schemas.ts';
import { knownFormats, type CheckOptions } from '../format.ts';
import type { Validation } from '../schemas.ts';

/** The shared rule set. A patch answers for its own files, and for what it newly breaks in the mods it requires. */
export function validate(set: ConfigSet, options: CheckOptions = {}): Validation {
  let diagnostics = check(set, options);
  const required = set.tree.layers.filter((layer) => layer.required);
  if (required.length > 0) {
    const inherited = new Set(check(new ConfigSet(required, set.loadOrder), options).map(identityOf));
    diagnostics = diagnostics.filter((diagnostic) => !inherited.has(identityOf(diagnostic)));
  }
  return { valid: !hasErrors(diagnostics), diagnostics: sortDiagnostics(diagnostics) };
}

function check(set: ConfigSet, options: CheckOptions): Diagnostic[] {
  return knownFormats().flatMap((format) => format.check(set, options).diagnostics);
}

function identityOf({ mod, path, line, column, code }: Diagnostic): string {
  return JSON.stringify([mod, path, line, column, code]);
}
