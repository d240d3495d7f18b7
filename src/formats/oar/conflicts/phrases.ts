// Facts and their values, in words.
import { editorIdOf, type FormCatalog } from '../../../core/forms/catalog.ts';
import { PLAYER, type FormIdentifier } from '../../../core/forms/identifier.ts';
import { shortestFloat32 } from '../../../core/json/float32.ts';
import { nameOfTarget, type Entry, type Fact } from '../conditions/facts.ts';
import { PLAYER_BASE } from '../conditions/shapes.ts';
import { nameOfActorValue } from '../conditions/wording.ts';
import type { Member } from './unknowns.ts';

/** Where a field's own name, split into words, would not do. A list is named by one of its members. */
const LABELS: Readonly<Record<string, string>> = {
  id: 'reference',
  base: 'base NPC',
  interior: 'indoors',
  inAir: 'in the air',
  femaleProject: 'in the project DefaultFemale',
  ownedPerks: 'perk',
  worn: 'worn item',
  globals: 'Global',
  graph: 'variable',
  factions: 'faction',
  draws: 'random draw',
  value: '',
  holds: '',
  world: '',
};

export function nameOfForm({ key, text, kind }: FormIdentifier, catalog: FormCatalog): string {
  if (key === PLAYER.key || key === PLAYER_BASE.key) return 'the player';
  return kind === 'editor' ? text : (editorIdOf(catalog, text) ?? text);
}

/** `not sneaking`, `right hand type 1 (sword)`, `Global 0x800~A.esp is 2`: without whose it is. */
export function phraseOf(fact: Fact, value: Member | false, catalog: FormCatalog): string {
  const label = labelOf(fact, catalog);
  if (fact.name === 'installed.holds') return `${label} is ${value ? '' : 'not '}installed`;
  if (fact.name === 'conditions.holds') return `the condition ${label} ${value ? 'passes' : 'fails'}`;
  if (fact.name === 'targets.exists') return `with ${value ? 'a' : 'no'} ${label.replace(/ exists$/, '')}`;
  if (typeof value === 'boolean') {
    const hasKey = fact.steps.some((step) => typeof step !== 'string');
    return hasKey ? `${label}: ${value ? 'yes' : 'no'}` : `${value ? '' : 'not '}${label}`;
  }
  if (value === null) return `some ${label}`;
  if (typeof value === 'object') {
    const name = nameOfForm(value, catalog);
    return name === 'the player' ? name : `${label} ${name}`;
  }
  if (typeof value === 'string') return `${label} ${value}`;
  const name = 'names' in fact.field ? fact.field.names?.[value] : undefined;
  return name ? `${label} ${value} (${name})` : `${label} is ${shortestFloat32(Math.fround(value))}`;
}

function labelOf({ steps, field }: Fact, catalog: FormCatalog): string {
  const inWords = (name: string, isList: boolean): string =>
    LABELS[name] ?? name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`).replace(isList ? /s$/ : /^/, '');
  const ofEntry = ({ list, by }: Entry): string => {
    if (list === 'actorValues') return nameOfActorValue(by.id as number);
    if (list === 'targets') return nameOfTarget(by.type as number);
    if (list === 'installed' || list === 'conditions') return by.key as string;
    const keys = Object.values(list === 'draws' ? {} : by);
    return [inWords(list, true), ...keys.map((key) => (typeof key === 'object' ? nameOfForm(key, catalog) : key))].join(
      ' ',
    );
  };
  const words = steps.map((step, at) => {
    if (typeof step !== 'string') return ofEntry(step);
    return at > 0 && step === 'base' ? step : inWords(step, field.kind.endsWith('s'));
  });
  return words.filter((word) => word !== '').join(' ');
}
