import type { Reporter } from '../../../../core/diagnostics/reporter.ts';
import { quote } from '../../../../core/diagnostics/wording.ts';
import type { JsonString } from '../../../../core/json/nodes.ts';
import type { Suggestions } from '../../suggestions.ts';
import { idleOf } from '../link-steps.ts';
import { PRESET_RULES } from '../rule-table.ts';

/** An animation must be an event that the behaviour has. Like all names in a behaviour, it ignores letter case. */
export class KnownAnimations {
  readonly #declared: readonly string[] | undefined;
  readonly #folded: ReadonlySet<string>;
  readonly #suggestions: Suggestions;

  constructor(declared: readonly string[] | undefined, suggestions: Suggestions) {
    this.#declared = declared;
    this.#folded = new Set(declared?.map((name) => name.toLowerCase()));
    this.#suggestions = suggestions;
  }

  check(animations: readonly JsonString[], reporter: Reporter): void {
    const declared = this.#declared;
    for (const animation of animations) {
      const { value: name } = animation;
      if (idleOf(name) || this.#folded.has(name.toLowerCase())) continue;
      if (name.trim() === '') {
        reporter.add(
          PRESET_RULES['daf-preset-empty-animation'],
          animation,
          'This animation has no name, so nothing plays.',
        );
      } else if (declared) {
        const message = `The behaviour has no animation event ${quote(name)}, so nothing plays.`;
        reporter.add(PRESET_RULES['daf-preset-unknown-animation'], animation, message, () =>
          this.#suggestions.didYouMean(name, declared),
        );
      } else if (name !== name.trim()) {
        const message = `${quote(name)} starts or ends with a blank, which counts as part of the name.`;
        reporter.add(PRESET_RULES['daf-preset-empty-animation'], animation, message, `Write ${quote(name.trim())}.`);
      }
    }
  }
}
