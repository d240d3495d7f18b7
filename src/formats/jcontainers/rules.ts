import { defineRules } from '../../core/diagnostics/rule.ts';

export const DOCUMENT_RULES = defineRules({
  'jc-refused': {
    severity: 'error',
    effect: 'refused',
    summary:
      'JContainers refuses a file that is meant for it, so every value reads as 0. It takes only strict JSON, in UTF-8 ' +
      'without a byte-order mark, with an object or a list at the top.',
    fix: 'Make the file strict JSON.',
  },
  'jc-unreadable': {
    severity: 'warning',
    effect: 'refused',
    summary:
      'A JSON file of an unknown tool is not strict JSON, so its reader may refuse it. The first fault is shown.',
    fix: 'Make the file strict JSON, unless its reader is known to allow this.',
  },
  'jc-malformed-form': {
    severity: 'error',
    effect: 'misread',
    summary: 'A string starts with `__formData|` but is no well-made form, so it is read as the form None.',
    fix: 'Write it as "__formData|Plugin.esp|0x800".',
  },
  'jc-misread-number': {
    severity: 'warning',
    effect: 'misread',
    summary:
      'The number of a form or of a JIntMap key is not read as it looks: a leading zero makes it octal, it stops at ' +
      'the first stray character, or it has more digits than a light plugin can.',
    fix: 'Write a FormID in hex, with 0x in front.',
  },
  'jc-misspelled-marker': {
    severity: 'warning',
    effect: 'misread',
    summary: '`__formData`, `__metaInfo` or `__reference` has the wrong letter case, so it is plain text.',
    fix: 'Match the letter case exactly.',
  },
  'jc-unknown-marker': {
    severity: 'error',
    effect: 'ignored',
    summary: 'An object’s marker names neither JFormMap nor JIntMap, so the whole object is read as none.',
    fix: 'Use {"typeName": "JFormMap"} or {"typeName": "JIntMap"}. A plain JMap has no marker.',
  },
  'jc-ignored-marker': {
    severity: 'warning',
    effect: 'ignored',
    summary: 'A `__metaInfo` or `__formData` key marks nothing, and is removed with its value.',
    fix: 'Write "__metaInfo": {"typeName": "JFormMap"}, or rename the key.',
  },
  'jc-missing-marker': {
    severity: 'warning',
    effect: 'misread',
    summary: 'An object has forms as keys but no marker, so it is a JMap of strings, and JFormMap calls find nothing.',
    fix: 'Add "__metaInfo": {"typeName": "JFormMap"} to the object.',
  },
  'jc-dropped-key': {
    severity: 'error',
    effect: 'ignored',
    summary: 'A JFormMap key is no valid form, or a JIntMap key is no 32-bit number, so it is dropped with its value.',
    fix: 'Correct the key.',
  },
  'jc-stray-key': {
    severity: 'warning',
    effect: 'ignored',
    summary: 'A JFormMap or JIntMap has a plain word as a key, which is dropped with its value.',
    fix: 'Move it to a plain object, unless it is only a remark.',
  },
  'jc-repeated-key': {
    severity: 'warning',
    effect: 'ignored',
    summary: 'An object has a key twice, so one value is lost. In JContainers’ files, letter case makes no difference.',
    fix: 'Remove or rename one of them.',
  },
  'jc-unreachable-key': {
    severity: 'info',
    summary: 'A key is empty, or holds a dot or a `[`, so no path can reach it.',
    fix: 'Rename it, or read it with a getter such as JMap.getInt.',
  },
  'jc-broken-reference': {
    severity: 'error',
    effect: 'misread',
    summary: 'A `__reference|` path reaches no container, so the value is none.',
    fix: 'Give the path, from the top of the file, of an object or list that is written out in full.',
  },
  'jc-int-wraps': {
    severity: 'warning',
    effect: 'misread',
    summary: 'A whole number does not fit in 32 signed bits, so it wraps around.',
    fix: 'Keep it between -2147483648 and 2147483647, or write it as a string.',
  },
  'jc-float-infinite': {
    severity: 'warning',
    effect: 'misread',
    summary: 'A number is too large for a 32-bit float, so it is infinite, and cannot be written back.',
    fix: 'Keep it within ±3.4e38.',
  },
});

export const LUA_RULES = defineRules({
  'jc-lua-syntax': {
    severity: 'error',
    effect: 'refused',
    summary: 'A Lua module has a syntax error, so it does not load, and every call that needs it gives its default.',
    fix: 'Correct the Lua. JContainers runs LuaJIT, which reads Lua 5.1.',
  },
  'jc-lua-unchecked': {
    severity: 'info',
    summary: 'A Lua module is too large or too deeply nested to be checked at upload.',
    fix: 'Load it in a run of calls to check it.',
  },
});
