// Where Mod Organizer and Vortex do not do the same. Loadstone follows Mod Organizer.
import type { Reporter } from '../../diagnostics/reporter.ts';
import { listOf, quote } from '../../diagnostics/wording.ts';
import { UNREAD } from '../folder.ts';
import { foldPath } from '../mod-file.ts';
import { pathWithin } from '../roots.ts';
import type { UploadFile } from '../upload.ts';
import { copiesIn, isSingle, type Copy, type Group, type ModuleConfig, type Option } from './config.ts';
import { INSTALLER_RULES } from './rules.ts';
import type { Sources } from './sources.ts';
import { inInstallOrder, type WizardRun } from './wizard.ts';

const DIFFER = INSTALLER_RULES['fomod-managers-differ'];
const DEPENDS = 'The result depends on the mod manager';

/** What the installer's text shows, whatever is chosen. */
export function checkWriting(config: ModuleConfig, sources: Sources, reporter: Reporter): void {
  const refuses = INSTALLER_RULES['fomod-vortex-refuses'];
  if (config.httpsNamespace) {
    const message = 'The address of xmlns:xsi starts with https, so Vortex refuses the installer.';
    reporter.add(refuses, config.httpsNamespace, message, 'Write http://www.w3.org/2001/XMLSchema-instance.');
  }
  if (config.oldGroups) {
    const message = `${DEPENDS}: Vortex offers groups that lie directly in <config>, but Mod Organizer installs nothing from them.`;
    reporter.add(DIFFER, config.oldGroups.span, message, 'Put them inside <installSteps> and an <installStep>.');
  }
  for (const step of config.steps) {
    for (const group of step.groups) {
      for (const option of group.options) {
        if (option.lacks.length > 0) {
          const lacking = listOf(option.lacks.map((name) => `<${name}>`));
          reporter.add(
            refuses,
            option.span,
            `${quote(option.name)} lacks ${lacking}, so Vortex refuses the installer.`,
          );
        }
        const isFixed = group.type === 'all' || (option.defaultType === 'required' && option.types.length === 0);
        if (!isFixed || step.visible.parts.length > 0) checkUnchosen(option, reporter);
      }
    }
  }
  for (const copy of copiesIn(config)) {
    const inData = sources.filesOf(copy).all.find(({ path }) => pathWithin('Data', path) !== undefined);
    if (!inData) continue;
    const message = `${DEPENDS}: Mod Organizer installs to ${quote(`Data/${inData.path}`)}, where the game does not look. Vortex takes one Data off.`;
    const inSource = !/^data(\/|$)/i.test(copy.destination);
    const hint = inSource ? `Write ${quote(`${copy.source}/Data`)} as the source.` : undefined;
    reporter.add(INSTALLER_RULES['fomod-data-destination'], copy.span, message, hint);
  }
}

function checkUnchosen({ name, copies }: Option, reporter: Reporter): void {
  for (const { unchosen, source, span } of copies) {
    if (!unchosen) continue;
    const message = `${DEPENDS}: Mod Organizer ignores ${unchosen}, and installs ${quote(source)} only with ${quote(name)}. Vortex installs it without.`;
    reporter.add(DIFFER, span, message, 'Move it to <requiredInstallFiles> or <conditionalFileInstalls>.');
  }
}

/** Finds the differences that show only in a way through the installer, and tells each once. */
export class ChoiceDifferences {
  readonly #sources: Sources;
  readonly #reporter: Reporter;
  readonly #told = new Set<Group | string>();

  constructor(sources: Sources, reporter: Reporter) {
    this.#sources = sources;
    this.#reporter = reporter;
  }

  check({ shown, types, copies }: WizardRun, which: 'all' | 'checked'): void {
    for (const step of shown) for (const group of step.groups) this.#checkTicks(group, types);
    this.#checkWinners(copies, which);
  }

  /** Options are tried one by one, so this ticks every box that can always be ticked beside the others. */
  checkAllTicked({ required, steps }: ModuleConfig): void {
    const groups = steps.filter(({ visible }) => visible.parts.length === 0).flatMap((step) => step.groups);
    const options = groups.filter((group) => !isSingle(group)).flatMap((group) => group.options);
    const usable = options.filter(({ defaultType, types }) => defaultType !== 'not-usable' && types.length === 0);
    this.#checkWinners(inInstallOrder([...required, ...usable.flatMap(({ copies }) => copies)]), 'checked');
  }

  #checkTicks(group: Group, types: WizardRun['types']): void {
    if (group.type === 'any' || group.type === 'all' || this.#told.has(group)) return;
    const named = (type: string): string[] =>
      group.options.filter((option) => types.get(option) === type).map(({ name }) => quote(name));
    const [required, recommended] = [named('required'), named('recommended')];
    let difference: string;
    if (isSingle(group) && required.length > 1) {
      difference = `Mod Organizer installs only ${required.at(-1)}, and Vortex ${listOf(required)}`;
    } else if (group.type !== 'at-most-one' && required.length === 0 && recommended.length > 1) {
      difference = `Mod Organizer ticks ${recommended[0]}, and Vortex ${listOf(isSingle(group) ? recommended.slice(-1) : recommended)}`;
    } else return;
    this.#told.add(group);
    const hint = `Mark only one option of the group as ${required.length > 1 ? 'Required' : 'Recommended'}.`;
    this.#reporter.add(DIFFER, group.span, `${DEPENDS}: in ${quote(group.name)}, ${difference}.`, hint);
  }

  /** At equal priority, Mod Organizer takes the later in the XML, and Vortex the greater source path. */
  #checkWinners(copies: readonly Copy[], which: 'all' | 'checked'): void {
    const winners = new Map<string, { later: UploadFile; greater: UploadFile }>();
    for (const copy of copies) {
      for (const file of this.#sources.filesOf(copy)[which]) {
        const rival = winners.get(foldPath(file.path))?.greater;
        const stays = rival?.copy!.priority === copy.priority && foldPath(rival.origin!) > foldPath(file.origin!);
        winners.set(foldPath(file.path), { later: file, greater: stays ? rival : file });
      }
    }
    for (const { later, greater } of winners.values()) {
      if (later.sha256 === greater.sha256 || later.sha256 === UNREAD || greater.sha256 === UNREAD) continue;
      const pair = `${later.copy!.span.start} ${greater.copy!.span.start}`;
      if (this.#told.has(pair)) continue;
      this.#told.add(pair);
      const message = `${DEPENDS}: for ${quote(later.path)}, Mod Organizer takes ${quote(later.origin!)}, and Vortex ${quote(greater.origin!)}.`;
      this.#reporter.add(DIFFER, later.copy!.span, message, 'Give the one that should win a higher priority="…".');
    }
  }
}
