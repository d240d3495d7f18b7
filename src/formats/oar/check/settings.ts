import type { Reporter } from '../../../core/diagnostics/reporter.ts';
import { didYouMean } from '../../../core/diagnostics/suggest.ts';
import { listOf, quote } from '../../../core/diagnostics/wording.ts';
import type { FileSettings } from '../documents/file-settings.ts';
import { nameOf } from '../layout.ts';
import type { Replacement } from '../model.ts';
import type { ReadSubmod } from '../read.ts';
import { RULES } from '../rules.ts';
import { fitsProject, projectsOf, settingsPathOf } from '../settings.ts';
import { variantsOf } from '../variants.ts';

const UNMATCHED = RULES['oar-settings-unmatched'];

/** A submod's keys that are about its files. */
export function checkSettings({ deciding, animations, place }: ReadSubmod, reporter: Reporter): void {
  if (!deciding || !animations) return;
  const { settings, overrideFolder } = deciding.document;
  if (overrideFolder && /\\./.test(overrideFolder.value)) {
    const message =
      'OAR takes what follows the backslash for part of each original path, so these files probably match nothing.';
    reporter.add(
      RULES['oar-override-folder-backslash'],
      overrideFolder,
      message,
      `Write ${quote(overrideFolder.value.replaceAll('\\', '/'))}.`,
    );
  }
  // Another mod may supply the animations of a submod that has none.
  if (settings.length === 0 || animations.replacements.size === 0) return;
  const loosely = (path: string): string =>
    path
      .toLowerCase()
      .replaceAll('/', '\\')
      .replace(/^data\\/, '');
  const files = new Map(
    Array.from(animations.replacements, ([original, replacement]) => {
      const path = settingsPathOf(replacement, place.folder, overrideFolder?.value);
      return [loosely(path), { path, original, replacement }];
    }),
  );
  const seen = new Set<string>();
  for (const entry of settings) {
    const { path, project } = entry;
    const file = files.get(loosely(path.value));
    const key = `${project.value}|${path.value}`;
    if (file?.path !== path.value) {
      const fault = file ? 'is not spelled exactly as OAR spells it' : 'is no file or variants folder of this submod';
      reporter.add(
        UNMATCHED,
        path,
        `This path ${fault}, so OAR ignores the entry.`,
        file && `Write ${JSON.stringify(file.path)}.`,
      );
    } else if (!fitsProject(entry, file.original)) {
      const projects = projectsOf(file.original);
      const hint = projects && `Write ${listOf(projects.map(quote), 'or')}.`;
      reporter.add(
        UNMATCHED,
        project,
        `The project ${quote(project.value)} does not use this file, so OAR ignores the entry.`,
        hint,
      );
    } else if (seen.has(key)) {
      reporter.add(UNMATCHED, path, 'An earlier entry is for the same file and project, so OAR ignores this one.');
    } else checkVariants(entry, file.replacement, reporter);
    seen.add(key);
  }
}

function checkVariants(entry: FileSettings, replacement: Replacement, reporter: Reporter): void {
  const names = new Set(replacement.isVariants ? replacement.files.map(({ path }) => nameOf(path)) : []);
  for (const { filename } of entry.variants) {
    if (names.has(filename.value)) continue;
    const hint = (): string | undefined => didYouMean(filename.value, names);
    reporter.add(
      UNMATCHED,
      filename,
      `There is no variant of exactly the name ${quote(filename.value)}, so OAR ignores its settings.`,
      hint,
    );
  }
  if (replacement.isVariants && !entry.disabled && variantsOf(replacement, entry).every(({ disabled }) => disabled)) {
    reporter.add(
      RULES['oar-variants-unplayable'],
      entry.path,
      'Every variant of this animation is disabled, which probably crashes the game.',
    );
  }
}
