import { LineIndex, type Range, type Span } from './positions.ts';
import type { Rule } from './rule.ts';
import type { Diagnostic, RelatedPlace } from './schemas.ts';

/** Past this many findings of one rule in one file, the rest are only counted. */
export const MAX_DIAGNOSTICS_PER_RULE = 100;

interface Reported {
  readonly rule: Rule;
  readonly range: Range;
  readonly message: string;
  readonly hint: string;
  readonly related: readonly RelatedPlace[];
}

/** Collects what the rules find in one text. It knows no path, so that it can be cached by content. */
export class Reporter {
  readonly lines: LineIndex;
  readonly #found: Reported[] = [];
  readonly #counts = new Map<Rule, number>();

  constructor(text: string | LineIndex = '') {
    this.lines = typeof text === 'string' ? new LineIndex(text) : text;
  }

  /** Give a costly hint, such as a "did you mean", as a function: it is not called past the cap. */
  add(
    rule: Rule,
    span: Span,
    message: string,
    hint?: string | (() => string | undefined),
    related: readonly RelatedPlace[] = [],
  ): void {
    const count = (this.#counts.get(rule) ?? 0) + 1;
    this.#counts.set(rule, count);
    if (count > MAX_DIAGNOSTICS_PER_RULE) return;
    const advice = typeof hint === 'function' ? hint() : hint;
    this.#found.push({ rule, range: this.lines.rangeOf(span), message, hint: advice ?? rule.fix, related });
  }

  /** Of its findings, with those past the cap. */
  get count(): number {
    return [...this.#counts.values()].reduce((sum, count) => sum + count, 0);
  }

  /** Whether a finding makes the game refuse the file. */
  get refused(): boolean {
    return [...this.#counts.keys()].some((rule) => rule.severity === 'error' && rule.effect === 'refused');
  }

  /** The findings, as diagnostics of the file that has this text. */
  of(file: { readonly path: string; readonly mod?: string | null }): Diagnostic[] {
    const shown = new Map<Rule, number>();
    return this.#found.map(({ rule, range, message, hint, related }) => {
      const position = (shown.get(rule) ?? 0) + 1;
      shown.set(rule, position);
      const hidden = position === MAX_DIAGNOSTICS_PER_RULE ? this.#counts.get(rule)! - position : 0;
      return {
        severity: rule.severity,
        code: rule.code,
        message: hidden > 0 ? `${message} The file has ${hidden} more like this.` : message,
        path: file.path,
        ...range,
        ...(rule.effect && { effect: rule.effect }),
        hint,
        ...(file.mod != null && { mod: file.mod }),
        ...(related.length > 0 && { related: [...related] }),
      };
    });
  }
}

export function hasErrors(diagnostics: readonly Diagnostic[]): boolean {
  return diagnostics.some(({ severity }) => severity === 'error');
}

/** In reading order: by file, then by place. */
export function sortDiagnostics(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  return diagnostics.toSorted(
    (a, b) => (a.path < b.path ? -1 : a.path > b.path ? 1 : 0) || a.line - b.line || a.column - b.column,
  );
}
