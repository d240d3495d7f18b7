import { defineRules } from '../diagnostics/rule.ts';

export const FILE_RULES = defineRules({
  'file-too-large': {
    severity: 'error',
    summary: 'A config is past the size limit, so it is neither checked nor stored.',
    fix: 'Split it into several files.',
  },
  'file-not-text': {
    severity: 'warning',
    summary: 'A file that is named as a config holds binary data.',
    fix: 'If a crash or a download damaged it, restore it. Otherwise save it again as plain UTF-8 text.',
  },
  'file-outside-data': {
    severity: 'info',
    summary: 'Files lie outside the folder that is installed as Data, and are left out.',
    fix: 'If the game needs them, move them into that folder.',
  },
  'file-inner-archive': {
    severity: 'warning',
    effect: 'ignored',
    summary:
      'An upload holds an archive, and no game folder, plugin or config. What is in that archive is not checked.',
    fix: 'If that archive is the mod, use it by itself.',
  },
  'file-name-encoding': {
    severity: 'info',
    summary: 'A zip does not say how a name is encoded, so it unpacks differently from one computer to the next.',
    fix: 'Rename it with plain English letters, or pack the mod as a 7z archive.',
  },
});
