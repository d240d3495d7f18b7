import { defineRules } from '../../core/diagnostics/rule.ts';

/** None is an error, since the game reads only compiled scripts. */
export const RULES = defineRules({
  'psc-syntax': {
    severity: 'warning',
    summary:
      'Neither Skyrim’s grammar nor Fallout 4’s takes the script, so it does not compile, and is checked no further.',
    fix: 'Correct it here. If the file is a leftover draft, remove it.',
  },
  'psc-unchecked': {
    severity: 'info',
    summary: 'A script is too large, or nested too deeply, to be checked or run.',
    fix: 'Split it up, or check it with the compiler.',
  },
  'psc-name-mismatch': {
    severity: 'info',
    summary: 'The ScriptName is not the file’s name, so the compiler refuses the file.',
    fix: 'Rename one of them. If the file is a leftover draft, remove it.',
  },
  'psc-misplaced-file': {
    severity: 'warning',
    summary:
      'readFromFile names a path where there is no file, while one of that name lies elsewhere. The call gives 0.',
    fix: 'Correct the path, or move the file.',
  },
  'psc-dead-path': {
    severity: 'warning',
    summary:
      'A path with no default reaches nothing in the file that the script has read, so the call always gives a zero.',
    fix: 'Correct the path, or add the value to the file. If it is optional, give a default.',
  },
  'psc-unowned-container': {
    severity: 'warning',
    summary:
      'A script variable holds a new container that nothing owns, and another function uses it. It is destroyed after 10 seconds.',
    fix: 'Assign it with JValue.releaseAndRetain, or store it in JDB.',
  },
  'psc-never-released': {
    severity: 'warning',
    summary: 'A script retains a container, and no script releases any, so each one stays in the player’s save.',
    fix: 'Release it when it is no longer needed, or replace the earlier one with JValue.releaseAndRetain.',
  },
  'psc-missing-form': {
    severity: 'warning',
    summary: 'GetFormFromFile asks a plugin of the script’s own mod for a form that it lacks, and gets None.',
    fix: 'Look the FormID up in the plugin. Compacting a plugin changes its FormIDs.',
  },
  'psc-graph-variable-type': {
    severity: 'warning',
    summary: 'A script reads or sets one of the player’s graph variables as another type than it has.',
    fix: 'Use the function for the variable’s own type.',
  },
  'psc-behavior-name': {
    severity: 'warning',
    summary:
      'The player’s behaviour lacks an animation event or graph variable, or the name is one slip from a known one.',
    fix: 'Correct the name, or install the mod that adds it and run the behaviour engine again.',
  },
  'psc-unknown-behavior-name': {
    severity: 'info',
    summary:
      'An animation event or graph variable is neither the game’s nor in a behaviour file at hand. Another mod may add it.',
    fix: 'If another mod adds it, list that mod as a requirement.',
  },
});
