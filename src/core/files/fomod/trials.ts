import type { Condition, ModuleConfig, Option } from './config.ts';
import type { Budget, Choice } from './wizard.ts';

/** The core alone, then with each option, then with each conditional install, each with the options that lead to it. */
export function* trialsOf(config: ModuleConfig, budget: Budget): Iterable<Choice> {
  const gates = new Map<Option, Condition[]>();
  const setters = new Map<string, Option>();
  for (const step of config.steps) {
    for (const option of step.groups.flatMap((group) => group.options)) {
      const usable = option.defaultType === 'not-usable' && option.types.find(({ type }) => type !== 'not-usable');
      gates.set(option, usable ? [step.visible, usable.condition] : [step.visible]);
      for (const flag of option.flags) {
        if (!setters.has(JSON.stringify(flag))) setters.set(JSON.stringify(flag), option);
      }
    }
  }

  /** The first options that set the flags which a condition asks for. */
  const settersOf = (condition: Condition): Option[] => {
    budget.spend(1);
    if (condition.kind === 'all') return condition.parts.flatMap(settersOf);
    if (condition.kind === 'any') return condition.parts.map(settersOf).find((found) => found.length > 0) ?? [];
    const setter = condition.kind === 'flag' && setters.get(JSON.stringify([condition.name, condition.value]));
    return setter ? [setter] : [];
  };
  const withNeeds = (options: readonly Option[]): Set<Option> => {
    const select = new Set(options);
    // A set's iteration also visits what is added on the way.
    for (const option of select) for (const needed of gates.get(option)!.flatMap(settersOf)) select.add(needed);
    return select;
  };

  yield { select: new Set(), trial: {} };
  for (const option of gates.keys()) yield { select: withNeeds([option]), trial: {} };
  for (const conditional of config.conditional) {
    yield { select: withNeeds(settersOf(conditional.condition)), trial: { conditional } };
  }
}
