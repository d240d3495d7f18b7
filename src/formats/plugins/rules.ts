import { defineRules } from '../../core/diagnostics/rule.ts';

export const PLUGIN_RULES = defineRules({
  'plugin-corrupt': {
    severity: 'error',
    effect: 'refused',
    summary: 'The plugin is cut short or damaged, so it counts as not loaded.',
    fix: 'Download the plugin again, or restore it from a backup.',
  },
  'plugin-other-game': {
    severity: 'error',
    effect: 'refused',
    summary: 'The plugin is for neither Skyrim nor Fallout 4, so it counts as not loaded.',
    fix: "Use the mod's release for your game.",
  },
  'plugin-too-large': {
    severity: 'error',
    summary: "The plugin is past one of Loadstone's limits, so it counts as not loaded.",
    fix: 'Check the plugin for errors in xEdit: the limits are far above what working plugins need.',
  },
  'plugin-mixed-games': {
    severity: 'warning',
    summary: 'A Skyrim plugin is among Fallout 4 plugins, or the reverse.',
    fix: "Use the mod's release for your game.",
  },
  'plugin-count-mismatch': {
    severity: 'warning',
    summary: 'The header counts another number of records than the file holds, as in a file cut between two groups.',
    fix: 'If the file is complete, saving it in xEdit or the Creation Kit corrects the count.',
  },
  'plugin-light-id-too-high': {
    severity: 'warning',
    effect: 'misread',
    summary: 'A light plugin has FormIDs above 0xFFF, of which the game keeps only the last three digits.',
    fix: 'Run "Compact FormIDs for ESL" in xEdit, or make it a full plugin.',
  },
  'plugin-before-master': {
    severity: 'warning',
    summary: "The load order puts a plugin before one of its masters, whose records then replace the plugin's.",
    fix: 'Move the plugin below its master in the load order.',
  },
  'plugin-outside-data': {
    severity: 'info',
    effect: 'ignored',
    summary: 'The plugin is in a subfolder, where the game does not look.',
    fix: 'If it is meant to load, move it directly into Data.',
  },
  'plugin-not-read': {
    severity: 'info',
    summary: "The plugin's content is not known, so its forms are not either.",
    fix: 'Upload the plugin itself.',
  },
  'plugin-archive-unreadable': {
    severity: 'warning',
    summary: 'The list of files in a .ba2 archive cannot be read.',
    fix: 'Download the archive again, or repack it with Archive2.',
  },
});
