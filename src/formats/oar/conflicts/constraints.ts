// How facts are tied to each other in every world.
import { all, holding, not, TRUE, type Formula } from '../../../analysis/solver/formula.ts';
import { formKey, PLAYER } from '../../../core/forms/identifier.ts';
import type { Entry } from '../conditions/facts.ts';
import { PLAYER_BASE } from '../conditions/shapes.ts';
import type { Unknown, Unknowns } from './unknowns.ts';

const [BATTLEAXE, WARHAMMER] = [6, 10];
const WARHAMMER_KEYWORD = formKey('Skyrim.esm', 0x6d930);

/** Each list, and the one that holds all that it does. */
const WITHIN = new Map([
  ['activeEffects', 'effects'],
  ['activeEffectKeywords', 'effectKeywords'],
]);

/** Call it once every condition is translated: a fact that none reads needs no constraint. */
export function constrain(unknowns: Unknowns): void {
  const variables = new Map<string, Unknown[]>();
  for (const unknown of unknowns.all()) {
    const { subject, name, steps } = unknown.fact;
    const sibling = (other: string | undefined): Unknown | undefined =>
      other === undefined ? undefined : unknowns.find(subject, other);

    const base = name === 'id' && sibling('base');
    if (base) {
      const [player, playerBase] = [unknown.atom(PLAYER), base.atom(PLAYER_BASE)];
      [player.implies, playerBase.implies] = [holding(playerBase), holding(player)];
    }
    const whole = sibling(WITHIN.get(name));
    if (whole) for (const atom of unknown.atoms) atom.implies = holding(whole.atom(atom.member));

    const keyword = name.endsWith('Hand.type') && sibling(`${steps[0] as string}.keywords`)?.named(WARHAMMER_KEYWORD);
    if (keyword) {
      unknown.atom(WARHAMMER).implies = holding(keyword);
      unknown.atom(BATTLEAXE).implies = not(holding(keyword));
    }
    if (name === 'graph' || name === 'graph.value') {
      const key = `${subject} ${String((steps[0] as Entry).by.name).toLowerCase()}`;
      if (!variables.get(key)?.push(unknown)) variables.set(key, [unknown]);
    }
  }
  for (const facts of variables.values()) constrainVariable(facts);
}

/** A graph variable that is not 0 exists, and is 0 when it is read as another type. */
function constrainVariable(facts: readonly Unknown[]): void {
  const needed = (other: Unknown): Formula => {
    if (other.fact.name === 'graph') return other.isOn();
    return other.quantity?.is('==', 0) ?? other.isIn((state) => state === 0);
  };
  for (const value of facts.length > 1 ? facts.filter(({ fact }) => fact.name === 'graph.value') : []) {
    value.family.implies = all([value.family.implies ?? TRUE, ...facts.filter((other) => other !== value).map(needed)]);
  }
}
