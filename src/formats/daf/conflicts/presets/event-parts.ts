import type { Family } from '../../../../analysis/solver/formula.ts';
import { FAMILIES } from './atoms.ts';

/** The item, actor, location or perks of an event. Its atoms go together in the game; those of two parts combine freely. */
export interface EventPart {
  readonly noun: string;
  /** Which one it is. */
  readonly identity?: Family;
  readonly type?: Family;
  /** What it can have many of. */
  readonly tags?: Family;
  readonly families: readonly Family[];
}

function part(given: Omit<EventPart, 'families'>): EventPart {
  return { ...given, families: [given.identity, given.type, given.tags].filter((family) => family !== undefined) };
}

export const PERKS = part({ noun: 'perk', tags: FAMILIES.conditions });
export const PLACE = part({ noun: 'location', identity: FAMILIES.locations });
export const ACTOR = part({ noun: 'actor', identity: FAMILIES.actors, tags: FAMILIES.actor_keywords });
export const FORM = part({
  noun: 'item',
  identity: FAMILIES.forms,
  type: FAMILIES.form_types,
  tags: FAMILIES.keywords,
});

export const EVENT_PARTS: readonly EventPart[] = [PERKS, PLACE, ACTOR, FORM];

/** For each family, the position of its part in `EVENT_PARTS`. */
export const PART_OF: ReadonlyMap<Family, number> = new Map(
  EVENT_PARTS.flatMap(({ families }, position) => families.map((family) => [family, position] as const)),
);
