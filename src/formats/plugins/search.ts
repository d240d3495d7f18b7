import { isLive, type LoadedPlugin, type Version } from './origin.ts';

/** Where a search goes on from: how good the match is, then the plugin, then the name within it. */
export type SearchPosition = readonly [rank: number, plugin: number, name: number];

export interface SearchHit extends Version {
  readonly position: SearchPosition;
}

const [WHOLE, START, INSIDE] = [0, 1, 2];

/** Live records by EditorID: those that equal the query, then those that start with it, then those that hold it. */
export function* searchNames(
  plugins: readonly LoadedPlugin[],
  query: string,
  accepts: (version: Version) => boolean,
  [firstRank, firstPlugin, firstName]: SearchPosition = [WHOLE, 0, 0],
): Iterable<SearchHit> {
  const part = query.toLowerCase();
  for (let rank = firstRank; rank <= (part ? INSIDE : START); rank++) {
    for (const plugin of plugins.slice(rank === firstRank ? firstPlugin : 0)) {
      const { names, nameRows } = plugin.index;
      const from = rank === firstRank && plugin.position === firstPlugin ? firstName : 0;
      const found =
        rank === WHOLE
          ? names.find(part)
          : rank === START
            ? names.startingWith(part, from)
            : names.containing(part, from);
      for (const name of found) {
        const version = { plugin, row: nameRows[name]! };
        if (name < from || !accepts(version) || rankOf(names.at(name).toLowerCase(), part) !== rank) continue;
        if (isLive(version)) yield { ...version, position: [rank, plugin.position, name] };
      }
    }
  }
}

function rankOf(name: string, part: string): number {
  return name === part ? WHOLE : name.startsWith(part) ? START : INSIDE;
}
