import { Reporter } from '../../../core/diagnostics/reporter.ts';
import type { Diagnostic } from '../../../core/diagnostics/schemas.ts';
import type { Document } from '../documents/config.ts';

interface Place {
  readonly path: string;
  readonly mod: string | null;
}

/** What one check finds, beyond what each file's reader found. */
export class Findings {
  readonly #reporters = new Map<string, readonly [Place, Reporter]>();

  /** @param document Gives the lines of a file that has any. */
  in(place: Place, document?: Document): Reporter {
    let entry = this.#reporters.get(place.path);
    if (!entry) this.#reporters.set(place.path, (entry = [place, new Reporter(document?.reporter.lines)]));
    return entry[1];
  }

  all(): Diagnostic[] {
    return [...this.#reporters.values()].flatMap(([place, reporter]) => reporter.of(place));
  }
}
