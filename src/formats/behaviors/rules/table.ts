import { defineRules } from '../../../core/diagnostics/rule.ts';

export const BEHAVIOR_RULES = defineRules({
  'behavior-corrupt': {
    severity: 'error',
    effect: 'refused',
    summary: 'An `.hkx` is damaged or cut short.',
    fix: 'Export or download it again.',
  },
  'behavior-archive-corrupt': {
    severity: 'error',
    effect: 'refused',
    summary: 'A `.bsa` is damaged or cut short.',
    fix: 'Pack or download it again.',
  },
  'behavior-not-read': {
    severity: 'info',
    summary: 'An `.hkx` or `.bsa` is of a kind that Loadstone does not read, is past a limit, or came as a bare hash.',
    fix: 'Nothing, if the game takes it. It still counts by its path.',
  },
  'behavior-other-game': {
    severity: 'error',
    effect: 'refused',
    summary: 'An animation or graph is for another edition, game or platform than its mod, such as LE in an SE mod.',
    fix: 'Export or convert it for the game that the mod is for.',
  },
  'behavior-legendary-edition': {
    severity: 'info',
    summary: 'Animations or graphs are for Skyrim LE, and nothing shows which edition the mod is for.',
    fix: 'Nothing, if the mod is for LE. For SE, convert them, for example with Cathedral Assets Optimizer.',
  },
  'behavior-xml': {
    severity: 'warning',
    summary: 'An `.hkx` is XML, an editing format, which the game may not load.',
    fix: 'Convert it to a binary packfile for your edition.',
  },
  'behavior-incomplete': {
    severity: 'info',
    summary: 'The root graph is here, but not every graph that it reaches, so no name can be called missing.',
    fix: "Check the whole profile, with the game's own archives, to have every name checked.",
  },
  'behavior-archive-not-loaded': {
    severity: 'info',
    summary: 'A `.bsa` with animations or graphs has no plugin of its name that loads, so they are left out.',
    fix: 'Name the archive like a plugin that loads: MyMod.bsa for MyMod.esp.',
  },
  'behavior-patch-corrupt': {
    severity: 'error',
    effect: 'refused',
    summary: 'A file of a Nemesis or Pandora patch is cut short, or has a block or element that is never closed.',
    fix: 'Close it, or make the patch again.',
  },
  'behavior-patch-uneven': {
    severity: 'warning',
    effect: 'misread',
    summary:
      "A patch's lists of variable names, types and values grow unequally. They pair by position, so types may slip, also for later mods.",
    fix: 'Give each new variable one entry in variableNames, variableInfos and wordVariableValues.',
  },
  'behavior-patch-value': {
    severity: 'info',
    summary: "A new variable's starting value is no whole number, or is a Float that is not written as its bits.",
    fix: 'Write a whole number. For a Float, that is its 32 bits: 1065353216 is 1.',
  },
  'behavior-patch-removes-name': {
    severity: 'info',
    summary: "A patch takes one of a graph's names away.",
    fix: 'Nothing, if that is meant. Otherwise add the new name at the end of the list.',
  },
  'behavior-patch-undeclared-name': {
    severity: 'info',
    summary: '`$eventID[…]$` or `$variableID[…]$` uses a name that nothing here declares.',
    fix: "Add it to the graph's eventNames or variableNames, unless another patch does.",
  },
  'behavior-injector-syntax': {
    severity: 'error',
    effect: 'refused',
    summary: 'A Behavior Data Injector file is not a strict JSON list in UTF-8, so all its entries are lost.',
    fix: 'Correct the JSON. It allows no comments.',
  },
  'behavior-injector-entry': {
    severity: 'error',
    effect: 'ignored',
    summary: 'An entry lacks a key, or has a value of the wrong kind. It is lost, with all that follow it.',
    fix: 'Give projectPath, type and name, and a value for all but kEvent.',
  },
  'behavior-injector-type': {
    severity: 'error',
    effect: 'ignored',
    summary: "An entry's type is unknown, so it adds nothing.",
    fix: 'Use kBool, kInt, kFloat or kEvent.',
  },
  'behavior-injector-project': {
    severity: 'warning',
    effect: 'ignored',
    summary:
      'A `projectPath` has a forward slash, ends with a backslash or starts with `meshes`, so it matches nothing.',
    fix: 'Write a folder under meshes with backslashes, such as "actors\\\\Character".',
  },
  'behavior-injector-misplaced': {
    severity: 'warning',
    effect: 'ignored',
    summary: "A file in the injector's folder is in a subfolder or does not end in `_BDI.json`, so it may not be read.",
    fix: 'Put it directly in SKSE/Plugins/BehaviorDataInjector, and end its name with _BDI.json.',
  },
  'behavior-fnis-line': {
    severity: 'warning',
    effect: 'ignored',
    summary: 'A line of a FNIS list lacks its event or file, or declares a variable of no known type.',
    fix: 'Write "type [-options] event file" or "AnimVar name BOOL|INT32|REAL value".',
  },
  'behavior-fnis-graph-missing': {
    severity: 'warning',
    effect: 'ignored',
    summary: 'A FNIS list comes without its `FNIS_<Mod>_Behavior.hkx`, so Pandora skips it.',
    fix: 'Run GenerateFNIS_for_Modders on the list, and ship the graph that it makes.',
  },
  'behavior-fnis-animation-missing': {
    severity: 'warning',
    summary: "A FNIS list names an animation in the mod's own folder that is not there.",
    fix: 'Add the file, or correct its name.',
  },
  'behavior-fnis-animation-elsewhere': {
    severity: 'info',
    summary: "A FNIS list names an animation outside the mod's own folder that is not at hand.",
    fix: 'Nothing, if the game or a required mod has it.',
  },
});
