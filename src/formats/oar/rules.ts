import { defineRules } from '../../core/diagnostics/rule.ts';
import { MAX_CONDITION_DEPTH } from './limits.ts';

export const FOLDER_RULES = defineRules({
  'oar-misplaced': {
    severity: 'error',
    effect: 'ignored',
    summary: 'A replacer folder is not under `meshes`, where OAR looks for it.',
    fix: 'Move it to meshes/actors/character/animations.',
  },
  'oar-config-missing': {
    severity: 'error',
    effect: 'refused',
    summary:
      "A submod lacks a file that it needs in order to load: its mod's `config.json`, its own, or `_conditions.txt`.",
    fix: 'Add the file. If another mod supplies it, list that mod under requires.',
  },
  'oar-config-unread': {
    severity: 'error',
    summary: "Only a config's name and hash were given, so Loadstone cannot tell what it does, and leaves it out.",
    fix: "Send the file's content.",
  },
  'oar-override-folder-missing': {
    severity: 'error',
    effect: 'refused',
    summary: 'The folder that `overrideAnimationsFolder` names does not exist, so OAR drops the submod.',
    fix: "Name a folder that lies beside the submod's own, or remove the key.",
  },
  'oar-override-folder-backslash': {
    severity: 'warning',
    summary:
      'A backslash in `overrideAnimationsFolder` shifts the original paths of its files, so they probably match nothing.',
    fix: 'Write it with forward slashes.',
  },
  'oar-dar-folder-name': {
    severity: 'error',
    effect: 'refused',
    summary: "A DAR folder's name is not a priority, or not a hex FormID, so OAR skips the folder.",
    fix: 'Rename the folder.',
  },
  'oar-dar-actor-missing': {
    severity: 'error',
    effect: 'refused',
    summary: 'The form that a DAR plugin folder is named after does not resolve, so OAR drops the folder.',
    fix: "Name the folders after the NPC's plugin and its FormID, without 0x or a load-order prefix.",
  },
  'oar-file-unused': {
    severity: 'warning',
    effect: 'ignored',
    summary: 'A config or an animation lies where OAR does not read it, or is hidden by a variants folder.',
    fix: 'Move or remove the file.',
  },
  'oar-animation-not-asked-for': {
    severity: 'warning',
    effect: 'ignored',
    summary: 'All the behaviour graphs are at hand, and none asks for the animation that a file replaces.',
    fix: "Compare the file's name and folders with the original's.",
  },
  'oar-path-code-page': {
    severity: 'warning',
    summary:
      'A path has a character outside Windows-1252. OAR skips it on a system whose code page lacks the character.',
    fix: 'Use plain English letters in folder and file names.',
  },
  'oar-too-many-animations': {
    severity: 'warning',
    summary:
      "One behaviour project gets more different files than OAR's default limit of 32,767, at which the game stops.",
    fix: "Remove some animation mods, or raise the limit in OAR's settings.",
  },
  'oar-config-replaced': {
    severity: 'info',
    summary: 'A `user.json` replaces this file, apart from its name, author and description.',
    fix: "Make changes in user.json, or delete that to go back to the author's settings.",
  },
});

export const CONFIG_RULES = defineRules({
  'oar-json-syntax': {
    severity: 'error',
    effect: 'refused',
    summary: 'The file is not one strict JSON object. OAR allows no comments, trailing commas or numbers such as `01`.',
    fix: 'Correct the JSON.',
  },
  'oar-json-encoding': {
    severity: 'error',
    effect: 'refused',
    summary: 'The file starts with a byte-order mark, or is saved as UTF-16.',
    fix: 'Save it as "UTF-8", not "UTF-8 with BOM". In Notepad: File, Save as, Encoding.',
  },
  'oar-name-missing': {
    severity: 'error',
    effect: 'refused',
    summary: 'A `config.json` has no `name` that is a string.',
    fix: 'Add "name": "My name".',
  },
  'oar-priority-invalid': {
    severity: 'error',
    effect: 'refused',
    summary: 'A submod has no `priority` that is a 32-bit integer. A `user.json` needs its own.',
    fix: 'Write a whole number from -2147483648 to 2147483647, with no quotes or decimal point.',
  },
  'oar-wrong-type': {
    severity: 'error',
    effect: 'ignored',
    summary: 'A known key has a value of the wrong type, so it counts as absent.',
    fix: 'Give it a value of the right type.',
  },
  'oar-conditions-key': {
    severity: 'error',
    effect: 'ignored',
    summary: 'A list of conditions is under a key in the wrong letter case, so the list is empty.',
    fix: 'Write "conditions" in a submod or preset, and "Conditions" within a condition.',
  },
  'oar-unknown-key': {
    severity: 'warning',
    effect: 'ignored',
    summary: 'OAR does not read this key here. Keys are exact, in letter case too.',
    fix: 'Remove it.',
  },
  'oar-repeated-key': {
    severity: 'warning',
    effect: 'ignored',
    summary: 'A key is given twice. The first counts.',
    fix: 'Keep one of them.',
  },
  'oar-required-project': {
    severity: 'warning',
    effect: 'ignored',
    summary: '`requiredProjectName` has had no effect since OAR 2.0.0.',
    fix: 'Remove it, and use a condition such as IsFemale or IsRace.',
  },
  'oar-paired-conditions': {
    severity: 'info',
    summary:
      '`pairedConditions` that are loaded at the start seem never to be attached. Loadstone does not apply them.',
    fix: 'Try the paired animation in the game.',
  },
  'oar-entry-incomplete': {
    severity: 'error',
    effect: 'ignored',
    summary: "A preset, a file's settings or a variant is no object or lacks a key that it needs, so it is skipped.",
    fix: 'Add what is missing.',
  },
  'oar-preset-repeated': {
    severity: 'warning',
    effect: 'ignored',
    summary: 'Two presets have one name. The last counts.',
    fix: 'Rename or remove one of them.',
  },
  'oar-settings-unmatched': {
    severity: 'warning',
    effect: 'ignored',
    summary: "A file's settings name no file, project or variant of the submod exactly, or repeat an earlier entry.",
    fix: 'Correct the entry, or remove it.',
  },
  'oar-variants-unplayable': {
    severity: 'warning',
    summary: 'Every variant of an animation is disabled, which probably crashes the game.',
    fix: 'Enable a variant, or disable the animation as a whole.',
  },
  'oar-function-unknown': {
    severity: 'error',
    effect: 'ignored',
    summary: 'An entry of a list of functions names none that OAR has.',
    fix: 'Correct the name. For a function of an add-on, give its requiredPlugin.',
  },
  'oar-too-deep': {
    severity: 'error',
    effect: 'refused',
    summary: `Conditions are nested more than ${MAX_CONDITION_DEPTH} deep. Loadstone refuses the file, though OAR may load it.`,
    fix: 'Flatten the conditions.',
  },
});

export const CONDITION_RULES = defineRules({
  'oar-condition-unknown': {
    severity: 'error',
    effect: 'misread',
    summary: 'An entry names no condition that OAR has, so it is false, even if it is negated or disabled.',
    fix: "Correct the name. For an add-on's condition give its requiredPlugin, and for a newer one its requiredVersion.",
  },
  'oar-condition-unchecked': {
    severity: 'info',
    summary:
      'A condition needs an add-on, or an OAR newer than 3.0.2. Its result is unknown until a snapshot gives it.',
    fix: "Name that requirement on the mod's page.",
  },
  'oar-requirement-malformed': {
    severity: 'error',
    effect: 'misread',
    summary:
      '`requiredVersion` is not up to four dotted numbers, which probably crashes the game, or `essential` is not 0, 1 or 2.',
    fix: 'Write a version such as "1.0.0.0".',
  },
  'oar-required-plugin-file': {
    severity: 'warning',
    summary:
      '`requiredPlugin` names a file. It takes the name under which a DLL registers, so the condition is unavailable.',
    fix: 'Remove the key, or give the name of the DLL without its extension.',
  },
  'oar-component-malformed': {
    severity: 'error',
    effect: 'misread',
    summary: 'A form, keyword, number, comparison or state is not written as OAR reads it, so its default is used.',
    fix: 'Write it as the reference of conditions shows.',
  },
  'oar-component-missing': {
    severity: 'warning',
    summary: 'A condition is given no form, keyword or number to test.',
    fix: 'Fill it in, or remove the condition.',
  },
  'oar-preset-missing': {
    severity: 'error',
    effect: 'misread',
    summary: 'A PRESET names no preset of its own mod exactly, or lies within another preset, so it is false.',
    fix: "Correct the name, or add the preset to the mod's config.",
  },
  'oar-form-unresolved': {
    severity: 'warning',
    summary:
      'A form does not resolve, or is of the wrong record type. Its condition is then false, and true if negated; a Global is 0.',
    fix: 'Look the FormID up in xEdit or the Creation Kit.',
  },
  'oar-form-id-cut': {
    severity: 'warning',
    effect: 'misread',
    summary: 'A FormID has a letter that is no hex digit. OAR reads only what stands before it.',
    fix: 'Use only 0 to 9 and A to F. The letter O is often typed for a zero.',
  },
  'oar-condition-constant': {
    severity: 'warning',
    summary: "An enabled condition's result cannot vary, or probably cannot.",
    fix: 'Correct the condition, or remove it.',
  },
  'oar-graph-variable': {
    severity: 'warning',
    summary: 'The behaviour has a graph variable with another type, lacks it, or has one that is spelled almost alike.',
    fix: 'Use the name and the type that the behaviour has.',
  },
  'oar-graph-variable-unknown': {
    severity: 'info',
    summary:
      'Neither the game nor a behaviour file at hand has a graph variable. It reads as 0 unless another mod adds it.',
    fix: 'List the mod that adds it under requires.',
  },
  'oar-dar-line-unknown': {
    severity: 'error',
    effect: 'misread',
    summary:
      'A line of `_conditions.txt` names no condition, or starts with a tab or a byte-order mark, so it is false.',
    fix: 'Correct the line.',
  },
  'oar-dar-line-rest': {
    severity: 'error',
    effect: 'ignored',
    summary:
      'A line holds a second condition, or an `OR` that is not its last two characters. The rest of a line is ignored.',
    fix: 'Give each condition a line of its own, and end the line with OR or AND.',
  },
  'oar-dar-argument-ignored': {
    severity: 'warning',
    effect: 'ignored',
    summary:
      'OAR does not read the arguments of this condition from `_conditions.txt`. `CurrentGameTimeLessThan` is one.',
    fix: 'Write the condition in JSON, in a user.json or an OAR submod.',
  },
});

export const RULES = { ...FOLDER_RULES, ...CONFIG_RULES, ...CONDITION_RULES };
