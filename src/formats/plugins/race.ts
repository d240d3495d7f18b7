import { PERSPECTIVES, SUBGRAPH_ROLES, type RaceVersion } from '../../core/forms/races.ts';
import { tooMany } from './damage.ts';
import { signature, type Fields } from './fields.ts';
import { MAX_LISTED_FIELDS } from './limits.ts';

type Sex = 'male' | 'female';

/** Forms are FormIDs as the file has them. */
interface StoredEntry {
  role: number;
  perspective: number;
  behavior: string;
  readonly paths: string[];
  readonly actorKeywords: number[];
  readonly targetKeywords: number[];
}

export interface StoredRace {
  playable?: boolean;
  readonly skeleton: Partial<Record<Sex, string>>;
  readonly project: Partial<Record<Sex, string>>;
  template?: number;
  addsTo?: number;
  readonly entries: StoredEntry[];
}

const [DATA, MNAM, FNAM, ANAM, NAM3, MODL] = ['DATA', 'MNAM', 'FNAM', 'ANAM', 'NAM3', 'MODL'].map(signature);
const [SRAC, SADD, SRAF] = ['SRAC', 'SADD', 'SRAF'].map(signature);
const [SAKD, STKD, SGNM, SAPT] = ['SAKD', 'STKD', 'SGNM', 'SAPT'].map(signature);

function emptyEntry(): StoredEntry {
  return { role: 0, perspective: 0, behavior: '', paths: [], actorKeywords: [], targetKeywords: [] };
}

/** Takes a Fallout 4 `RACE`'s fields in order. */
export class RaceReader {
  readonly stored: StoredRace = { skeleton: {}, project: {}, entries: [] };
  readonly #flagsOffset: number;
  #entry = emptyEntry();
  #entryFields = 0;
  #sex: Sex | undefined;
  #inProjects = false;

  constructor(formVersion: number) {
    this.#flagsOffset = formVersion < 109 ? 8 : 32;
  }

  read(fields: Fields): void {
    const race = this.stored;
    switch (fields.type) {
      case DATA:
        if (fields.size >= this.#flagsOffset + 4) race.playable ??= (fields.u32(this.#flagsOffset) & 1) === 1;
        break;
      case MNAM:
      case FNAM:
        if (fields.size === 0) this.#sex = fields.type === MNAM ? 'male' : 'female';
        break;
      case ANAM:
        if (this.#sex && !this.#inProjects) race.skeleton[this.#sex] ??= fields.text();
        break;
      case NAM3:
        this.#inProjects = true;
        this.#sex = undefined;
        break;
      case MODL:
        if (this.#sex && this.#inProjects) race.project[this.#sex] ??= fields.text();
        break;
      case SRAC:
        race.template = formIn(fields);
        break;
      case SADD:
        race.addsTo = formIn(fields);
        break;
      case SAKD:
      case STKD:
      case SGNM:
      case SAPT:
      case SRAF:
        this.#readEntryField(fields);
    }
  }

  #readEntryField(fields: Fields): void {
    if (++this.#entryFields > MAX_LISTED_FIELDS) throw tooMany(MAX_LISTED_FIELDS, 'subgraph fields in one race');
    const entry = this.#entry;
    if (fields.type === SGNM) entry.behavior = fields.text();
    else if (fields.type === SAPT) entry.paths.push(fields.text());
    else if (fields.type === SRAF) {
      entry.role = fields.u16();
      entry.perspective = fields.u16(2);
      this.stored.entries.push(entry);
      this.#entry = emptyEntry();
    } else if (formIn(fields)) (fields.type === SAKD ? entry.actorKeywords : entry.targetKeywords).push(fields.u32());
  }
}

function formIn(fields: Fields): number | undefined {
  return fields.u32() & 0xffffff ? fields.u32() : undefined;
}

export function decodeRace(
  { playable, skeleton, project, template, addsTo, entries }: StoredRace,
  spell: (formId: number) => string,
): Pick<RaceVersion, keyof StoredRace> {
  return {
    playable,
    skeleton,
    project,
    template: template === undefined ? undefined : spell(template),
    addsTo: addsTo === undefined ? undefined : spell(addsTo),
    entries: entries.map((entry) => ({
      role: SUBGRAPH_ROLES[entry.role] ?? null,
      perspective: PERSPECTIVES[entry.perspective] ?? null,
      behavior: entry.behavior,
      paths: entry.paths,
      actorKeywords: entry.actorKeywords.map(spell),
      targetKeywords: entry.targetKeywords.map(spell),
    })),
  };
}
