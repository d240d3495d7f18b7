import type { NameKind, VariableType } from '../../core/behavior/names.ts';
import type { Range } from '../../core/diagnostics/positions.ts';

/** A name, where a text file writes it. */
export interface Mention {
  readonly kind: NameKind;
  readonly name: string;
  readonly range: Range;
}

/** A name that a text file adds. */
export interface Declaration extends Mention {
  readonly type?: VariableType;
  /** What a variable starts as, if that is known. */
  readonly value?: number | null;
}

/** Equal for two spellings of one name. */
export const keyOf = (kind: NameKind, name: string): string => `${kind} ${name.toLowerCase()}`;
