import type { FormRecord } from '../../../core/forms/records.ts';
import type { RecordDetails } from '../../plugins/provides.ts';
import { fold, foldModelPath, linksTo, Subject, type Surroundings } from './subject.ts';
import type { Doubt } from './verdict.ts';

const MAGIC = ['ALCH', 'INGR', 'SCRL', 'SPEL', 'ENCH'];
const HAS_EQUIP_SLOT = ['WEAP', 'ARMO', 'ALCH', 'INGR', 'SCRL', 'SPEL'];
const HAS_NO_MODEL = ['ARMO', 'MGEF', 'SPEL', 'ENCH', 'LCTN', 'RACE'];

/** For each type of item, the types that KID also matches it by, through fields that an index keeps. */
const KEPT_LINKS: Readonly<Record<string, readonly string[]>> = {
  WEAP: ['ENCH'],
  ARMO: ['ENCH'],
  AMMO: ['PROJ'],
  BOOK: ['SPEL'],
  ...Object.fromEntries(MAGIC.map((type) => [type, ['MGEF']])),
};

/** And through fields that it does not. */
const UNREAD_LINKS: Readonly<Record<string, readonly string[]>> = {
  RACE: ['ARMO', 'ARTO', 'SPEL'],
  LCTN: ['LCTN', 'MUSC', 'FACT'],
  MGEF: ['PROJ', 'EFSH', 'RFCT', 'ARTO', 'PERK'],
  FLOR: ['ALCH', 'INGR', 'MISC', 'LVLI'],
  FURN: ['SPEL'],
  ENCH: ['ENCH', 'FLST'],
  SPEL: ['PERK'],
  SCRL: ['PERK'],
  TACT: ['VTYP'],
  ACTI: ['WATR'],
};

/** A record as KID sees it. */
export function itemSubject(record: FormRecord, surroundings: Surroundings): Subject {
  const { finder } = surroundings;
  const { type } = record;
  const subject = new Subject(record);
  for (const key of subject.addKeywords(record.keywords, finder)) subject.own.add(key);

  const lacksLinks = (doubt: Doubt, types: readonly string[] | undefined): void => {
    if (!types) return;
    subject.lacks(doubt, ...linksTo(types));
    if (finder.lacksMasterOf(record)) subject.lacks(doubt, 'foreignLinks', 'linkEditorIds');
  };
  lacksLinks('unread-field', UNREAD_LINKS[type]);
  if (HAS_EQUIP_SLOT.includes(type)) subject.lacks('unread-field', ...linksTo(['EQUP']));
  if (type === 'WEAP' || type === 'MGEF') subject.lacks('unread-field', 'actorValues');
  if (type === 'MGEF') subject.lacks('unread-field', 'archetypes');
  if (MAGIC.includes(type)) subject.lacks('costliest', 'actorValues', 'archetypes');

  const details = finder.catalog.detailsOf(record);
  if (!details) {
    subject.otherNumbers = 'old-index';
    subject.lacks('old-index', 'name');
    lacksLinks('old-index', KEPT_LINKS[type]);
    if (!HAS_NO_MODEL.includes(type)) subject.lacks('old-index', 'model');
    if (type in KEPT_LINKS && type !== 'AMMO') subject.lacks('old-index', 'effectKeywords');
    if (type === 'BOOK') subject.lacks('old-index', 'actorValues');
    return subject;
  }
  const { name, model, links, numbers } = details;
  if (name === null) subject.lacks('localized', 'name');
  else subject.name = fold(name);
  if (model === null) subject.lacks('unread-field', 'model');
  else subject.model = foldModelPath(model);
  for (const forms of [links.enchantment, links.projectile, links.taughtSpell, links.effects])
    subject.addLinks(forms, finder);
  for (const [fact, value] of Object.entries(numbers)) if (value !== undefined) subject.numbers.set(fact, value);
  subject.numbers.set('enchanted', Number(Boolean(links.enchantment?.length)));
  subject.numbers.set('templated', Number(Boolean(links.template?.length)));
  if (links.taughtSpell?.length) subject.lacks('costliest', 'actorValues');
  if (links.effects?.length === 0) lacksLinks('unread-field', ['MGEF']);

  if (links.effects) addEffects(subject, details, surroundings);
  for (const form of [...(links.enchantment ?? []), ...(links.taughtSpell ?? [])]) {
    const { record: magic, foreign } = finder.link(form);
    if (magic) addEffects(subject, finder.catalog.detailsOf(magic), surroundings);
    else if (foreign) subject.lacks('foreign', 'effectKeywords', 'effectEditorIds');
  }
  return subject;
}

/** Which effect is the costliest is unknown, but a keyword that none of them has is not the costliest's. */
function addEffects(subject: Subject, magic: RecordDetails | undefined, surroundings: Surroundings): void {
  const { finder } = surroundings;
  const effects = magic?.links.effects ?? [];
  if (effects.length === 0) subject.lacks(magic ? 'costliest' : 'old-index', 'effectKeywords');
  for (const { record, foreign } of effects.map((effect) => finder.link(effect))) {
    if (foreign) subject.lacks('foreign', 'effectKeywords', 'effectEditorIds');
    if (record?.type !== 'MGEF') continue;
    for (const keyword of record.keywords.map((form) => finder.link(form))) {
      subject.effectKeywords.add(keyword.key);
      if (keyword.foreign) subject.lacks('foreign', 'effectEditorIds');
    }
    for (const { key } of surroundings.gainsOf(record)) subject.effectKeywords.add(key);
  }
}
