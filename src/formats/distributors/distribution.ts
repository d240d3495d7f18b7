import { LRUCache } from 'lru-cache';
import { remembered } from '../../analysis/remembered.ts';
import { perInputs, perSet, type ConfigSet } from '../../core/config-set.ts';
import type { RecordGroup } from '../../core/forms/catalog.ts';
import {
  NO_DISTRIBUTION,
  type DistributorLine,
  type ItemType,
  type KeywordDistribution,
} from '../../core/forms/distribution.ts';
import type { FormIdentifier, FormKey } from '../../core/forms/identifier.ts';
import type { FormRecord } from '../../core/forms/records.ts';
import { distributorFilesOf, readFilesOf, type ReadFile } from './files.ts';
import { FileLinker } from './linking/file-linker.ts';
import type { FormFinder } from './linking/form-finder.ts';
import { namesOf, type Names } from './linking/names.ts';
import { conditionsOf, type Line } from './matching/conditions.ts';
import { ExclusiveGroups } from './matching/exclusive-groups.ts';
import { Followers } from './matching/followers.ts';
import { itemSubject } from './matching/item.ts';
import { LineIndex, type LineSearch } from './matching/line-index.ts';
import { formsListedBy } from './matching/listed.ts';
import { npcSubject } from './matching/npc.ts';
import { Round, type Grants } from './matching/round.ts';
import { fold, type Gain, type Subject, type Surroundings } from './matching/subject.ts';
import { TermCompiler } from './matching/terms.ts';
import type { Distributor } from './rules.ts';

const PLAYER_BASE = '7~skyrim.esm';
/** Of remembered keywords, where each record counts as ten. */
const MAX_REMEMBERED = 8_000_000;

/** What the lines of some files give to the records at hand. Each record is worked out when it is first asked about. */
export class Distribution implements Surroundings {
  readonly names: Names;
  readonly finder: FormFinder;
  /** Those that the game keeps, in its order. */
  readonly lines: readonly Line[];
  readonly #groups: Readonly<Record<Distributor, ExclusiveGroups>>;
  readonly #searchOf: (lines: readonly Line[]) => LineSearch;
  readonly #byGiven = new Map<FormKey, Line[]>();
  readonly #types = new Set<string | undefined>();
  readonly #rounds = new Map<string, Round>();
  readonly #gains = new LRUCache<FormKey, readonly Gain[]>({
    maxSize: MAX_REMEMBERED,
    sizeCalculation: ({ length }) => length + 10,
  });
  /** Records share these: two for a line, by whether it gives its keyword for certain. */
  readonly #gainsOfLine = new Map<Line, readonly [Gain, Gain]>();
  readonly #gainsOfGroup = new Map<RecordGroup, Iterable<readonly FormKey[]>>();
  #followers: Followers | undefined;
  #raceGains: readonly Gain[] | undefined;

  constructor(
    files: readonly ReadFile[],
    names: Names,
    searchOf = (lines: readonly Line[]): LineSearch => new LineIndex(lines),
  ) {
    this.names = names;
    this.finder = names.finder;
    this.#searchOf = searchOf;
    const linked = files.map((file) => new FileLinker(file, names));
    const compiler = new TermCompiler(names);
    this.lines = linked
      .flatMap(({ lines }) => lines)
      .map((line, position) => ({ ...line, position, conditions: conditionsOf(line, compiler) }));
    const groupsOf = (distributor: Distributor): ExclusiveGroups =>
      new ExclusiveGroups(linked.flatMap(({ groups }) => groups).filter((group) => group.distributor === distributor));
    this.#groups = { kid: groupsOf('kid'), spid: groupsOf('spid') };
    for (const line of this.lines.filter(handsOutKeyword)) {
      this.#types.add(line.written.type);
      if (!this.#byGiven.get(line.gives.key)?.push(line)) this.#byGiven.set(line.gives.key, [line]);
    }
  }

  linesGiving(keyword: FormKey): readonly Line[] {
    return this.#byGiven.get(keyword) ?? [];
  }

  /** The record that lines are tried on: a reference's base. Undefined if that is not at hand, and for the player. */
  receiverOf(record: FormRecord): FormRecord | undefined {
    const receiver = record.base === undefined ? record : this.finder.link(record.base).record;
    return receiver?.key === PLAYER_BASE ? undefined : receiver;
  }

  subjectOf(record: FormRecord): Subject {
    return record.type === 'NPC_' ? npcSubject(record, this) : itemSubject(record, this);
  }

  roundOf(type: string): Round {
    let round = this.#rounds.get(type);
    if (!round) {
      const lines = this.lines.filter(
        (line) => line.written.type === type && handsOutKeyword(line) && !line.written.parents,
      );
      round = new Round(lines, this.#searchOf(lines), this.#groups[type === 'NPC_' ? 'spid' : 'kid'], this.names);
      this.#rounds.set(type, round);
    }
    return round;
  }

  get followers(): Followers {
    return (this.#followers ??= new Followers(
      this.lines.filter(({ distributor, written }) => distributor === 'spid' && !written.atDeath),
      this.roundOf('NPC_'),
    ));
  }

  gainsOf(record: FormRecord): readonly Gain[] {
    const receiver = this.receiverOf(record);
    if (!receiver || !this.#types.has(receiver.type)) return [];
    let gains = this.#gains.get(receiver.key);
    if (!gains) {
      const subject = this.subjectOf(receiver);
      this.#gains.set(receiver.key, (gains = this.#gainsIn(subject, this.roundOf(receiver.type).run(subject))));
    }
    return gains;
  }

  offeredTo(type: string): readonly Gain[] {
    const isReference = type === 'ACHR' || type === 'REFR';
    return [...this.#byGiven.values()]
      .flatMap((lines) => lines.filter(({ written }) => isReference || written.type === type))
      .map((line) => this.#gain(line, false));
  }

  takersOf(type: ItemType, keyword: FormKey): FormRecord[] | undefined {
    const takers: FormRecord[] = [];
    for (const line of this.linesGiving(keyword).filter(({ written }) => written.type === type)) {
      const records = formsListedBy(line)?.map((form) => this.finder.link(form).record);
      // Any item may point to a form of another type, as to its enchantment.
      if (!records?.every((record): record is FormRecord => record?.type === type)) return undefined;
      for (const record of records) takers.push(record);
    }
    return takers;
  }

  certainGainsAmong(group: RecordGroup): Iterable<readonly FormKey[]> {
    if (!this.#gainsOfGroup.has(group)) this.#gainsOfGroup.set(group, remembered(this.#distinctGains(group)));
    return this.#gainsOfGroup.get(group)!;
  }

  possibleRaceGains(): readonly Gain[] {
    return (this.#raceGains ??= this.lines
      .filter(({ written }) => written.type === 'RACE' && written.chance > 0)
      .map((line) => this.#gain(line, false)));
  }

  *#distinctGains(group: RecordGroup): Generator<FormKey[]> {
    const seen = new Set<string>();
    for (const record of group.records()) {
      const keys = this.gainsOf(record).flatMap(({ key, certain }) => (certain ? key : []));
      if (seen.size < seen.add(keys.join('\n')).size) yield keys;
    }
  }

  #gainsIn(subject: Subject, grants: Grants): Gain[] {
    const gains = new Map<FormKey, Gain>();
    for (const [key, { lines, verdict }] of grants)
      gains.set(key, this.#gain(lines.at(verdict === true ? -1 : 0)!, verdict === true));
    for (const [line, verdict] of subject.record.type === 'NPC_' ? this.followers.run(subject, grants) : []) {
      const earlier = gains.get(line.gives.key);
      if (!earlier || (verdict === true && !earlier.certain))
        gains.set(line.gives.key, this.#gain(line, verdict === true));
    }
    const sorted = Array.from(gains.values(), (gain) => [gain.keyword.toLowerCase(), gain] as const);
    return sorted.sort(([a], [b]) => (a < b ? -1 : 1)).map(([, gain]) => gain);
  }

  #gain(line: Line, certain: boolean): Gain {
    let gains = this.#gainsOfLine.get(line);
    if (!gains) {
      const { key, text, editorId } = line.gives;
      const gain = { ...line.place, key, keyword: text, editorId: editorId && fold(editorId) };
      gains = [
        { ...gain, certain: false, verdict: 'keyword' },
        { ...gain, certain: true, verdict: true },
      ];
      this.#gainsOfLine.set(line, gains);
    }
    return gains[certain ? 1 : 0];
  }
}

function handsOutKeyword({ givesKeyword, written }: Line): boolean {
  return givesKeyword && !written.atDeath;
}

export const ownDistributionOf = perInputs(
  (set) => [readFilesOf(set), namesOf(set)],
  (files, names) => new Distribution(files, names),
);

/** What the other formats see. */
export const keywordDistributionOf = perSet((set: ConfigSet): KeywordDistribution => {
  const files = distributorFilesOf(set).filter(({ ignored }) => !ignored);
  if (files.length === 0) return NO_DISTRIBUTION;
  return {
    files: files.map(({ file }) => file.path),
    unreadFiles: files.flatMap(({ file }) => (file.bytes ? [] : file.path)),
    keywordsOf: (record) => ownDistributionOf(set).gainsOf(record),
    offeredTo: (type) => ownDistributionOf(set).offeredTo(type),
    takersOf: (type, keyword) => ownDistributionOf(set).takersOf(type, keyword),
    certainGainsAmong: (group) => ownDistributionOf(set).certainGainsAmong(group),
    linesGiving(keyword: FormIdentifier): DistributorLine[] {
      const names = namesOf(set);
      const key =
        (keyword.kind === 'editor' && names.keyword(keyword.text)?.key) || names.finder.catalog.keyOf(keyword);
      return ownDistributionOf(set)
        .linesGiving(key)
        .map(({ place }) => place);
    },
    creates: (editorId) => namesOf(set).created.has(editorId.toLowerCase()),
  };
});
