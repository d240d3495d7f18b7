import type { Race } from './race-book.ts';

function linksOf({ template, addsTo }: Race): Race[] {
  return [template, addsTo].filter((race) => race !== undefined);
}

/** For each race whose links lead back to it, the races of that circle. Kosaraju's algorithm, without recursion. */
export function circlesAmong(races: readonly Race[]): Map<Race, readonly Race[]> {
  const pointers = new Map(races.map((race) => [race, [] as Race[]]));
  for (const race of races) for (const link of linksOf(race)) pointers.get(link)!.push(race);
  const circles = new Map<Race, readonly Race[]>();
  const placed = new Set<Race>();
  for (const start of inFinishingOrder(races).reverse()) {
    if (placed.has(start)) continue;
    placed.add(start);
    const members = [start];
    for (const member of members) {
      for (const pointer of pointers.get(member)!) {
        if (!placed.has(pointer)) members.push(pointer);
        placed.add(pointer);
      }
    }
    if (members.length > 1 || linksOf(start).includes(start))
      for (const member of members) circles.set(member, members);
  }
  return circles;
}

function inFinishingOrder(races: readonly Race[]): Race[] {
  const entered = new Set<Race>();
  const finished: Race[] = [];
  for (const start of races) {
    const path = entered.has(start) ? [] : [start];
    for (let race = path.at(-1); race; race = path.at(-1)) {
      entered.add(race);
      const next = linksOf(race).find((link) => !entered.has(link));
      if (next) path.push(next);
      else finished.push(path.pop()!);
    }
  }
  return finished;
}

/** Finds where following a link ends, remembering each answer. The end of a circle is undefined. */
export function endOfLinks(follow: (race: Race) => Race | undefined): (race: Race) => Race | undefined {
  const ends = new Map<Race, Race | undefined>();
  return (race) => {
    const path = new Set<Race>();
    let last = race;
    for (let next = follow(last); next && !ends.has(last) && !path.has(last); next = follow(last)) {
      path.add(last);
      last = next;
    }
    const end = ends.has(last) ? ends.get(last) : path.has(last) ? undefined : last;
    for (const step of path) ends.set(step, end);
    return end;
  };
}
