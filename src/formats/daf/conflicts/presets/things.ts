import type { Family } from '../../../../analysis/solver/rule.ts';
import { FAMILIES } from './facts.ts';

/** A part of a world whose facts go together in the game. Facts of different things combine freely. */
export interface Thing {
  readonly noun: string;
  /** Which one it is. */
  readonly identity?: Family;
  readonly type?: Family;
  /** What it can have many of. */
  readonly tags?: Family;
  readonly families: readonly Family[];
}

function thing(parts: Omit<Thing, 'families'>): Thing {
  return { ...parts, families: [parts.identity, parts.type, parts.tags].filter((family) => family !== undefined) };
}

export const PERKS = thing({ noun: 'perk', tags: FAMILIES.conditions });
export const PLACE = thing({ noun: 'location', identity: FAMILIES.locations });
export const ACTOR = thing({ noun: 'actor', identity: FAMILIES.actors, tags: FAMILIES.actor_keywords });
export const FORM = thing({
  noun: 'item',
  identity: FAMILIES.forms,
  type: FAMILIES.form_types,
  tags: FAMILIES.keywords,
});

export const THINGS: readonly Thing[] = [PERKS, PLACE, ACTOR, FORM];

/** For each family, the position of its thing in `THINGS`. */
export const THING_OF: ReadonlyMap<Family, number> = new Map(
  THINGS.flatMap(({ families }, position) => families.map((family) => [family, position] as const)),
);
