import type { FormRecord } from '../../../core/forms/records.ts';
import type { RecordDetails } from '../../plugins/provides.ts';
import type { FormFinder } from '../linking/form-finder.ts';
import { fold, linksTo, Subject, type Surroundings } from './subject.ts';
import type { Doubt } from './verdict.ts';

/** The flags by which an NPC takes a part of itself from its template. */
const FROM_TEMPLATE = {
  traits: 0x1,
  stats: 0x2,
  factions: 0x4,
  spells: 0x8,
  combat: 0x10,
  name: 0x80,
  inventory: 0x100,
  keywords: 0x1000,
};

const LINKS = [
  ['voice', 'VTYP', FROM_TEMPLATE.traits],
  ['skin', 'ARMO', FROM_TEMPLATE.traits],
  ['class', 'CLAS', FROM_TEMPLATE.stats],
  ['factions', 'FACT', FROM_TEMPLATE.factions],
  ['spells', 'SPEL', FROM_TEMPLATE.spells],
  ['perks', 'PERK', FROM_TEMPLATE.spells],
  ['combatStyle', 'CSTY', FROM_TEMPLATE.combat],
  ['outfit', 'OTFT', FROM_TEMPLATE.inventory],
] as const;

/** The record that decides a part of an NPC, or why none at hand does. */
type Origin = { readonly record: FormRecord; readonly details: RecordDetails | undefined } | Doubt;

/** A base NPC as SPID sees it. */
export function npcSubject(record: FormRecord, surroundings: Surroundings): Subject {
  const { finder } = surroundings;
  const subject = new Subject(record);
  const own = { record, details: finder.catalog.detailsOf(record) };
  const detailsFor = (flag: number): RecordDetails | Doubt => {
    const origin = originOf(own, flag, finder);
    return typeof origin === 'string' ? origin : (origin.details ?? 'old-index');
  };
  subject.otherNumbers = 'in-game';
  subject.lacks('in-game', ...linksTo(['LCTN']));
  addTemplate(subject, finder);

  const keywords = originOf(own, FROM_TEMPLATE.keywords, finder);
  if (typeof keywords === 'string') subject.lacks(keywords, 'keywords');
  else for (const key of subject.addKeywords(keywords.record.keywords, finder)) subject.own.add(key);
  addRace(subject, originOf(own, FROM_TEMPLATE.traits, finder), surroundings);

  const named = detailsFor(FROM_TEMPLATE.name);
  if (typeof named === 'string') subject.lacks(named, 'name');
  else if (named.name === null) subject.lacks('localized', 'name');
  else subject.name = fold(named.name);

  for (const [link, type, flag] of LINKS) {
    const details = detailsFor(flag);
    if (typeof details === 'string') lacksLinks(subject, details, type);
    else subject.addLinks(details.links[link], finder);
  }
  for (const [fact, flag] of [
    ['female', FROM_TEMPLATE.traits],
    ['level', FROM_TEMPLATE.stats],
    ['unique', 0],
    ['summonable', 0],
  ] as const) {
    const details = detailsFor(flag);
    subject.numbers.set(fact, typeof details === 'string' ? details : (details.numbers[fact] ?? 'player-level'));
  }
  return subject;
}

function originOf(npc: Origin, flag: number, finder: FormFinder): Origin {
  const seen = new Set<string>();
  let origin = npc;
  while (typeof origin !== 'string' && origin.record.template !== undefined && flag !== 0) {
    const { record, details } = origin;
    // An index of version 1 tells only of the keywords.
    if (flag !== FROM_TEMPLATE.keywords && !details) return 'old-index';
    if (flag === FROM_TEMPLATE.keywords ? !record.inheritsKeywords : !(details!.numbers.templateFlags! & flag)) break;
    const template = finder.link(record.template!).record;
    if (!template) return 'foreign';
    if (template.type !== 'NPC_') return 'levelled-template';
    if (seen.has(template.key)) return 'in-game';
    seen.add(template.key);
    origin = { record: template, details: finder.catalog.detailsOf(template) };
  }
  return origin;
}

function addTemplate(subject: Subject, finder: FormFinder): void {
  if (subject.record.template === undefined) return;
  const { key, record, foreign } = finder.link(subject.record.template);
  subject.addIdentity(key, record?.editorId);
  if (foreign) subject.lacks('foreign', 'editorIds', 'linkEditorIds');
  if (record?.type !== 'LVLN') return;
  // The NPC that the game picks counts as its template.
  subject.lacks('levelled-template', 'name', 'plugins');
  lacksLinks(subject, 'levelled-template', 'NPC_');
}

function addRace(subject: Subject, origin: Origin, surroundings: Surroundings): void {
  const { finder } = surroundings;
  if (typeof origin === 'string') {
    lacksLinks(subject, origin, 'RACE');
    subject.lacks(origin, 'keywords');
    subject.numbers.set('child', origin);
    return;
  }
  const { race: form } = origin.record;
  const { record: race, foreign } = form === undefined ? { record: undefined, foreign: false } : finder.link(form);
  if (form !== undefined) subject.addLinks([form], finder);
  if (foreign) subject.lacks('foreign', 'editorIds');
  const gains = foreign ? surroundings.possibleRaceGains() : race?.type === 'RACE' ? surroundings.gainsOf(race) : [];
  for (const gain of gains) if (!subject.keywords.has(gain.key)) subject.keywords.set(gain.key, gain);
  if (race) subject.addKeywords(race.keywords, finder);

  if (!race) subject.numbers.set('child', foreign ? 'foreign' : 0);
  else if (/RaceChild/i.test(race.editorId ?? '')) subject.numbers.set('child', 1);
  else subject.numbers.set('child', finder.catalog.detailsOf(race)?.numbers.child ?? 'old-index');
}

function lacksLinks(subject: Subject, doubt: Doubt, type: string): void {
  subject.lacks(doubt, 'foreignLinks', 'linkEditorIds', ...linksTo([type]));
}
