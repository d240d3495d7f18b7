import type { Place } from '../diagnostics/schemas.ts';

export type UseKind = 'form' | 'plugin' | 'graph-variable' | 'custom-event' | 'animation-event';

/** A place where a file names something that other mods may name too. */
export interface Use extends Place {
  readonly kind: UseKind;
  /** What it is compared by: a form's `FormIdentifier.key`, or a name in lower case. */
  readonly key: string;
  /** As it is written. */
  readonly text: string;
  /** What the file does with it, in a word or two: `keywords filter`, `read`, `master`. */
  readonly role: string;
  readonly mod: string | null;
}
