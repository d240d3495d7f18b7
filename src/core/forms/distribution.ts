import type { RecordGroup } from './catalog.ts';
import { parseIdentifier, type FormIdentifier, type FormKey } from './identifier.ts';
import type { FormRecord } from './records.ts';

export type ItemType = 'WEAP' | 'ARMO';

/** A line of a file that hands out keywords when the game starts. */
export interface DistributorLine {
  readonly mod: string | null;
  readonly path: string;
  readonly line: number;
}

/** A keyword that a record gains, with the first line that certainly gives it, or else the first that may. */
export interface DistributedKeyword extends DistributorLine {
  /** As `FormCatalog.keyOf` gives it. */
  readonly key: FormKey;
  /** Its EditorID, or its FormID if no plugin at hand gives it one. */
  readonly keyword: string;
  /** False where a chance, or a filter that the source cannot decide, is involved. */
  readonly certain: boolean;
}

/** What a source's distributors add to the records of its plugins. Nothing is worked out before it is asked for. */
export interface KeywordDistribution {
  /** The paths of the files that the game reads. */
  readonly files: readonly string[];
  /** Those of them that were given only by their hash. They may add anything. */
  readonly unreadFiles: readonly string[];
  /**
   * Those beyond `FormCatalog.keywordsOf`, sorted without case. A reference has its base's. The files that were read
   * certainly give it no keyword that is not listed.
   */
  keywordsOf(record: FormRecord): readonly DistributedKeyword[];
  /** All that `keywordsOf` can give for a record of this type, once for each line. */
  offeredTo(type: string): readonly DistributedKeyword[];
  /** Every item that can be certain to gain the keyword, and maybe more. Undefined unless the lines list them. */
  takersOf(type: ItemType, keyword: FormKey): readonly FormRecord[] | undefined;
  /** Each list of keywords that some record of the group is certain to gain. It takes a look at every one. */
  certainGainsAmong(group: RecordGroup): Iterable<readonly FormKey[]>;
  /** The lines that hand out this keyword, whatever they match, and that the game does not drop. */
  linesGiving(keyword: FormIdentifier): readonly DistributorLine[];
  /** Whether a line creates a keyword of this EditorID, should no plugin have one. */
  creates(editorId: string): boolean;
}

export const NO_DISTRIBUTION: KeywordDistribution = {
  files: [],
  unreadFiles: [],
  keywordsOf: () => [],
  offeredTo: () => [],
  takersOf: () => [],
  certainGainsAmong: () => [[]],
  linesGiving: () => [],
  creates: () => false,
};

/** Spelled so that `parseIdentifier` reads them back. One that was created as `01DE500B` has no such spelling. */
export function nameableAmong(keywords: readonly DistributedKeyword[]): DistributedKeyword[] {
  return keywords.flatMap((gain) => {
    const form = parseIdentifier(gain.keyword);
    if (form.kind === 'editor' || form.key === gain.key) return gain;
    return gain.key.startsWith('editor:') ? [] : { ...gain, keyword: gain.key };
  });
}

/** How answers name a line: `Swords_KID.ini, line 3`. */
export function spellLine({ path, line }: DistributorLine): string {
  return `${path}, line ${line}`;
}
