import type { Span } from '../../diagnostics/positions.ts';
import { partsOf, reachable, type Definition } from './definition.ts';
import type { VariableFile } from './load.ts';

export interface TargetNeed {
  readonly definition: Definition;
  readonly span: Span;
  /** The file fails every time. Otherwise it fails only when some branch is taken. */
  readonly always: boolean;
}

/** Where a file fails for want of a Target, when it is evaluated with this duration. */
export function needsTarget(file: VariableFile, duration?: string): TargetNeed | undefined {
  return findNeed(file, duration, 'needs-target');
}

/** Where it fails because there is one: a call has its reference written out, as in `[1, "0x14~Skyrim.esm"]`. */
export function needsNoTarget(file: VariableFile, duration?: string): TargetNeed | undefined {
  return findNeed(file, duration, 'needs-no-target');
}

function findNeed(
  file: VariableFile,
  duration: string | undefined,
  need: 'needs-target' | 'needs-no-target',
): TargetNeed | undefined {
  const used = reachable(file.definitions, duration === undefined ? [] : [duration]);
  const fates = need === 'needs-target' ? file.fates?.withoutTarget : file.fates?.withTarget;
  for (const { name, type, index } of used) {
    const fate = type !== undefined || name === duration ? fates?.[index] : undefined;
    if (typeof fate === 'object' && fate.code === (need === 'needs-target' ? 'no-target' : 'unexpected-target')) {
      return { definition: fate.definition, span: fate.span, always: true };
    }
  }
  for (const definition of used) {
    const swapped = need === 'needs-target' && definition.subject === 'target';
    const span = swapped
      ? definition.span
      : partsOf(definition).find((part) => part.kind === 'call' && part.binding === need);
    if (span) return { definition, span, always: false };
  }
  return undefined;
}
