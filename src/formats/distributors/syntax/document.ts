import { perContent } from '../../../core/files/content-cache.ts';
import { Reporter } from '../../../core/diagnostics/reporter.ts';
import { decodeText } from '../../../core/files/text.ts';
import type { Distributor } from '../rules.ts';
import { entriesOf } from './entries.ts';
import { readKidLine } from './kid.ts';
import type { WrittenLine } from './lines.ts';
import { readSpidLine } from './spid.ts';

/** A file as one distributor reads it, with what can be found wrong from its text alone. */
export interface DistributorDocument {
  readonly text: string;
  /** In the order in which the game takes them: by key, then by position. */
  readonly lines: readonly WrittenLine[];
  readonly reporter: Reporter;
}

/** The bytes that a parsed file holds for each of its own, roughly. */
const GROWTH = 12;

export function readDocument(text: string, distributor: Distributor): DistributorDocument {
  const reporter = new Reporter(text);
  const read = distributor === 'kid' ? readKidLine : readSpidLine;
  const byKey = new Map<string, WrittenLine[]>();
  for (const entry of entriesOf(text, distributor, reporter)) {
    const line = read(entry, reporter);
    const key = entry.key.text.toLowerCase();
    if (line && !byKey.get(key)?.push(line)) byKey.set(key, [line]);
  }
  return { text, lines: [...byKey.keys()].sort().flatMap((key) => byKey.get(key)!), reporter };
}

export const documentOf = {
  kid: perContent((bytes) => readDocument(decodeText(bytes).text, 'kid'), GROWTH),
  spid: perContent((bytes) => readDocument(decodeText(bytes).text, 'spid'), GROWTH),
};
