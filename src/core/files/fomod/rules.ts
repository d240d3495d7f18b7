import { defineRules } from '../../diagnostics/rule.ts';

export const INSTALLER_RULES = defineRules({
  'fomod-missing-file': {
    severity: 'warning',
    effect: 'ignored',
    summary: 'The installer names a file that the mod does not have. Mod managers skip it, or stop.',
    fix: 'Correct the source, or add the file.',
  },
  'fomod-missing-folder': {
    severity: 'warning',
    effect: 'ignored',
    summary: 'The installer names a folder that the mod does not have, so Mod Organizer stops with a dialog.',
    fix: 'Correct the source. For an option that is meant to install nothing, leave the source empty.',
  },
  'fomod-empty-folder': {
    severity: 'info',
    summary: 'The installer names a folder that has no files, so it installs nothing from it.',
    fix: 'Correct the source, unless the option is meant to install nothing.',
  },
  'fomod-nothing-chosen': {
    severity: 'info',
    summary: 'The installer has only optional parts, and none is chosen, so it installs nothing.',
    fix: 'Choose options with --select (select in a request), or on the page under "Installer options".',
  },
  'fomod-data-destination': {
    severity: 'warning',
    effect: 'misread',
    summary: 'A destination starts with Data. Vortex takes that off, but Mod Organizer installs to Data/Data.',
    fix: 'Take "Data" off the destination: it is already relative to Data.',
  },
  'fomod-managers-differ': {
    severity: 'warning',
    summary: 'Mod Organizer and Vortex install different files. Loadstone follows Mod Organizer.',
    fix: 'Write the installer so that both do the same.',
  },
  'fomod-vortex-refuses': {
    severity: 'warning',
    summary: "The installer breaks FOMOD's schema. Mod Organizer forgives that, but Vortex refuses the installer.",
    fix: 'Add what is missing.',
  },
  'fomod-cannot-start': {
    severity: 'warning',
    summary: '`moduleDependencies` fails on a first install, so Mod Organizer does not start the installer.',
    fix: 'Require only the files of the game and of other mods there.',
  },
  'fomod-flag-never-set': {
    severity: 'warning',
    summary: 'A condition asks for a value of a flag that no option on an earlier page gives it.',
    fix: 'Correct the name or the value, which must match in letter case too, or set the flag on an earlier page.',
  },
  'fomod-never-reached': {
    severity: 'warning',
    effect: 'ignored',
    summary: 'No choice shows this page, or installs these conditional files.',
    fix: 'Correct its condition, or remove it.',
  },
  'fomod-never-installed': {
    severity: 'warning',
    effect: 'ignored',
    summary: 'A config or plugin lies where no option of the installer takes it from.',
    fix: "Move it into an option's folder, name it in the installer, or take it out of the mod.",
  },
});
