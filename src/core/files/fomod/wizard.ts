import { LoadstoneError } from '../../diagnostics/errors.ts';
import { listOf, quote } from '../../diagnostics/wording.ts';
import { MAX_INSTALLER_WORK } from '../limits.ts';
import type { InstallerOption } from '../schemas.ts';
import type { Condition, ConditionalCopies, Copy, Group, ModuleConfig, Option, Step } from './config.ts';

export interface Choice {
  readonly select: ReadonlySet<Option>;
  readonly deselect?: ReadonlySet<Option>;
  /** A trial takes only what it must beside `select`, and is not held to the installer's rules. */
  readonly trial?: { readonly conditional?: ConditionalCopies };
}

export interface Outcome {
  /** Lowest priority first, so that a later one replaces an earlier one. */
  readonly copies: readonly Copy[];
  readonly selected: ReadonlySet<Option>;
  readonly types: ReadonlyMap<Option, InstallerOption['type']>;
  readonly shown: ReadonlySet<Step>;
  readonly assumptions: ReadonlySet<string>;
}

const GAME_MASTERS =
  /^(Skyrim|Update|Dawnguard|HearthFires|Dragonborn|Fallout4|DLC(Robot|Coast|NukaWorld|workshop0\d))\.esm$/i;

/** What one installer may cost, over all the ways through it. */
export class Budget {
  #left = MAX_INSTALLER_WORK;

  spend(work: number): void {
    if ((this.#left -= work) >= 0) return;
    throw new LoadstoneError('limit-exceeded', 'The installer has too many options and files to try them all.');
  }
}

/** Goes through the installer's pages, as someone would who changes only what `choice` names. */
export function runWizard(config: ModuleConfig, choice: Choice, budget: Budget): Outcome {
  const flags = new Map<string, string>();
  const assumptions = new Set<string>();
  const holds = (condition: Condition): boolean => {
    budget.spend(1);
    switch (condition.kind) {
      case 'all':
        return condition.parts.every(holds);
      case 'any':
        return condition.parts.some(holds);
      case 'flag':
        return (flags.get(condition.name) ?? '') === condition.value;
      case 'file': {
        const state = GAME_MASTERS.test(condition.file) ? 'active' : 'missing';
        if (!choice.trial) assumptions.add(`${quote(condition.file)} is taken to be ${state}.`);
        return state === condition.state;
      }
      case 'version':
        assumptions.add('The game and its tools are taken to be new enough.');
        return true;
    }
  };

  const copies = [...config.required];
  const selected = new Set<Option>();
  const types = new Map<Option, InstallerOption['type']>();
  const shown = new Set<Step>();
  for (const step of config.steps) {
    const options = step.groups.flatMap((group) => group.options);
    budget.spend(1 + step.groups.length + options.length);
    for (const option of options) {
      types.set(option, option.types.find(({ condition }) => holds(condition))?.type ?? option.defaultType);
    }
    const wanted = options.find((option) => choice.select.has(option));
    if (holds(step.visible) || (wanted && choice.trial)) shown.add(step);
    else if (wanted)
      throw misfit(`${quote(wanted.id)} is on a page that the installer does not show with this choice.`);

    for (const group of shown.has(step) ? step.groups : []) {
      for (const option of choose(group, types, choice)) selected.add(option);
    }
    for (const option of options) {
      budget.spend(option.flags.length + option.copies.length);
      const chosen = selected.has(option);
      const usable = types.get(option) !== 'not-usable';
      if (chosen) for (const [name, value] of option.flags) flags.set(name, value);
      for (const copy of option.copies) {
        if (chosen || copy.unchosen === 'always' || (copy.unchosen === 'if-usable' && usable)) copies.push(copy);
      }
    }
  }
  for (const conditional of config.conditional) {
    if (!holds(conditional.condition) && conditional !== choice.trial?.conditional) continue;
    for (const copy of conditional.copies) copies.push(copy);
  }
  budget.spend(copies.length);
  return { copies: copies.sort((a, b) => a.priority - b.priority), selected, types, shown, assumptions };
}

function choose(group: Group, types: Outcome['types'], { select, deselect, trial }: Choice): readonly Option[] {
  const single = group.type === 'exactly-one' || group.type === 'at-most-one';
  const isFixed = (option: Option): boolean => group.type === 'all' || types.get(option) === 'required';
  const dropped = group.options.find((option) => isFixed(option) && deselect?.has(option));
  if (dropped) throw misfit(`${quote(dropped.id)} is required, and cannot be left out.`);

  const named = group.options.filter((option) => select.has(option));
  if (single && named.length > 1 && !trial) {
    throw misfit(`Only one of ${listOf(named.map(({ id }) => quote(id)))} can be chosen.`);
  }
  if (single && named.length > 0) return named.slice(0, 1);

  const open = group.options.filter((option) => !deselect?.has(option));
  const firstOf = (type: InstallerOption['type']): Option | undefined =>
    open.find((option) => types.get(option) === type);
  const chosen = open.filter(
    (option) => isFixed(option) || select.has(option) || (!trial && types.get(option) === 'recommended'),
  );
  if (chosen.length > 0) return single ? [firstOf('required') ?? chosen[0]!] : chosen;
  if (group.options.length === 0 || (group.type !== 'exactly-one' && group.type !== 'at-least-one')) return [];
  const first = firstOf('recommended') ?? firstOf('optional') ?? firstOf('could-be-usable') ?? open[0];
  if (!first) throw misfit(`One option of ${quote(group.name)} must be chosen.`);
  return [first];
}

export function misfit(message: string, details?: Record<string, unknown>): LoadstoneError {
  return new LoadstoneError('installer-invalid', message, details);
}
