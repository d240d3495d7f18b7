// How facts are tied to each other in every world.
import { all, holding, not, TRUE, type Formula } from '../../../analysis/solver/formula.ts';
import { PLAYER } from '../../../core/forms/identifier.ts';
import { GRAPH_VARIABLE_TYPES } from '../conditions/arguments.ts';
import type { Entry } from '../conditions/facts.ts';
import { HAS_WARHAMMER_KEYWORD, PLAYER_BASE, WARHAMMER_KEYWORD } from '../conditions/shapes.ts';
import { constrainAgreement } from './agreement.ts';
import type { Unknown, Unknowns } from './unknowns.ts';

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

    const keyword =
      name.endsWith('Hand.type') && sibling(`${steps[0] as string}.keywords`)?.named(WARHAMMER_KEYWORD.key);
    if (keyword) {
      for (const [type, has] of HAS_WARHAMMER_KEYWORD)
        unknown.atom(type).implies = has ? holding(keyword) : not(holding(keyword));
    }
    if (name === 'graph' || name === 'graph.value') {
      const key = `${subject} ${((steps[0] as Entry).by.name as string).toLowerCase()}`;
      if (!variables.get(key)?.push(unknown)) variables.set(key, [unknown]);
    }
  }
  for (const facts of variables.values()) constrainVariable(facts);
  constrainAgreement(unknowns);
}

/** A variable that is not 0 exists. Read as a Bool, an Int is whether it is other than 0; a Float is neither. */
function constrainVariable(facts: readonly Unknown[]): void {
  const isFloat = ({ fact }: Unknown): boolean => (fact.steps[0] as Entry).also!.type === GRAPH_VARIABLE_TYPES.Float;
  for (const value of facts.filter(({ fact }) => fact.name === 'graph.value')) {
    const needs = facts.map((other): Formula => {
      if (other === value || other.fact.name === 'graph') return other === value ? TRUE : other.isOn();
      const zero = other.quantity?.is('==', 0) ?? other.isIn((state) => state === 0);
      return isFloat(value) || isFloat(other) ? zero : not(zero);
    });
    value.family.implies = all([value.family.implies ?? TRUE, ...needs]);
  }
}
