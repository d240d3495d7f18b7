export const ANIMATIONS = 'meshes/actors/character/animations';
export const ANIMATION = `${ANIMATIONS}/a.hkx`;
export const OAR = `${ANIMATIONS}/OpenAnimationReplacer`;
export const DAR = `${ANIMATIONS}/DynamicAnimationReplacer/_CustomConditions`;

export const is = (condition: string, components = {}) => ({ condition, ...components });
export const not = (condition: object) => ({ ...condition, negated: true });
export const holding = (condition: string, ...Conditions: unknown[]) => ({ condition, Conditions });
export const form = (formID: string, pluginName = 'Pack.esp') => ({ pluginName, formID });
export const than = (Comparison: string, value: number) => ({ Comparison, 'Numeric value': { value } });

/** A submod of the mod M, which replaces `ANIMATION`. */
export function submod(name: string, priority: number, conditions: unknown = [], more = {}) {
  return {
    [`${OAR}/M/config.json`]: { name: 'M' },
    [`${OAR}/M/${name}/config.json`]: { name, priority, conditions, ...more },
    [`${OAR}/M/${name}/a.hkx`]: '',
  };
}

export function darFolder(name: string | number, text: unknown) {
  return { [`${DAR}/${name}/_conditions.txt`]: text, [`${DAR}/${name}/a.hkx`]: '' };
}
