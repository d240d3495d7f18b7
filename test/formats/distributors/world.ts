import { distributionOf } from '../../../src/core/catalog.ts';
import { pluginCatalogOf, recordNamed } from '../../../src/formats/plugins/provides.ts';
import { setOf, type Contents } from '../../support/files.ts';
import { buildPlugin, field, u32, type RecordSpec } from '../../support/plugin-builder.ts';
import { actor, ammo, armor, faction, link, named, weapon } from '../../support/record-fields.ts';

export const RECORDS: RecordSpec[] = [
  { type: 'KYWD', id: 0x800, editorId: 'Steel' },
  { type: 'KYWD', id: 0x801, editorId: 'Edged' },
  { type: 'KYWD', id: 0x802, editorId: 'Fiery' },
  { type: 'KYWD', id: 0x803, editorId: 'Person' },
  {
    type: 'WEAP',
    id: 0x810,
    editorId: 'Sword',
    keywords: [0x800, 0x801],
    fields: [named('Long Blade'), field('MODL', 'Weapons\\Long.nif'), ...weapon({ weight: 9.1, damage: 7 })],
  },
  {
    type: 'WEAP',
    id: 0x811,
    editorId: 'Knife',
    keywords: [0x801],
    fields: [named('\xc9p\xe9e Dirk'), ...weapon({ animation: 2, weight: 2 })],
  },
  {
    type: 'WEAP',
    id: 0x812,
    editorId: 'HotBow',
    fields: [link('EITM', 0x821), link('CNAM', 0x810), ...weapon({ animation: 7 })],
  },
  { type: 'ARMO', id: 0x813, editorId: 'Boots', fields: armor({ slots: 1 << 7, type: 1, rating: 12.5 }) },
  { type: 'ARMO', id: 0x814, editorId: 'OldHat', fields: [field('BODT', u32(1, 0))] },
  { type: 'AMMO', id: 0x815, editorId: 'Quarrel', fields: [ammo({ projectile: 0x823, bolt: true, damage: 10 })] },
  { type: 'ALCH', id: 0x816, editorId: 'Stew', fields: [field('ENIT', u32(0, 2)), link('EFID', 0x820)] },
  { type: 'BOOK', id: 0x817, editorId: 'Tome', fields: [field('DATA', u32(4, 0x822))] },
  { type: 'BOOK', id: 0x818, editorId: 'Manual', fields: [field('DATA', u32(1, 6))] },
  { type: 'MGEF', id: 0x820, editorId: 'Burn', keywords: [0x802] },
  { type: 'ENCH', id: 0x821, editorId: 'Burning', fields: [link('EFID', 0x820)] },
  { type: 'SPEL', id: 0x822, editorId: 'Flames', fields: [link('EFID', 0x820)] },
  { type: 'PROJ', id: 0x823, editorId: 'Flight' },
  { type: 'FLST', id: 0x824, editorId: 'Outer', fields: [link('LNAM', 0x825), link('LNAM', 0x812)] },
  {
    type: 'FLST',
    id: 0x825,
    editorId: 'Inner',
    fields: [link('LNAM', 0x800), link('LNAM', 0x824), link('LNAM', 0x832)],
  },
  { type: 'LCTN', id: 0x826, editorId: 'Town' },
  { type: 'LCTN', id: 0x827, editorId: 'Inn' },
  { type: 'GLOB', id: 0x828, editorId: 'Speed', value: 1 },
  { type: 'RACE', id: 0x830, editorId: 'Folk', keywords: [0x803] },
  { type: 'RACE', id: 0x831, editorId: 'FolkRaceChild' },
  { type: 'FACT', id: 0x832, editorId: 'Watch' },
  { type: 'LVLN', id: 0x833, editorId: 'Anyone' },
  {
    type: 'NPC_',
    id: 0x840,
    editorId: 'Guard',
    race: 0x830,
    fields: [named('Sentry'), actor({ level: 12 }), faction(0x832)],
  },
  {
    type: 'NPC_',
    id: 0x841,
    editorId: 'Thief',
    race: 0x830,
    fields: [named('Mira'), actor({ flags: 0xa1 }), faction(0x832, -1), link('SPLO', 0x822)],
  },
  {
    type: 'NPC_',
    id: 0x842,
    editorId: 'Recruit',
    race: 0x831,
    template: 0x840,
    fields: [actor({ flags: 1, templateFlags: 0x87 })],
  },
  { type: 'NPC_', id: 0x843, editorId: 'Urchin', race: 0x831 },
  {
    type: 'NPC_',
    id: 0x844,
    editorId: 'Bandit',
    race: 0x830,
    template: 0x833,
    fields: [actor({ templateFlags: 0x1 })],
  },
  { type: 'ACHR', id: 0x850, editorId: 'GuardRef', base: 0x840 },
];

export const WORLD = { 'World.esp': buildPlugin(RECORDS) };

/** A record's distributed keywords, with `?` after each that is not certain. */
export function gainsOf(set: ReturnType<typeof setOf>, form: string): string {
  const gains = distributionOf(set).keywordsOf(recordNamed(pluginCatalogOf(set), form));
  return gains.map(({ keyword, certain }) => keyword + (certain ? '' : '?')).join(' ');
}

/** The records that get the keyword K, by EditorID, with `?` after each that only may. */
export function receiversOf(files: Contents, loadOrder?: string[]): string {
  const set = setOf({ ...WORLD, ...files }, loadOrder);
  return [...pluginCatalogOf(set).records()]
    .flatMap((record) =>
      distributionOf(set)
        .keywordsOf(record)
        .filter(({ keyword }) => keyword === 'K')
        .map(({ certain }) => record.editorId + (certain ? '' : '?')),
    )
    .join(' ');
}
