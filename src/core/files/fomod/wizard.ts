import { LoadstoneError } from '../../diagnostics/errors.ts';
import { listOf, quote } from '../../diagnostics/wording.ts';
import { MAX_INSTALLER_WORK } from '../limits.ts';
import { foldPath } from '../mod-file.ts';
import type { InstallerOption } from '../schemas.ts';
import {
  isSingle,
  neededBy,
  type Condition,
  type ConditionalCopies,
  type Copy,
  type Group,
  type ModuleConfig,
  type Option,
  type Step,
} from './config.ts';

export interface Choice {
  readonly select: ReadonlySet<Option>;
  readonly deselect?: ReadonlySet<Option>;
  /** A trial takes only what it must beside `select`, and is not held to the installer's rules. */
  readonly trial?: { readonly conditional?: ConditionalCopies };
}

export interface WizardRun {
  /** Lowest priority first, so that a later one replaces an earlier one. */
  readonly copies: readonly Copy[];
  readonly selected: ReadonlySet<Option>;
  readonly types: ReadonlyMap<Option, InstallerOption['type']>;
  readonly shown: ReadonlySet<Step>;
  readonly assumptions: ReadonlySet<string>;
  /** A trial took a page or conditional files against their condition, so no user may ever come this way. */
  readonly forced: boolean;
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
export function runWizard(config: ModuleConfig, choice: Choice, budget: Budget): WizardRun {
  const flags = new Map<string, string>();
  const assumptions = new Set<string>();
  // Whoever gets as far as the pages has what the installer requires.
  const needed = neededBy(config.dependencies);
  budget.spend(needed.length);
  const states = new Map(needed.flatMap((test) => (test.kind === 'file' ? [[foldPath(test.file), test.state]] : [])));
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
        const state =
          states.get(foldPath(condition.file)) ?? (GAME_MASTERS.test(condition.file) ? 'active' : 'missing');
        if (!choice.trial) assumptions.add(`${quote(condition.file)} is taken to be ${state}.`);
        return state === condition.state;
      }
      case 'version':
        assumptions.add('The game and its tools are taken to be new enough.');
        return true;
    }
  };

  for (const test of needed) holds(test);
  const copies = [...config.required];
  const selected = new Set<Option>();
  const types = new Map<Option, InstallerOption['type']>();
  const shown = new Set<Step>();
  let forced = false;
  for (const step of config.steps) {
    const options = step.groups.flatMap((group) => group.options);
    budget.spend(1 + step.groups.length + options.length);
    for (const option of options) {
      types.set(option, option.types.find(({ condition }) => holds(condition))?.type ?? option.defaultType);
    }
    const wanted = options.find((option) => choice.select.has(option));
    const visible = holds(step.visible);
    forced ||= !visible && wanted !== undefined;
    if (visible || (wanted && choice.trial)) shown.add(step);
    else if (wanted)
      throw misfit(`${quote(wanted.id)} is on a page that the installer does not show with this choice.`);

    for (const group of shown.has(step) ? step.groups : []) {
      for (const option of choose(group, types, choice)) selected.add(option);
    }
    // Of two options on one page that set a flag, Mod Organizer asks the first.
    for (const option of options.filter((each) => selected.has(each)).reverse()) {
      budget.spend(option.flags.length + option.copies.length);
      for (const [name, value] of option.flags.toReversed()) flags.set(name, value);
      for (const copy of option.copies) copies.push(copy);
    }
  }
  for (const conditional of config.conditional) {
    const applies = holds(conditional.condition);
    if (!applies && conditional !== choice.trial?.conditional) continue;
    forced ||= !applies;
    for (const copy of conditional.copies) copies.push(copy);
  }
  budget.spend(copies.length);
  return { copies: inInstallOrder(copies), selected, types, shown, assumptions, forced };
}

/** By priority, and then as they stand in the XML, whatever the order on screen. */
export function inInstallOrder(copies: Copy[]): Copy[] {
  return copies.sort((a, b) => a.priority - b.priority || a.span.start - b.span.start);
}

/** As Mod Organizer ticks the boxes: from the top, and a radio button unticks the one before. */
function choose(group: Group, types: WizardRun['types'], { select, deselect, trial }: Choice): readonly Option[] {
  const single = isSingle(group);
  const needsOne = group.type === 'exactly-one' || group.type === 'at-least-one';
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
  const ticked = new Set<Option>();
  for (const option of open) {
    const recommended = !trial && types.get(option) === 'recommended' && !(needsOne && ticked.size > 0);
    if (isFixed(option) || recommended) ticked.add(option);
  }
  const chosen = open.filter((option) => ticked.has(option) || select.has(option));
  if (chosen.length > 0) return single ? chosen.slice(-1) : chosen;
  if (group.options.length === 0 || !needsOne) return [];
  const first = firstOf('recommended') ?? firstOf('optional') ?? firstOf('could-be-usable') ?? open[0];
  if (!first) throw misfit(`One option of ${quote(group.name)} must be chosen.`);
  return [first];
}

export function misfit(message: string, details?: Record<string, unknown>): LoadstoneError {
  return new LoadstoneError('installer-invalid', message, details);
}
