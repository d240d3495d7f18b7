// The parts of an installer that no choice reaches. What rests on the game's files or versions is taken to be possible.
import type { Reporter } from '../../diagnostics/reporter.ts';
import type { Diagnostic } from '../../diagnostics/schemas.ts';
import { didYouMean } from '../../diagnostics/suggest.ts';
import { countOf, quote } from '../../diagnostics/wording.ts';
import { foldPath, type ModFile } from '../mod-file.ts';
import { isGameArchive } from '../needs.ts';
import { noteOn } from '../note.ts';
import { foldersAbove, looksInstallable } from '../roots.ts';
import { copiesIn, isSingle, neededBy, type Condition, type Group, type ModuleConfig, type Option } from './config.ts';
import { INSTALLER_RULES } from './rules.ts';
import type { Sources } from './sources.ts';
import type { Budget } from './wizard.ts';

type FlagTest = Extract<Condition, { kind: 'flag' }>;

/** The folders with configs that the game also reads from an archive, after the folder that holds them. */
const PACKABLE = /^(?:(.*?)\/)??(?:interface|meshes|scripts)\//;

/** Past this many, a misspelt flag gets no suggestion: each one is a pass over all flags. */
const MAX_SUGGESTIONS = 20;

/** The values that the pages so far can give the flags. */
class Flags {
  readonly #setters = new Map<string, Map<string, { option: Option; group: Group }[]>>();
  readonly #reporter: Reporter;
  readonly #budget: Budget;
  #suggestions = MAX_SUGGESTIONS;

  constructor(reporter: Reporter, budget: Budget) {
    this.#reporter = reporter;
    this.#budget = budget;
  }

  add(group: Group): void {
    for (const option of group.options) {
      for (const [name, value] of option.flags) {
        const values = this.#setters.get(name) ?? new Map<string, { option: Option; group: Group }[]>();
        this.#setters.set(name, values);
        if (!values.has(value)) values.set(value, []);
        values.get(value)!.push({ option, group });
      }
    }
  }

  /** Whether it can hold. Reports each flag in it that cannot have the value asked for. */
  check(condition: Condition, onThisPage?: ReadonlySet<string>): boolean {
    switch (condition.kind) {
      case 'flag':
        return this.#checkFlag(condition, onThisPage);
      case 'any':
        return condition.parts.map((part) => this.check(part, onThisPage)).includes(true);
      case 'all':
        return (
          !condition.parts.map((part) => this.check(part, onThisPage)).includes(false) && !this.#contradicts(condition)
        );
      default:
        return true;
    }
  }

  #checkFlag({ name, value, span }: FlagTest, onThisPage: ReadonlySet<string> | undefined): boolean {
    const values = this.#setters.get(name);
    if (value === '' || values?.has(value)) return true;
    if (onThisPage?.has(JSON.stringify([name, value]))) {
      const message = `The flag ${quote(name)} is first set on this same page, which Mod Organizer does not see here. So there this condition never holds.`;
      this.#reporter.add(INSTALLER_RULES['fomod-flag-never-set'], span, message, 'Set the flag on an earlier page.');
      return false;
    }
    const message = `No option before this point sets the flag ${quote(name)}${values ? ` to ${quote(value)}` : ''}, so this condition never holds.`;
    const hint = (): string | undefined =>
      this.#suggestions-- > 0 ? didYouMean(values ? value : name, [...(values ?? this.#setters).keys()]) : undefined;
    this.#reporter.add(INSTALLER_RULES['fomod-flag-never-set'], span, message, hint);
    return false;
  }

  /** Whether it needs two values of one flag, or two options of a group that allows one. */
  #contradicts(condition: Condition): boolean {
    const values = new Map<string, string>();
    const candidates = new Map<Group, Option[]>();
    const needed = neededBy(condition);
    this.#budget.spend(needed.length);
    for (const test of needed) {
      if (test.kind !== 'flag') continue;
      if ((values.get(test.name) ?? test.value) !== test.value) return true;
      values.set(test.name, test.value);
      const setters = test.value === '' ? [] : (this.#setters.get(test.name)?.get(test.value) ?? []);
      this.#budget.spend(setters.length);
      const group = setters[0]?.group;
      if (!group || !isSingle(group) || setters.some((setter) => setter.group !== group)) continue;
      const options = new Set(setters.map(({ option }) => option));
      const left = (candidates.get(group) ?? [...options]).filter((option) => options.has(option));
      if (left.length === 0) return true;
      candidates.set(group, left);
    }
    return false;
  }
}

export function checkConditions(config: ModuleConfig, sources: Sources, budget: Budget, reporter: Reporter): void {
  const flags = new Flags(reporter, budget);
  const never = INSTALLER_RULES['fomod-never-reached'];
  checkStart(config, flags.check(config.dependencies), sources, reporter);
  for (const { name, visible, groups, span } of config.steps) {
    if (!flags.check(visible)) {
      reporter.add(never, span, `No choice shows the page ${quote(name)}, so none of its options can be installed.`);
      continue;
    }
    const options = groups.flatMap((group) => group.options);
    const onThisPage = new Set(options.flatMap((option) => option.flags.map((flag) => JSON.stringify(flag))));
    for (const { condition } of options.flatMap(({ types }) => types)) flags.check(condition, onThisPage);
    for (const group of groups) flags.add(group);
  }
  for (const { condition, copies, span } of config.conditional) {
    if (flags.check(condition) || copies.length === 0) continue;
    reporter.add(never, span, `No choice meets this condition, so it never installs ${quote(copies[0]!.source)}.`);
  }
}

function checkStart(config: ModuleConfig, canHold: boolean, sources: Sources, reporter: Reporter): void {
  const { dependencies, dependenciesSpan } = config;
  if (!dependenciesSpan) return;
  const own = new Set(copiesIn(config).flatMap((copy) => sources.filesOf(copy).all.map(({ path }) => foldPath(path))));
  const ownFileIn = (condition: Condition): string | undefined => {
    if (condition.kind === 'file') {
      const isOwn = own.has(foldPath(condition.file.replaceAll('\\', '/')));
      return isOwn && condition.state !== 'missing' ? condition.file : undefined;
    }
    if (!('parts' in condition)) return undefined;
    const files = condition.parts.map(ownFileIn);
    return condition.kind === 'any' && files.includes(undefined) ? undefined : files.find(Boolean);
  };
  const file = ownFileIn(dependencies);
  if (canHold && file === undefined) return;
  const reason = file
    ? `The installer requires ${quote(file)}, which it installs itself. Unless another mod has that file,`
    : 'What the installer requires can never hold, so';
  reporter.add(INSTALLER_RULES['fomod-cannot-start'], dependenciesSpan, `${reason} Mod Organizer does not start it.`);
}

/** One warning for each top folder that has configs or plugins which the installer never names. */
export function checkLeftOver(config: ModuleConfig, sources: Sources, files: readonly ModFile[]): Diagnostic[] {
  const copies = [...copiesIn(config), ...(config.oldGroups?.copies ?? [])];
  const named = new Set(copies.flatMap((copy) => sources.filesOf(copy).all.map(({ origin }) => origin)));
  const withArchives = new Set(
    files
      .filter(({ path }) => named.has(path) && isGameArchive(path))
      .map(({ path }) => foldersAbove(foldPath(path)).at(-1)),
  );
  // Authors keep the loose files that an archive was packed from beside it.
  const isPacked = (path: string): boolean => {
    const beside = PACKABLE.exec(foldPath(path));
    return beside !== null && withArchives.has(beside[1] ?? '');
  };
  const byFolder = new Map<string, ModFile[]>();
  for (const file of files) {
    if (named.has(file.path) || !looksInstallable(file.path) || isPacked(file.path)) continue;
    const top = file.path.slice(0, file.path.indexOf('/') + 1);
    const list = byFolder.get(top) ?? [];
    if (list.push(file) === 1) byFolder.set(top, list);
  }
  return [...byFolder].flatMap(([top, [first, ...others]]) => {
    const more =
      others.length > 0 ? `, or ${countOf(others.length, 'other')} ${top ? `in ${quote(top)}` : 'beside it'}` : '';
    return noteOn(first!, INSTALLER_RULES['fomod-never-installed'], `No option installs this file${more}.`);
  });
}
