import { defineRules } from '../../../core/diagnostics/rule.ts';

export const GROUP_RULES = defineRules({
  'daf-group-encoding': {
    severity: 'error',
    effect: 'misread',
    summary: 'A form group, or a part of it, is saved as UTF-16. No such line resolves.',
    fix: 'Save it as UTF-8. In Notepad: File, Save as, Encoding.',
  },
  'daf-group-byte-order-mark': {
    severity: 'warning',
    summary: 'A byte-order mark stands before the first identifier, so DAF may drop that line.',
    fix: 'Save it as "UTF-8", not "UTF-8 with BOM".',
  },
  'daf-group-line-dropped': {
    severity: 'warning',
    effect: 'ignored',
    summary: 'A line does not resolve, so the group is without it.',
    fix: 'Write one identifier on each line, and nothing else.',
  },
  'daf-group-plugin-not-loaded': {
    severity: 'info',
    effect: 'ignored',
    summary: "A line names a plugin that the pack's load order lacks. That is how a group supports optional plugins.",
    fix: 'Nothing needs fixing if the plugin is optional.',
  },
  'daf-group-empty': {
    severity: 'warning',
    summary: 'A form group has no identifier. DAF refuses every preset that names it.',
    fix: 'Add one identifier a line, or remove the file.',
  },
  'daf-group-unused': {
    severity: 'info',
    summary: 'No preset here names the group. Presets of other mods can.',
    fix: "Name it in a preset's filter, or remove it.",
  },
});
