import type { FormCatalog, RecordGroup } from '../../core/forms/catalog.ts';
import type { FormRecord } from '../../core/forms/records.ts';
import { recordOf } from './decode.ts';
import { isLive, originOf, type LoadedPlugin } from './origin.ts';

/** Their keywords may be another record's. */
const INHERITING = ['NPC_', 'ACHR', 'REFR'];

/** A list of keywords, and the lists that go on from it. */
interface Branch {
  readonly longer: Map<string, Branch>;
  /** A plugin's position and a row, for each record. */
  readonly places: number[];
}

export function groupRecords(
  plugins: readonly LoadedPlugin[],
  type: string,
  catalog: Pick<FormCatalog, 'keywordsOf'>,
): RecordGroup[] {
  const [root, unknown] = [newBranch(), newBranch()];
  const groups: RecordGroup[] = [];
  const inherits = INHERITING.includes(type);
  for (const plugin of plugins.filter(({ index }) => index.summary.types.some(([name]) => name === type))) {
    for (const row of plugin.index.rowsOfTypes([type])) {
      if (!isLive({ plugin, row })) continue;
      let branch = root;
      if (inherits) branch = catalog.keywordsOf(recordOf({ plugin, row }))?.reduce(extended, root) ?? unknown;
      else
        for (const id of plugin.index.keywordsAt(row)) branch = extended(branch, originOf(plugin, id).spellKeyword(id));
      if (branch.places.push(plugin.position, row) > 2) continue;
      const keywords = catalog.keywordsOf(recordOf({ plugin, row }));
      groups.push({ keywords, records: recordsAt.bind(undefined, plugins, branch.places) });
    }
  }
  return groups;
}

function newBranch(): Branch {
  return { longer: new Map(), places: [] };
}

function extended({ longer }: Branch, keyword: string): Branch {
  return longer.get(keyword) ?? longer.set(keyword, newBranch()).get(keyword)!;
}

function* recordsAt(plugins: readonly LoadedPlugin[], places: readonly number[]): Iterable<FormRecord> {
  for (let at = 0; at < places.length; at += 2) yield recordOf({ plugin: plugins[places[at]!]!, row: places[at + 1]! });
}
