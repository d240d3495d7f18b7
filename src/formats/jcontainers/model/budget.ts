import { LoadstoneError } from '../../../core/diagnostics/errors.ts';

/** Counts a request's work, so that shared containers and nested operators cannot multiply it without end. */
export class Budget {
  #left: number;
  readonly #complaint: string;

  constructor(units: number, complaint: string) {
    this.#left = units;
    this.#complaint = complaint;
  }

  spend(units: number): void {
    if ((this.#left -= units) < 0) throw new LoadstoneError('work-limit', this.#complaint);
  }
}

/** The work that a request may do on the server's event loop. */
export const QUICK_WORK = 500_000;
