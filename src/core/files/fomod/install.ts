import { LoadstoneError } from '../../diagnostics/errors.ts';
import { WHOLE_FILE } from '../../diagnostics/positions.ts';
import { Reporter } from '../../diagnostics/reporter.ts';
import { didYouMean } from '../../diagnostics/suggest.ts';
import { listOf, quote } from '../../diagnostics/wording.ts';
import { checkFileCount, checkStoredBytes, MAX_INSTALLER_BYTES, sizeInWords } from '../limits.ts';
import { digestOf } from '../digest.ts';
import { foldPath, type ModFile } from '../mod-file.ts';
import { checkDistinct } from '../paths.ts';
import type { Installer, UploadOptions } from '../schemas.ts';
import { decodeText } from '../text.ts';
import type { Alternative, Upload, UploadFile } from '../upload.ts';
import { copiesIn, optionsIn, readModuleConfig, type ModuleConfig, type Option } from './config.ts';
import { checkConditions, checkLeftOver } from './dead-ends.ts';
import { checkWriting, ChoiceDifferences } from './differences.ts';
import { INSTALLER_RULES } from './rules.ts';
import { Sources } from './sources.ts';
import { trialsOf } from './trials.ts';
import { Budget, misfit, runWizard, type WizardRun } from './wizard.ts';
import { invalidInstaller } from './xml.ts';

/** Checking a file under one more choice costs about as much as placing this many. */
const COST_OF_A_CHECK = 5;

/** Runs a FOMOD installer over the files of its folder. */
export function install(
  configFile: ModFile,
  files: readonly ModFile[],
  options: UploadOptions,
  hasFolder: (path: string) => boolean,
): Omit<Upload, 'root'> {
  const text = textOf(configFile);
  const config = readModuleConfig(text, configFile.path);
  const budget = new Budget();
  const sources = new Sources(files, budget);
  const all = optionsIn(config);
  const select = optionsNamed(options.select ?? [], all);
  const deselect = optionsNamed(options.deselect ?? [], all);
  const both = [...select].find((option) => deselect.has(option));
  if (both) throw misfit(`${quote(both.id)} is both selected and deselected.`);

  const run = runWizard(config, { select, deselect }, budget);
  const installed = withinLimits(sources.place(run.copies, 'all'));
  checkDistinct(installed);

  const reporter = new Reporter(text);
  const differences = new ChoiceDifferences(sources, reporter);
  differences.check(run, 'all');
  differences.checkAllTicked(config);
  const fixed = new Set(
    config.steps.flatMap(({ groups }) => groups).flatMap(({ type, options }) => (type === 'all' ? options : [])),
  );
  const seen = new Set([digestOf(sources.place(run.copies, 'checked'))]);
  const alternatives: Alternative[] = [];
  for (const trial of trialsOf(config, budget)) {
    const way = runWizard(config, trial, budget);
    const { copies } = way;
    if (!way.forced) differences.check(way, 'checked');
    const checked = sources.place(copies, 'checked');
    budget.spend(checked.length * COST_OF_A_CHECK);
    if (seen.size === seen.add(digestOf(checked)).size) continue;
    const tried = withinLimits(sources.place(copies, 'all'));
    budget.spend(tried.length * COST_OF_A_CHECK);
    const unasked = [...way.selected].filter((option) => !trial.select.has(option) && !fixed.has(option));
    alternatives.push({
      options: all.filter((option) => trial.select.has(option)).map(({ id }) => id),
      defaults: unasked.filter((option) => way.types.get(option) !== 'required').map(({ id }) => id),
      files: tried,
    });
  }

  checkSources(config, sources, hasFolder, reporter);
  checkWriting(config, sources, reporter);
  checkConditions(config, sources, budget, reporter);
  if (installed.length === 0) noteNothingChosen(all, run, sources, reporter);
  const diagnostics = [...reporter.of(configFile), ...checkLeftOver(config, sources, files)];
  return { files: installed, diagnostics, installer: describe(config, run), alternatives };
}

function checkSources(
  config: ModuleConfig,
  sources: Sources,
  hasFolder: (path: string) => boolean,
  reporter: Reporter,
): void {
  for (const { source, folder, span } of copiesIn(config).filter((copy) => !sources.has(copy))) {
    // Mod Organizer passes over this one name, which authors use for an option that installs nothing.
    if (foldPath(source) === 'no folder') continue;
    const name = quote(source);
    if (!folder) reporter.add(INSTALLER_RULES['fomod-missing-file'], span, `There is no file ${name} to install.`);
    else if (hasFolder(source))
      reporter.add(INSTALLER_RULES['fomod-empty-folder'], span, `There are no files in ${name}.`);
    else {
      const message = `There is no folder ${name} with files in it. Without the folder, Mod Organizer stops with a dialog.`;
      reporter.add(INSTALLER_RULES['fomod-missing-folder'], span, message);
    }
  }
}

function noteNothingChosen(
  all: readonly Option[],
  { selected }: WizardRun,
  sources: Sources,
  reporter: Reporter,
): void {
  const useful = all.filter(
    (option) => !selected.has(option) && (option.flags.length > 0 || option.copies.some((copy) => sources.has(copy))),
  );
  if (useful.length === 0) return;
  const choice = listOf(
    useful.map(({ id }) => quote(id)),
    'or',
  );
  reporter.add(
    INSTALLER_RULES['fomod-nothing-chosen'],
    WHOLE_FILE,
    `With this choice, the installer installs nothing. Choose ${choice}.`,
  );
}

function textOf({ bytes }: ModFile): string {
  if (!bytes || bytes.length > MAX_INSTALLER_BYTES) {
    throw new LoadstoneError('limit-exceeded', `ModuleConfig.xml is larger than ${sizeInWords(MAX_INSTALLER_BYTES)}.`);
  }
  // The bytes decide the encoding: editors leave the XML declaration saying UTF-16 when they save as UTF-8.
  const text = decodeText(bytes).text.replace(/\r\n?/g, '\n').toWellFormed();
  if (text.includes('\0')) throw invalidInstaller('It is not a text file.');
  return text;
}

/** An installer can copy one file to many places. */
function withinLimits(files: UploadFile[]): UploadFile[] {
  checkFileCount(files.length);
  checkStoredBytes(files.reduce((total, { bytes, index }) => total + ((bytes ?? index)?.length ?? 0), 0));
  return files;
}

/** By its id, or by any end of it that is unique: `Option` or `Group/Option`. */
function optionsNamed(names: readonly string[], all: readonly Option[]): Set<Option> {
  const byId = new Map(all.map((option) => [option.id, option]));
  const folded = all.map(({ id }) => `/${id.toLowerCase()}`);
  return new Set(
    [...new Set(names)].map((name) => {
      const exact = byId.get(name);
      const ending = `/${name.toLowerCase()}`;
      const matches = exact ? [exact] : all.filter((_, position) => folded[position]!.endsWith(ending));
      if (matches.length === 1) return matches[0]!;
      const ids = (matches.length > 0 ? matches : all).map(({ id }) => id);
      if (matches.length > 1)
        throw misfit(`${quote(name)} could be ${listOf(ids.map(quote), 'or')}.`, { options: ids });
      const suggestion = didYouMean(name, [...all.map((option) => option.name), ...ids]);
      const advice = suggestion ?? `It has ${listOf(ids.map(quote)) || 'none'}.`;
      throw misfit(`The installer has no option ${quote(name)}. ${advice}`, { options: ids });
    }),
  );
}

function describe(config: ModuleConfig, { selected, types, shown, assumptions }: WizardRun): Installer {
  return {
    name: config.name,
    groups: config.steps.flatMap((step) =>
      step.groups.map(({ name, type, options }) => ({
        step: step.name,
        name,
        type,
        visible: shown.has(step),
        options: options.map((option) => ({
          id: option.id,
          name: option.name,
          description: option.description,
          type: types.get(option)!,
          selected: selected.has(option),
        })),
      })),
    ),
    selected: Array.from(selected, ({ id }) => id),
    assumptions: [...assumptions],
  };
}
