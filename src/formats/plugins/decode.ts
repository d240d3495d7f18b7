import type { RaceVersion } from '../../core/forms/races.ts';
import type { FormRecord } from '../../core/forms/records.ts';
import { originOf, type LoadedPlugin, type Version } from './origin.ts';
import { decodeCondition, floatFromBits, type StoredPerk } from './perk.ts';
import { decodeRace, type StoredRace } from './race.ts';

const SKYRIM_TEMPLATE_KEYWORDS = 0x1000;

export function speller(plugin: LoadedPlugin): (formId: number) => string {
  return (formId) => originOf(plugin, formId).spell(formId);
}

function identityOf({ plugin, row }: Version): Pick<FormRecord, 'key' | 'id' | 'editorId' | 'plugin'> {
  const formId = plugin.index.formIds[row]!;
  const origin = originOf(plugin, formId);
  return {
    key: origin.keyOf(formId),
    id: origin.spell(formId),
    editorId: plugin.index.editorIdAt(row),
    plugin: plugin.name,
  };
}

export function recordOf(version: Version): FormRecord {
  const { plugin, row } = version;
  const type = plugin.index.typeAt(row);
  const keywords = Array.from(plugin.index.keywordsAt(row), (formId) => originOf(plugin, formId).spellKeyword(formId));
  // Not spread, which is several times slower, and a large list has half a million records.
  return Object.assign(identityOf(version), { type, keywords }, valuesOf(version, type));
}

function valuesOf({ plugin, row }: Version, type: string): Partial<FormRecord> {
  const { index, header } = plugin;
  const spell = speller(plugin);
  const form = (formId: number): string | undefined => (formId & 0xffffff ? spell(formId) : undefined);
  if (type === 'PERK') {
    const { conditions } = index.documentAt<StoredPerk>(row);
    return { conditions: conditions.map((condition) => decodeCondition(condition, header.game, spell)) };
  }
  const [first, second = 0, third = 0] = index.valuesAt(row);
  if (first === undefined) return {};
  if (type === 'GLOB') return { globalValue: floatFromBits(second) };
  if (type !== 'NPC_') return { base: form(first) };
  const template = form(second);
  const inherits = header.game === 'skyrim' && (third & SKYRIM_TEMPLATE_KEYWORDS) !== 0;
  return { race: form(first), template, inheritsKeywords: inherits && template !== undefined };
}

/** A Fallout 4 plugin's races, by FormID. */
export function racesIn(plugin: LoadedPlugin): RaceVersion[] {
  const { index, header } = plugin;
  if (header.game !== 'fallout4') return [];
  const masters = new Set(header.masters.map((name) => name.toLowerCase()));
  return Array.from(index.rowsOfTypes(['RACE']))
    .filter((row) => index.rowOf(index.formIds[row]!) === row)
    .sort((a, b) => index.formIds[a]! - index.formIds[b]!)
    .map((row) => ({
      ...identityOf({ plugin, row }),
      mod: plugin.mod,
      masters,
      overrides: originOf(plugin, index.formIds[row]!).own !== plugin,
      deleted: index.isDeleted(row),
      ...decodeRace(index.documentAt<StoredRace>(row), speller(plugin)),
    }));
}
