// Two edits of one list: mine, which is not saved, and theirs, which is.
import { diffArrays } from 'diff';
import { isReordered, pluginsOf, type ListedMod, type ModList } from './mod-list.ts';

/** Their list with my changes. Where both have changed one mod, mine holds. */
export function layOver(base: ModList, mine: ModList, theirs: ModList): ModList {
  const [was, my, their] = [byName(base), byName(mine), byName(theirs)];
  const updated = new Set(mine.mods.flatMap(({ mod, version }) => (was.get(mod)?.version === version ? [] : mod)));
  const order = mergeOrder([...was.keys()], [...my.keys()], [...their.keys()], updated);
  const plugins = mergeOrder(pluginsOf(base), pluginsOf(mine), pluginsOf(theirs));
  return {
    ...mine,
    mods: order.map((mod) => (updated.has(mod) ? my : their).get(mod)!),
    plugins: theirs.plugins === base.plugins ? mine.plugins : plugins.join('\n'),
  };
}

/** In words: their changes that saving my list as it is would take back. */
export function undoneBy(base: ModList, mine: ModList, theirs: ModList): string[] {
  const [was, my, their] = [byName(base), byName(mine), byName(theirs)];
  const undone = [...new Set([...their.keys(), ...was.keys()])].flatMap((mod) => {
    const [before, now, wanted] = [was, their, my].map((pins) => pins.get(mod)?.version);
    if (now === before || now === wanted) return [];
    if (wanted === undefined) return `${mod} is removed`;
    return now === undefined ? `${mod} comes back` : `${mod} goes from ${now} to ${wanted}`;
  });
  const merged = layOver(base, mine, theirs);
  if (isReordered(merged, mine)) undone.push('The change to the order of mods is lost');
  if (pluginsOf(merged).join('\n') !== pluginsOf(mine).join('\n')) undone.push('The change to the plugins is lost');
  return undone;
}

function byName({ mods }: ModList): Map<string, ListedMod> {
  return new Map(mods.map((pin) => [pin.mod, pin]));
}

/**
 * What I added or moved follows the same name as in my list.
 * @param wanted Names that stay even if they have removed them.
 */
function mergeOrder(base: string[], mine: string[], theirs: string[], wanted = new Set<string>()): string[] {
  const [inBase, inTheirs] = [new Set(base), new Set(theirs)];
  const unmoved = new Set(
    diffArrays(base, mine).flatMap(({ added, removed, value }) => (added || removed ? [] : value)),
  );
  const placed = new Set(
    mine.filter((name) => (inTheirs.has(name) ? !unmoved.has(name) : !inBase.has(name) || wanted.has(name))),
  );
  const staying = new Set(theirs.filter((name) => !placed.has(name) && (unmoved.has(name) || !inBase.has(name))));
  const first: string[] = [];
  const followers = new Map<string, string[]>();
  let place = first;
  for (const name of new Set(mine)) {
    if (placed.has(name)) place.push(name);
    else if (staying.has(name)) followers.set(name, (place = []));
  }
  return [...first, ...[...staying].flatMap((name) => [name, ...(followers.get(name) ?? [])])];
}
