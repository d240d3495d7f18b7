import { decodeWindows1252 } from '../../core/files/text.ts';
import { speller } from './decode.ts';
import { DETAIL_FIELDS, MAX_KEPT_BYTES, type DetailField } from './details.ts';
import type { Version } from './origin.ts';

type Link =
  | 'enchantment'
  | 'template'
  | 'projectile'
  | 'taughtSpell'
  | 'effects'
  | 'members'
  | 'factions'
  | 'class'
  | 'combatStyle'
  | 'voice'
  | 'outfit'
  | 'skin'
  | 'spells'
  | 'perks';

/** The fields of a Skyrim record that only distributors' filters read. */
export interface RecordDetails {
  /** Null in a localized plugin, which has the text elsewhere, and if it is too long to keep. */
  readonly name: string | null;
  /** Below `Meshes`. Null if it is too long to keep. */
  readonly model: string | null;
  /** The forms that it points to, spelled `0x12EB7~Skyrim.esm`. */
  readonly links: Readonly<Partial<Record<Link, readonly string[]>>>;
  /** By name, with 1 or 0 for a flag. One that the record does not decide is left out. */
  readonly numbers: Readonly<Record<string, number | undefined>>;
}

/** A record's kept fields. One that is absent or too short reads as 0, and of a repeated one the last counts. */
class KeptFields {
  readonly #bytes: Buffer;
  /** Where the data of each field starts, just after its length. */
  readonly #starts = new Map<DetailField, number[]>();
  readonly #spell: (formId: number) => string;

  constructor(bytes: Buffer, spell: (formId: number) => string) {
    this.#bytes = bytes;
    this.#spell = spell;
    for (let at = 0; at < bytes.length; at += 2 + bytes[at + 1]!) {
      const field = DETAIL_FIELDS[bytes[at]!]!;
      if (!this.#starts.get(field)?.push(at + 2)) this.#starts.set(field, [at + 2]);
    }
  }

  size(field: DetailField): number {
    const start = this.#starts.get(field)?.at(-1);
    return start === undefined ? 0 : this.#bytes[start - 1]!;
  }

  integer(field: DetailField, offset = 0, width = 4): number {
    return offset + width > this.size(field)
      ? 0
      : this.#bytes.readUIntLE(this.#starts.get(field)!.at(-1)! + offset, width);
  }

  float(field: DetailField, offset: number): number {
    return offset + 4 > this.size(field) ? 0 : this.#bytes.readFloatLE(this.#starts.get(field)!.at(-1)! + offset);
  }

  flag(field: DetailField, offset: number, bit: number): number {
    return Number((this.integer(field, offset, bit > 0xff ? 4 : 1) & bit) !== 0);
  }

  text(field: DetailField): string | null {
    const start = this.#starts.get(field)?.at(-1) ?? 0;
    const data = this.#bytes.subarray(start, start + this.size(field));
    const end = data.indexOf(0);
    if (end < 0 && data.length === MAX_KEPT_BYTES) return null;
    return decodeWindows1252(end < 0 ? data : data.subarray(0, end));
  }

  /** One from each field of this signature. */
  forms(field: DetailField, offset = 0): string[] {
    return (this.#starts.get(field) ?? []).flatMap((start) => {
      const size = this.#bytes[start - 1]!;
      const formId = offset + 4 > size ? 0 : this.#bytes.readUInt32LE(start + offset);
      const hasLeftFaction = field === 'SNAM' && size > 4 && this.#bytes.readInt8(start + 4) < 0;
      return formId & 0xffffff && !hasLeftFaction ? this.#spell(formId) : [];
    });
  }
}

type Layout = (fields: KeptFields) => Partial<Pick<RecordDetails, 'links' | 'numbers'>>;

const magic: Layout = (fields) => ({ links: { effects: fields.forms('EFID') } });

const LAYOUTS: Readonly<Record<string, Layout>> = {
  WEAP: (fields) => ({
    links: { enchantment: fields.forms('EITM'), template: fields.forms('CNAM') },
    numbers: {
      animationType: fields.integer('DNAM', 0, 1),
      weight: fields.float('DATA', 4),
      damage: fields.integer('DATA', 8, 2),
    },
  }),
  ARMO: (fields) => {
    const [body, typeOffset] = fields.size('BOD2') > 0 ? (['BOD2', 4] as const) : (['BODT', 8] as const);
    return {
      links: { enchantment: fields.forms('EITM'), template: fields.forms('TNAM') },
      numbers: {
        slots: fields.integer(body),
        armorType: fields.size(body) >= typeOffset + 4 ? fields.integer(body, typeOffset) : undefined,
        weight: fields.float('DATA', 4),
        armorRating: Math.fround(fields.integer('DNAM') / 100),
      },
    };
  },
  AMMO: (fields) => ({
    links: { projectile: fields.forms('DATA') },
    numbers: { bolt: 1 - fields.flag('DATA', 4, 0x4), damage: fields.float('DATA', 8) },
  }),
  ALCH: (fields) => ({
    ...magic(fields),
    numbers: { food: fields.flag('ENIT', 4, 0x2), poison: fields.flag('ENIT', 4, 0x20000) },
  }),
  INGR: magic,
  SCRL: magic,
  SPEL: magic,
  ENCH: magic,
  BOOK: (fields) => {
    const [teachesSkill, teachesSpell] = [fields.flag('DATA', 0, 0x1), fields.flag('DATA', 0, 0x4)];
    return {
      links: { taughtSpell: teachesSpell ? fields.forms('DATA', 4) : [] },
      numbers: { teachesSkill, teachesSpell, skill: teachesSkill ? fields.integer('DATA', 4) : undefined },
    };
  },
  RACE: (fields) => ({ numbers: { child: fields.flag('DATA', 32, 0x4) } }),
  FLST: (fields) => ({ links: { members: fields.forms('LNAM') } }),
  NPC_: (fields) => ({
    links: {
      factions: fields.forms('SNAM'),
      class: fields.forms('CNAM'),
      combatStyle: fields.forms('ZNAM'),
      voice: fields.forms('VTCK'),
      outfit: fields.forms('DOFT'),
      skin: fields.forms('WNAM'),
      spells: fields.forms('SPLO'),
      perks: fields.forms('PRKR'),
    },
    numbers: {
      female: fields.flag('ACBS', 0, 0x1),
      unique: fields.flag('ACBS', 0, 0x20),
      summonable: fields.flag('ACBS', 0, 0x4000),
      // With this flag the number is a multiple of the player's level.
      level: fields.flag('ACBS', 0, 0x80) ? undefined : fields.integer('ACBS', 8, 2),
      templateFlags: fields.integer('ACBS', 18, 2),
    },
  }),
};

export function detailsOf({ plugin, row }: Version): RecordDetails | undefined {
  const bytes = plugin.index.detailsAt(row);
  if (!bytes) return undefined;
  const fields = new KeptFields(bytes, speller(plugin));
  const { links = {}, numbers = {} } = LAYOUTS[plugin.index.typeAt(row)]?.(fields) ?? {};
  const name = !plugin.header.localized ? fields.text('FULL') : fields.integer('FULL') === 0 ? '' : null;
  return { name, model: fields.text('MODL'), links, numbers };
}
