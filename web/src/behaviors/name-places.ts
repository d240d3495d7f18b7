import type { NameKind } from '../../../src/core/behavior/names.ts';

export const TYPE_LABELS = ['Boolean', 'Integer', 'Float'] as const;

const STRING = /"(?:[^"\\\n]|\\.)*"/g;
/** Enough to see the key or call that a string belongs to. */
const LOOK_BACK = 2000;

/**
 * The kind of name that belongs in a string. It goes by the text, since a file that is being typed has no sound syntax tree.
 * @param before All that stands before the string's opening quote.
 */
export function nameKindAt(path: string, before: string): NameKind | undefined {
  const near = before.slice(-LOOK_BACK);
  if (/\.psc$/i.test(path)) {
    if (/[GS]etAnimationVariable\w+\s*\(\s*$/i.test(near)) return 'variable';
    return /(?:Send|RegisterFor)AnimationEvent\s*\([^"\n]*,\s*$/i.test(near) ? 'event' : undefined;
  }
  if (!/\.json$/i.test(path)) return undefined;
  if (/\/animData\//i.test(path))
    return /"animations"\s*:\s*\[(?:\s*"[^"]*"\s*,)*\s*$/.test(near) ? 'event' : undefined;
  if (/"graphVariable"\s*:\s*$/.test(near)) return 'variable';
  if (!/\/varData\//i.test(path)) return undefined;
  if (/"value"\s*:\s*\[\s*$/.test(near)) return 'variable';
  // A key at the top is the variable that its definition writes.
  const marks = before.replace(STRING, '');
  const depth = marks.split(/[[{]/).length - marks.split(/[\]}]/).length;
  return depth === 1 && /[{,]$/.test(before.trimEnd()) ? 'variable' : undefined;
}
