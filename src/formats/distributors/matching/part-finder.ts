interface State {
  readonly next: Map<number, State>;
  /** The part that ends here. */
  part?: string;
  /** The state for the longest end of this one's text that starts some part. */
  fallback?: State;
  /** The nearest fallback at which a part ends. */
  shorter?: State;
}

/** Finds which of many parts a text holds, in a time that does not grow with their number (Aho-Corasick). */
export class PartFinder {
  readonly #start: State = { next: new Map() };

  constructor(parts: Iterable<string>) {
    for (const part of parts) {
      let state = this.#start;
      for (let at = 0; at < part.length; at++) {
        const unit = part.charCodeAt(at);
        if (!state.next.has(unit)) state.next.set(unit, { next: new Map() });
        state = state.next.get(unit)!;
      }
      state.part = part;
    }
    const queue = [this.#start];
    for (const state of queue) {
      for (const [unit, child] of state.next) {
        const fallback = (child.fallback = this.#step(state.fallback, unit));
        child.shorter = fallback.part === undefined ? fallback.shorter : fallback;
        queue.push(child);
      }
    }
  }

  partsOf(text: string): Set<string> {
    const found = new Set<string>();
    let state = this.#start;
    for (let at = 0; ; at++) {
      let end = state.part === undefined ? state.shorter : state;
      for (; end && !found.has(end.part!); end = end.shorter) found.add(end.part!);
      if (at === text.length || this.#start.next.size === 0) return found;
      state = this.#step(state, text.charCodeAt(at));
    }
  }

  #step(from: State | undefined, unit: number): State {
    for (let state = from; state; state = state.fallback) {
      const next = state.next.get(unit);
      if (next) return next;
    }
    return this.#start;
  }
}
