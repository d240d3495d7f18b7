/** Entries by their keywords, as ascending numbers, so that those that match are found without trying the rest. */
export class KeywordTree<Item extends { readonly keywords: readonly number[]; readonly score: number }> {
  readonly #root: Branch<Item> = newBranch();

  constructor(items: Iterable<Item>) {
    for (const item of items) {
      let branch = this.#root;
      branch.best = Math.max(branch.best, item.score);
      for (const keyword of item.keywords) {
        const next = branch.children.get(keyword) ?? newBranch();
        branch.children.set(keyword, next);
        branch = next;
        branch.best = Math.max(branch.best, item.score);
      }
      branch.items.push(item);
    }
  }

  /** The items whose keywords are all among these. */
  matching(keywords: readonly number[]): Item[] {
    const found: Item[][] = [];
    this.#some(keywords, -1, (items) => void found.push(items));
    return found.flat();
  }

  /** Whether an item that matches has a higher score. */
  beats(keywords: readonly number[], score: number): boolean {
    return this.#some(keywords, score, (items) => items[0]!.score > score);
  }

  #some(keywords: readonly number[], above: number, test: (items: Item[]) => boolean | void): boolean {
    const branches = [this.#root];
    const starts = [0];
    for (let branch = branches.pop(); branch; branch = branches.pop()) {
      if (branch.items.length > 0 && test(branch.items)) return true;
      for (let at = starts.pop()!; at < keywords.length; at++) {
        const child = branch.children.get(keywords[at]!);
        if (!child || child.best <= above) continue;
        branches.push(child);
        starts.push(at + 1);
      }
    }
    return false;
  }
}

interface Branch<Item> {
  /** They have the same keywords, and so the same score. */
  readonly items: Item[];
  readonly children: Map<number, Branch<Item>>;
  /** The highest score here or below. */
  best: number;
}

function newBranch<Item>(): Branch<Item> {
  return { items: [], children: new Map(), best: -1 };
}
