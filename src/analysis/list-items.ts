import type { Finding, InvolvedFile } from '../core/conflicts/finding.ts';
import type { Scan, Section } from './scan.ts';
import { sharedKeyOf } from './shared-groups.ts';

/** How many findings of one group are counted. The rest are passed over unsolved. */
export const MAX_GROUP_SIZE = 2000;

/** One line of a list: a finding, or the findings of one group. */
export interface ListItem {
  readonly first: Finding;
  readonly parties: Set<InvolvedFile>;
  size: number;
  /** False if the group may have more. */
  exact: boolean;
  /** Some are of another kind or certainty than the first. */
  mixed: boolean;
}

/** Up to `limit` items of a scan's findings. The scan is left at the start of the next. */
export function listItemsOf(scan: Scan, findings: Iterable<Finding>, grouped: boolean, limit = Infinity): ListItem[] {
  const items: ListItem[] = [];
  const continued = (
    key: string | undefined,
    { kind, certainty }: Pick<Finding, 'kind' | 'certainty'>,
  ): ListItem | undefined => {
    const last = grouped && key !== undefined ? items.at(-1) : undefined;
    if (!last || last.first.group?.key !== key) return undefined;
    return sharedKeyOf(last.first) || isLike(last.first, { kind, certainty }) ? last : undefined;
  };
  const { skips } = scan;
  scan.skips = (key, section) => {
    const item = continued(key, section);
    if (!item || item.size < MAX_GROUP_SIZE) return skips(key, section);
    item.exact = false;
    return true;
  };
  for (const finding of findings) {
    let item = continued(finding.group?.key, finding);
    if (!item) {
      if (items.length === limit) return items;
      items.push((item = { first: finding, parties: new Set(), size: 0, exact: true, mixed: false }));
    }
    item.size++;
    item.mixed ||= !isLike(item.first, finding);
    for (const party of finding.parties) item.parties.add(party);
  }
  if (!scan.finished && items.length > 0) items.at(-1)!.exact = false;
  return items;
}

function isLike(a: Section, b: Section): boolean {
  return a.kind === b.kind && a.certainty === b.certainty;
}
