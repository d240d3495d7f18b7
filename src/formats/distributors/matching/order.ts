/** A keyword that the lines for one type hand out. */
export interface Turn {
  /** Of its first line. */
  readonly position: number;
  /** The turns that its filters name. */
  readonly waitsFor: Set<Turn>;
  /** Its filters name a keyword, which may be one that is not handed out here. */
  namesKeyword: boolean;
  /** Set by `rankTurns`. It is lower for what a turn waits for, and equal within a cycle. */
  rank: number;
}

/** Tarjan's strongly connected components, without recursion, since a chain may be as long as a file. */
export function rankTurns(turns: readonly Turn[]): void {
  const marks = new Map<Turn, { readonly found: number; lowest: number; done: boolean }>();
  const open: Turn[] = [];
  let ranks = 0;
  // Those that name no keyword go by their first line, so they are ranked first.
  for (const start of [...turns.filter(({ namesKeyword }) => !namesKeyword), ...turns]) {
    const path: (readonly [Turn, Iterator<Turn, undefined>])[] = [];
    const enter = (turn: Turn): void => {
      marks.set(turn, { found: marks.size, lowest: marks.size, done: false });
      open.push(turn);
      path.push([turn, turn.waitsFor.values()]);
    };
    if (!marks.has(start)) enter(start);
    while (path.length > 0) {
      const [turn, awaited] = path.at(-1)!;
      const mark = marks.get(turn)!;
      const next = awaited.next().value;
      if (next) {
        const known = marks.get(next);
        if (!known) enter(next);
        else if (!known.done) mark.lowest = Math.min(mark.lowest, known.found);
        continue;
      }
      path.pop();
      if (mark.lowest < mark.found) {
        const above = marks.get(path.at(-1)![0])!;
        above.lowest = Math.min(above.lowest, mark.lowest);
        continue;
      }
      for (const member of open.splice(open.lastIndexOf(turn))) {
        member.rank = ranks;
        marks.get(member)!.done = true;
      }
      ranks++;
    }
  }
}

/** Whether one keyword is tried before another. Undefined where the files do not fix it. */
export function comesBefore(first: Turn, second: Turn): boolean | undefined {
  if (first === second) return false;
  if (!first.namesKeyword && !second.namesKeyword) return first.position < second.position;
  if (first.rank === second.rank) return undefined;
  const isEarlier = first.rank < second.rank;
  return (isEarlier ? surelyWaits(second, first) : surelyWaits(first, second)) ? isEarlier : undefined;
}

const MOST_REMEMBERED = 1000;
const remembered = new WeakMap<Turn, Map<Turn, boolean>>();

/** Through links that are in no cycle, as a cycle loses one of its own. */
function surelyWaits(later: Turn, earlier: Turn): boolean {
  if (later.waitsFor.has(earlier)) return true;
  const answers = remembered.get(later) ?? new Map<Turn, boolean>();
  let waits = answers.get(earlier);
  if (waits === undefined) {
    const reached = new Set([later]);
    for (const { waitsFor, rank } of reached) {
      for (const turn of waitsFor) if (turn.rank < rank && turn.rank >= earlier.rank) reached.add(turn);
    }
    waits = reached.has(earlier);
    if (answers.size < MOST_REMEMBERED) remembered.set(later, answers.set(earlier, waits));
  }
  return waits;
}
