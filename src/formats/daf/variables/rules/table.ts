import { defineRules } from '../../../../core/diagnostics/rule.ts';

const refusal = { severity: 'error', effect: 'refused' } as const;

export const VARIABLE_RULES = defineRules({
  'daf-variables-not-an-object': {
    ...refusal,
    summary: 'A variable file is not a JSON object of definitions.',
    fix: 'Wrap the definitions in { and }.',
  },
  'daf-variables-empty-name': { ...refusal, summary: 'A definition has an empty name.', fix: 'Give it a name.' },
  'daf-variables-repeated-key': {
    ...refusal,
    summary: 'A definition, field or operation appears twice in one object.',
    fix: 'Rename or remove one of them.',
  },
  'daf-variables-invalid-definition': {
    ...refusal,
    summary: 'A definition is not a boolean, a number or an object.',
    fix: 'Write it as {"value": …}.',
  },
  'daf-variables-unknown-field': {
    ...refusal,
    summary: 'A definition has a field that DAF does not know.',
    fix: 'The fields are value, type, target, conditions, else and post.',
  },
  'daf-variables-missing-value': { ...refusal, summary: 'A definition has no `value`.', fix: 'Add a "value".' },
  'daf-variables-invalid-field': {
    ...refusal,
    summary: 'A field holds the wrong kind of JSON.',
    fix: 'Use a number, true or false, an earlier definition, a Global, [name, type] or [function, arguments…].',
  },
  'daf-variables-invalid-type': {
    ...refusal,
    summary: 'A graph type is not the integer 0, 1 or 2. `2.0` is not an integer to DAF.',
    fix: 'Write 0 for a Boolean, 1 for an Integer or 2 for a Float.',
  },
  'daf-variables-number-too-large': {
    ...refusal,
    summary: 'A number does not fit a 32-bit float.',
    fix: 'Keep it between -3.4e38 and 3.4e38.',
  },
  'daf-variables-invalid-graph-read': {
    ...refusal,
    summary: 'A graph read is not a name followed by a type.',
    fix: 'Write it as ["VariableName", 2].',
  },
  'daf-variables-unknown-operation': {
    ...refusal,
    summary: '`post` has an operation that DAF does not know.',
    fix: 'The operations are add, subtract, multiply, divide, pow, clamp, abs, floor, ceil, round, min, max, log, exp, sin, cos, tan, asin, acos, atan, atan2, lt, le, gt, ge, eq and ne.',
  },
  'daf-variables-invalid-operand': {
    ...refusal,
    summary:
      'An operation has the wrong number of operands, or one that is neither a number nor an earlier definition.',
    fix: 'Use a number, or the name of a definition above this one.',
  },
  'daf-variables-forward-reference': {
    ...refusal,
    summary: 'A definition uses itself or one that is written below it, so DAF looks for a form of that name.',
    fix: 'Move the definition that is used above this one.',
  },
  'daf-variables-invalid-function': {
    ...refusal,
    summary: 'The number is no condition function that DAF can call.',
    fix: "Look the number up in CommonLib's FunctionID list.",
  },
  'daf-variables-invalid-arguments': {
    ...refusal,
    summary: "A call's arguments do not fit the function, with or without a Target.",
    fix: 'Write forms as text and choices as whole numbers, in the order that the Creation Kit lists.',
  },
  'daf-variables-unknown-community-function': {
    severity: 'warning',
    summary: 'The function is not a known community function. DAF refuses the file unless a mod registers it.',
    fix: 'Check the number, and list the mod that registers it as a requirement.',
  },
  'daf-variables-doubtful-argument': {
    severity: 'warning',
    summary: 'An argument loads, but is not a choice or a kind of form that the function is meant for.',
    fix: "Check the function's parameters in the Creation Kit.",
  },
  'daf-variables-doubtful-name': {
    severity: 'warning',
    summary:
      'A text that looks like a definition is looked up as an EditorID. If no such form exists, DAF refuses the file.',
    fix: 'If it is a form, write it as 0x800~MyMod.esp to be clear.',
  },
  'daf-variables-else-without-conditions': {
    severity: 'warning',
    summary: 'A definition has `else` but no conditions, so `else` is never used.',
    fix: 'Add "conditions", or remove "else". It is no fallback for a value that fails.',
  },
  'daf-variables-always-fails': {
    severity: 'warning',
    summary: 'A definition fails in every world, so an animation that needs it is always skipped.',
    fix: 'Correct the calculation.',
  },
  'daf-variables-mixed-graph-types': {
    severity: 'warning',
    summary: 'One graph variable is used with two types, so one of the uses fails.',
    fix: 'Use the type that the behaviour gives it, everywhere.',
  },
  'daf-variables-written-twice': {
    severity: 'warning',
    summary:
      'Two definitions differ only in letter case and write the same graph variable, so the first has no effect.',
    fix: 'Remove one, or make it a helper by removing its "type".',
  },
  'daf-variables-unused-helper': {
    severity: 'warning',
    summary: 'No typed definition and no duration uses a helper, so DAF never calculates it.',
    fix: 'Use it or remove it. To write it to the graph, give it a "type".',
  },
  'daf-variables-unknown-graph-variable': {
    severity: 'error',
    effect: 'ignored',
    summary: 'The behaviour, which is complete or declared, has no such graph variable, so the animation is skipped.',
    fix: 'Use a name that the behaviour has.',
  },
  'daf-variables-misspelt-graph-variable': {
    severity: 'warning',
    summary: 'Nothing at hand has the graph variable, and it is one edit from a known one.',
    fix: 'Correct the name.',
  },
  'daf-variables-foreign-graph-variable': {
    severity: 'info',
    summary: "Neither the game nor the source's own behaviour files have the graph variable.",
    fix: 'Nothing, if a mod that yours requires adds it.',
  },
  'daf-variables-wrong-graph-type': {
    severity: 'error',
    effect: 'ignored',
    summary: 'The behaviour gives the graph variable another type, so the animation is skipped.',
    fix: "Use the behaviour's type.",
  },
});
