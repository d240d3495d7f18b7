import { defineRules } from '../../../core/diagnostics/rule.ts';

const REFUSED = { severity: 'error', effect: 'refused' } as const;

export const PRESET_RULES = defineRules({
  'daf-preset-not-object': {
    ...REFUSED,
    summary: 'A preset file does not hold one JSON object.',
    fix: 'Put one preset in each file, between { and }.',
  },
  'daf-preset-missing-key': {
    ...REFUSED,
    summary: '`events` or `animations` is absent or empty.',
    fix: 'Give at least one event and one animation.',
  },
  'daf-preset-idle-unresolved': {
    severity: 'error',
    effect: 'ignored',
    summary: 'An animation names an IDLE record that does not resolve. The preset loads, and that step plays nothing.',
    fix: 'Look the FormID of the IDLE record up in xEdit or the Creation Kit.',
  },
  'daf-preset-priority-never-plays': {
    severity: 'error',
    effect: 'ignored',
    summary: 'The priority is 2147483647, which DAF never plays, even if no other preset matches.',
    fix: 'Write 2147483646 or less.',
  },
  'daf-preset-unknown-key': {
    severity: 'warning',
    effect: 'ignored',
    summary: 'DAF does not know the key. `$schema`, which editors use, is not reported.',
    fix: 'Remove it, or correct its spelling.',
  },
  'daf-preset-repeated-key': {
    severity: 'warning',
    effect: 'ignored',
    summary: 'A key is given twice. Only the first counts.',
    fix: 'Merge the two, or remove one.',
  },
  'daf-preset-wrong-type': {
    severity: 'error',
    effect: 'ignored',
    summary: 'A value has the wrong JSON type, or a list mixes types. DAF reads the preset as if the key were absent.',
    fix: 'Give it the type that the key needs.',
  },
  'daf-preset-hide-nodes': {
    severity: 'info',
    effect: 'ignored',
    summary: '`hide_nodes` has no effect.',
    fix: 'It is safe to remove.',
  },
  'daf-preset-invalid-event': {
    ...REFUSED,
    summary: 'An event number is not from 1 to 28.',
    fix: 'Use a number from 1 to 28. A custom event goes by its name, as a string.',
  },
  'daf-preset-event-as-text': {
    severity: 'error',
    effect: 'misread',
    summary: "`events` is a number in quotes, which DAF takes for a custom event's name.",
    fix: 'Write a list of numbers: [5].',
  },
  'daf-preset-event-name': {
    severity: 'warning',
    summary: "`events` is the name of a built-in event, which DAF takes for a custom event's name.",
    fix: 'Write a list of numbers: [5].',
  },
  'daf-preset-invalid-form-type': {
    ...REFUSED,
    summary: 'A form type is neither a signature nor a number from 1 to 137.',
    fix: 'Use a signature as xEdit shows it, such as "WEAP".',
  },
  'daf-preset-invalid-actor': {
    ...REFUSED,
    summary: 'A number in `actors` cannot be a FormID.',
    fix: 'Write the actors as strings, such as "0x14~Skyrim.esm".',
  },
  'daf-preset-list-too-long': {
    ...REFUSED,
    summary: '`variables` or `durations` is longer than `animations`.',
    fix: 'The lists match by position: remove the extra entries, or add the missing animations.',
  },
  'daf-preset-empty-animation': {
    severity: 'warning',
    summary: "An animation's name is empty, or has a blank at one end.",
    fix: "Write the animation event's exact name.",
  },
  'daf-preset-unknown-animation': {
    severity: 'error',
    effect: 'ignored',
    summary: 'The behaviour, which is complete or declared, has no such animation event, so nothing plays.',
    fix: 'Correct the name, or add the event to the behaviour files.',
  },
  'daf-preset-misspelt-animation': {
    severity: 'warning',
    summary: 'Nothing at hand has the animation event, and it is one edit from a known one.',
    fix: 'Correct the name.',
  },
  'daf-preset-foreign-animation': {
    severity: 'info',
    summary: "Neither the game nor the source's own behaviour files have the animation event.",
    fix: 'Nothing, if a mod that yours requires adds it.',
  },
  'daf-preset-injected-animation': {
    severity: 'warning',
    summary: 'Only Behavior Data Injector adds the event. It gains no transition, so it plays nothing.',
    fix: 'Add the event with a Nemesis or Pandora patch that leads it to a clip.',
  },
  'daf-preset-clip-length': {
    severity: 'warning',
    summary: 'A fixed duration is far from the length of the clip that its event plays.',
    fix: "Write the clip's length in milliseconds.",
  },
  'daf-preset-variables-name': {
    ...REFUSED,
    summary: 'An entry of `variables` is a path, or ends in `.json`.',
    fix: "Write only the file's name, without folder or extension.",
  },
  'daf-preset-variables-missing': {
    ...REFUSED,
    summary: "The variable file is not in the varData folder that is named like the preset's folder.",
    fix: 'Add the file, or correct the name.',
  },
  'daf-preset-variables-invalid': {
    ...REFUSED,
    summary: 'The game refuses the variable file, and so the preset that names it.',
    fix: "Fix the variable file's errors.",
  },
  'daf-preset-duration-missing': {
    ...REFUSED,
    summary: "A named duration is not defined in its animation's variable file.",
    fix: 'Define it in the variable file, or give milliseconds.',
  },
  'daf-preset-duration-without-file': {
    severity: 'warning',
    effect: 'ignored',
    summary: 'A duration is a name, but its animation has no variable file, so it is 0.',
    fix: 'Name the variable file at the same position in "variables".',
  },
  'daf-preset-negative-time': {
    severity: 'warning',
    summary: 'A duration or delay is below 0.',
    fix: 'Give milliseconds, from 0 up.',
  },
  'daf-preset-delay-calculated': {
    severity: 'warning',
    summary: '`delay: true` adds up only the fixed durations, and the preset has a calculated one.',
    fix: 'Set "delay" to a number of milliseconds.',
  },
  'daf-preset-delay-no-effect': {
    severity: 'warning',
    summary: "None of the preset's events can be held back, or `delay: true` has no durations to add up.",
    fix: 'Remove "delay".',
  },
  'daf-preset-no-target': {
    severity: 'warning',
    summary: 'A variable file needs the Target on an event that has none, so the animation is skipped.',
    fix: 'Give this event a preset of its own, with a variable file that does not use the Target.',
  },
  'daf-preset-target-lost': {
    severity: 'warning',
    summary: 'A variable file needs the Target of a pickup, and no numeric `delay` keeps the item in the world.',
    fix: 'Set "delay" to a number of milliseconds.',
  },
  'daf-preset-target-in-the-way': {
    severity: 'warning',
    summary: 'A call writes out the argument that the Target fills, on an event that has one, so it fails.',
    fix: 'Leave that argument out, or use the file only on events that have no Target.',
  },
  'daf-preset-empty-group': {
    ...REFUSED,
    summary: 'A filter names a form group in which no line resolves.',
    fix: 'Add a form to the group, or take the group out of the filter.',
  },
  'daf-preset-group-wrong-type': {
    ...REFUSED,
    summary: 'A form group holds a form whose record type does not fit the filter that names the group.',
    fix: 'Keep each kind of form in a group of its own.',
  },
  'daf-preset-group-misspelt': {
    severity: 'warning',
    summary: "A filter's entry is nearly a form group's name. DAF looks it up as an EditorID.",
    fix: "Write the group's name exactly as its file is named, without .txt.",
  },
  'daf-preset-reference-filter': {
    severity: 'warning',
    summary: '`forms` or `form_types` names a placed reference. The filter sees only base records.',
    fix: "Name the reference's base record, or its type.",
  },
  'daf-preset-never-matches': {
    severity: 'warning',
    summary: "The preset's filters contradict each other, or can never pass on one of its events.",
    fix: 'Change the filter, or remove the event.',
  },
});
