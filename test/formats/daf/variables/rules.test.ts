import { describe, expect, it } from 'vitest';
import { behaviorNamesOf } from '../../../../src/core/behavior/source.ts';
import { ConfigSet } from '../../../../src/core/config-set.ts';
import type { Behavior } from '../../../../src/core/schemas.ts';
import { Suggestions } from '../../../../src/formats/daf/suggestions.ts';
import { usesOf } from '../../../../src/formats/daf/variables/load.ts';
import { checkUse } from '../../../../src/formats/daf/variables/rules/use.ts';
import { buildPlugin } from '../../../support/plugin-builder.ts';
import { load, show } from './support.ts';

const found = (...args: Parameters<typeof load>) => load(...args).diagnostics.map(show);
const value = (json: string) => `{"x": {"value": ${json}}}`;
const post = (json: string) => `{"speed": 1, "x": {"value": 1, "post": ${json}}, "later": 2}`;

const plugin = {
  'My.esp': buildPlugin([
    { type: 'GLOB', id: 0x800, editorId: 'Speed', value: 1 },
    { type: 'PERK', id: 0x801, editorId: 'Quick' },
  ]),
};

describe('a file that the game refuses', () => {
  it.each([
    [
      '[]',
      '1:1-2 daf-variables-not-an-object: The file holds a list, not an object of definitions. DAF refuses the file. | Wrap the definitions in { and }.',
    ],
    ['{"": 1}', '1:2-4 daf-variables-empty-name: This definition has no name. DAF refuses the file. | Give it a name.'],
    [
      '{"a": 1, "a": 2}',
      '1:10-13 daf-variables-repeated-key: "a" is already defined on line 1. DAF refuses the file. | Rename or remove one of them.',
    ],
    [
      '{"a": "Speed"}',
      '1:7-14 daf-variables-invalid-definition: "a" is a string, but a definition is a number, true, false or an object. DAF refuses the file. | Write {"value": "Speed"}.',
    ],
    [
      '{"a": {"valeu": 1}}',
      '1:8-15 daf-variables-unknown-field: "valeu" is not a field of a definition. DAF refuses the file. | Did you mean "value"?',
      '1:2-5 daf-variables-missing-value: "a" has no "value". DAF refuses the file. | Add a "value".',
    ],
    [
      '{"a": {"value": 1, "add": 1, "value": 2}}',
      '1:20-25 daf-variables-unknown-field: "add" is not a field of a definition. DAF refuses the file. | Move it into "post": {"add": …}.',
      '1:30-37 daf-variables-repeated-key: "a" has "value" twice. DAF refuses the file. | Rename or remove one of them.',
    ],
    [
      '{"a": {"value": 1, "type": 2.0, "target": 1}}',
      '1:28-31 daf-variables-invalid-type: A type is an integer, with no decimal point or exponent. DAF refuses the file. | Write 2.',
      '1:43-44 daf-variables-invalid-field: "target" is a number. DAF refuses the file. | Write true or false.',
    ],
    [
      '{"a": {"value": 1, "type": "float"}}',
      '1:28-35 daf-variables-invalid-type: A type is 0, 1 or 2, not a string. DAF refuses the file. | Write 0 for a Boolean, 1 for an Integer or 2 for a Float.',
    ],
    [
      '{"a": {"value": 1, "conditions": "Perk"}}',
      '1:34-40 daf-variables-invalid-field: "conditions" is a string, not a list. DAF refuses the file. | Put it in brackets: ["Perk"].',
    ],
    [
      '{"a": {"value": 1, "conditions": [true]}}',
      '1:35-39 daf-variables-invalid-field: A condition is the name of an earlier definition or of a perk, not a boolean. DAF refuses the file. | Put it in a helper above, and name the helper here.',
    ],
    [
      '{"a": {"value": "b"}, "b": 1}',
      '1:17-20 daf-variables-forward-reference: "b" is defined further down, on line 1, so it is looked up as an EditorID. DAF refuses the file. | Move "b" above this definition.',
    ],
    [
      value('"x", "type": 2'),
      '1:17-20 daf-variables-forward-reference: A definition cannot use itself, so DAF looks for a form with the EditorID "x". DAF refuses the file. | To read the graph variable, write ["x", 2].',
    ],
    [
      '{"a": 1, // fast\n}',
      '1:10-17 daf-json-syntax: JSON has no comments. DAF refuses the file. | Remove the comment.',
      '1:8-9 daf-json-syntax: A comma stands before the closing }. DAF refuses the file. | Remove it.',
    ],
    [
      value('null'),
      '1:17-21 daf-variables-invalid-field: A value cannot be null. DAF refuses the file. | Use a number, true or false, an earlier definition, a Global, [name, type] or [function, arguments…].',
    ],
    [
      value('[]'),
      "1:17-19 daf-variables-invalid-field: This list starts with neither a graph variable's name nor a function's number. DAF refuses the file. | Use a number, true or false, an earlier definition, a Global, [name, type] or [function, arguments…].",
    ],
    [
      value('1e39'),
      '1:17-21 daf-variables-number-too-large: 1e+39 is too large for a 32-bit float. DAF refuses the file. | Keep it between -3.4e38 and 3.4e38.',
    ],
    [
      value('1e400'),
      '1:17-22 daf-json-syntax: This number is too large to read. DAF refuses the file. | Use a smaller number.',
    ],
    [
      value('"\\ud800"'),
      '1:17-25 daf-json-syntax: This text has a \\u escape that is only half of a character. DAF refuses the file. | Type the character itself, or remove the escape.',
    ],
    [
      value('["GetScale"]'),
      '1:17-29 daf-variables-invalid-graph-read: A graph read is a variable\'s name and its type, and nothing else. DAF refuses the file. | A function is called by its number: write 24 in place of "GetScale".',
    ],
    [
      value('["", 2]'),
      '1:18-20 daf-variables-invalid-graph-read: This graph read has no name. DAF refuses the file. | Write it as ["VariableName", 2].',
    ],
    [
      value('[24.0]'),
      "1:18-22 daf-variables-invalid-function: A function's number is an integer, with no decimal point or exponent. DAF refuses the file. | Write 24.",
    ],
    [
      value('[800]'),
      "1:18-21 daf-variables-invalid-function: Function numbers from 736 to 999 are reserved. DAF refuses the file. | Look the number up in CommonLib's FunctionID list.",
    ],
    [
      value('[10000]'),
      "1:18-23 daf-variables-invalid-function: 10000 is not the number of a condition function. DAF refuses the file. | Look the number up in CommonLib's FunctionID list.",
    ],
    [
      value('[447, "fSpeed"]'),
      '1:18-21 daf-variables-invalid-function: DAF cannot pass the parameters of GetGraphVariableFloat (447). DAF refuses the file. | Read the graph variable directly: ["VariableName", 2].',
    ],
    [
      value('[500]'),
      "1:18-21 daf-variables-invalid-function: EPAlchemyGetMakingPoison (500) works only inside a perk entry point. DAF refuses the file. | Look the number up in CommonLib's FunctionID list.",
    ],
    [
      value('[1, "A", "B"]'),
      '1:17-30 daf-variables-invalid-arguments: GetDistance cannot be called with 2 arguments. DAF refuses the file. | Write [1] for an event with a Target, or [1, "ObjectRef"] for an event with no Target.',
    ],
    [
      value('[1000, "Door"]'),
      '1:17-31 daf-variables-invalid-arguments: WouldBeStealing cannot be called with 1 argument. DAF refuses the file. | Write [1000] for an event with a Target.',
    ],
    [
      value('[6, 88.5]'),
      '1:21-25 daf-variables-invalid-arguments: The Axis argument of GetPos must be a whole number. DAF refuses the file. | Write 88 for X, 89 for Y or 90 for Z.',
    ],
    [
      value('[59, 5, "stage"]'),
      '1:22-23 daf-variables-invalid-arguments: The Quest argument of GetStageDone must be a form identifier, in quotes. DAF refuses the file. | Write [59, "Quest", QuestStage].',
      '1:25-32 daf-variables-invalid-arguments: The QuestStage argument of GetStageDone must be a number, written directly. DAF refuses the file. | Write [59, "Quest", QuestStage].',
    ],
    [
      value('[639, -1]'),
      '1:23-25 daf-variables-invalid-arguments: The Float argument of GetWithinDistance must be from 0 to 4294967295. DAF refuses the file. | Write [639, Float] for an event with a Target, or [639, "ObjectRef", Float] for an event with no Target.',
    ],
    [
      value('[14, 2147483648]'),
      '1:22-32 daf-variables-invalid-arguments: The ActorValue argument of GetActorValue must be from -2147483648 to 2147483647. DAF refuses the file. | Write [14, ActorValue].',
    ],
    [
      value('[2000, true]'),
      '1:17-29 daf-variables-invalid-arguments: A function takes at most two arguments, each a form identifier or a number that fits a 32-bit float. DAF refuses the file. | Write forms as text and choices as whole numbers, in the order that the Creation Kit lists.',
    ],
    [
      value('""'),
      '1:17-19 daf-form-malformed: An empty text names no form. DAF refuses the file. | Write an EditorID, or a FormID with its plugin: 0x800~MyMod.esp.',
    ],
    [
      value('"0x14"'),
      '1:17-23 daf-form-malformed: "0x14" is too short for a full FormID, so it is looked up as an EditorID. DAF refuses the file. | Add its plugin, as in 0x14~Skyrim.esm.',
    ],
    [
      value('"My.esp|0x800"'),
      '1:17-31 daf-form-malformed: "My.esp|0x800" is not a hex FormID, then ~, then a plugin. DAF refuses the file. | Write "0x800~My.esp".',
    ],
    [
      value('"0x800~My"'),
      '1:17-27 daf-form-malformed: "My" is not a plugin\'s file name. DAF refuses the file. | End it with .esp, .esm or .esl, and nothing after that.',
    ],
    [
      value('"Speed "'),
      '1:17-25 daf-form-malformed: "Speed " starts or ends with a blank, so it names no form. DAF refuses the file. | Write "Speed".',
    ],
    [
      post('[]'),
      '1:40-42 daf-variables-invalid-field: "post" is a list, not an object. DAF refuses the file. | Write it as {"multiply": 2, "add": 1}.',
    ],
    [
      post('{"mul": 2}'),
      '1:41-46 daf-variables-unknown-operation: "mul" is not an operation. DAF refuses the file. | Did you mean "multiply"?',
    ],
    [
      post('{"add": 1, "add": 2}'),
      '1:51-56 daf-variables-repeated-key: "post" has "add" twice. DAF refuses the file. | To apply it again, split the calculation over two definitions.',
    ],
    [
      post('{"abs": false}'),
      '1:48-53 daf-variables-invalid-operand: "abs" takes true, and nothing else. DAF refuses the file. | Write "abs": true, or remove it.',
    ],
    [
      post('{"clamp": [1]}'),
      '1:50-53 daf-variables-invalid-operand: "clamp" takes a list of exactly two bounds. DAF refuses the file. | Write "clamp": [lowest, highest].',
    ],
    [
      post('{"add": true}'),
      '1:48-52 daf-variables-invalid-operand: An operand cannot be a boolean. DAF refuses the file. | Use a number, or the name of a definition above this one.',
    ],
    [
      post('{"add": "sped"}'),
      '1:48-54 daf-variables-invalid-operand: "sped" is neither a number nor an earlier definition. DAF refuses the file. | Did you mean "speed"?',
    ],
    [
      post('{"add": "later"}'),
      '1:48-55 daf-variables-forward-reference: "later" is not defined above this definition. DAF refuses the file. | Move the definition that is used above this one.',
    ],
    [
      post('{"add": "0x800~My.esp"}'),
      '1:48-62 daf-variables-invalid-operand: "0x800~My.esp" is neither a number nor an earlier definition. DAF refuses the file. | A Global cannot be an operand. Put it in a helper above, {"value": "0x800~My.esp"}, and name that here.',
    ],
  ])('%s', (file, ...expected) => {
    expect(found(file)).toEqual(expected);
    expect(load(file).refused).toBe(true);
  });
});

describe('a file that loads but cannot be meant', () => {
  it.each([
    [
      value('[2000, 1.5]'),
      '1:18-22 daf-variables-unknown-community-function: 2000 is no known community function. DAF refuses the file unless a mod registers it. | Check the number, and list the mod that registers it as a requirement.',
    ],
    [
      value('[6, 0]'),
      '1:21-22 daf-variables-doubtful-argument: 0 is not one of the choices for Axis. | Write 88 for X, 89 for Y or 90 for Z.',
    ],
    [
      value('"x"'),
      '1:17-20 daf-variables-doubtful-name: A definition cannot use itself, so DAF looks for a form with the EditorID "x". | If it is a form, write it as 0x800~MyMod.esp to be clear.',
    ],
    [
      value('"1.5"'),
      '1:17-22 daf-variables-doubtful-name: "1.5" is no earlier definition, so DAF looks for a form with that EditorID. | Remove the quotes: 1.5.',
    ],
    [
      value('"A12"'),
      '1:17-22 daf-form-doubtful: "A12" is too short for a full FormID, so it is looked up as an EditorID. | Add its plugin, as in 0xA12~Skyrim.esm.',
    ],
    [
      value('"2A000800"'),
      '1:17-27 daf-form-load-order-dependent: "2A000800" depends on the load order, so it breaks on another player\'s machine. | Write it with its plugin: 0x800~MyMod.esp.',
    ],
    [
      value('"0x2A000800~My.esp"'),
      '1:17-36 daf-form-load-order-prefix: "0x2A000800~My.esp" has a load-order prefix, so the game probably does not find the form. | Write "0x800~My.esp".',
    ],
    [
      value('[1, "Door"], "target": true'),
      '1:17-28 daf-variables-always-fails: "x" always fails, so an animation that needs it is skipped. GetDistance(Door) has one argument too many: DAF passes the Target first. | Correct the calculation.',
    ],
    [
      value('1, "else": 2'),
      '1:20-26 daf-variables-else-without-conditions: "x" has no conditions, so its "else" is never used. | Add "conditions", or remove "else". It is no fallback for a value that fails.',
    ],
    [
      value('"G", "post": {"clamp": [2, 1]}'),
      '1:31-46 daf-variables-always-fails: "x" always fails, so an animation that needs it is skipped. The bounds of "clamp" are reversed: 2 is above 1. | Correct the calculation.',
    ],
    [
      value('3e9, "type": 1'),
      '1:2-5 daf-variables-always-fails: "x" always fails, so an animation that needs it is skipped. 3000000000 does not fit an Integer, which goes from -2147483648 to 2147483647. | Correct the calculation.',
    ],
    [
      '{"speed": 1, "x": {"value": "Speed"}}',
      '1:29-36 daf-variables-doubtful-name: "Speed" is no earlier definition, so DAF looks for a form with that EditorID. | Did you mean "speed"?',
    ],
    [
      '{"quest": 1, "x": {"value": [58, "quest"]}}',
      '1:34-41 daf-variables-doubtful-name: An argument cannot be a definition, so DAF looks for a form with the EditorID "quest". | If it is a form, write it as 0x800~MyMod.esp to be clear.',
    ],
    [
      '{"a": {"value": 0, "post": {"log": true}}, "b": {"value": "a"}}',
      '1:29-40 daf-variables-always-fails: "a" always fails, so an animation that needs it is skipped. "log" of 0 gives no valid number. | Correct the calculation.',
    ],
    [
      '{"a": {"value": [1]}, "b": {"value": [1, "Door"], "post": {"add": "a"}}}',
      '1:38-49 daf-variables-always-fails: "b" always fails, so an animation that needs it is skipped. GetDistance(Door) has one argument too many: DAF passes the Target first. With no Target, "a" fails. | Correct the calculation.',
    ],
    [
      '{"v": {"value": ["V", 1], "type": 2}}',
      '1:2-5 daf-variables-mixed-graph-types: "v" is a Float here, but an Integer on line 1. One of the two fails, and the animation is skipped. | Use the type that the behaviour gives it, everywhere.',
    ],
    [
      '{"v": {"value": 1, "type": 2}, "V": {"value": 1, "type": 2}}',
      '1:32-35 daf-variables-written-twice: "V" overwrites "v" of line 1, since graph variable names ignore case. | Remove one, or make it a helper by removing its "type".',
    ],
  ])('%s', (file, ...expected) => {
    expect(found(file)).toEqual(expected);
    expect(load(file).refused).toBe(false);
  });
});

describe('a correct file', () => {
  it.each([
    '{}',
    value('[6, 88.0]'),
    value('[459]'),
    value('[639, "0x14~Skyrim.esm", 4294967295]'),
    value('"Face"'),
    value('"00000039", "conditions": [], "post": {}'),
    value('[1], "target": true'),
    '{"speed1": {"value": "Speed1"}, "speed2": {"value": "Speed2"}}',
    '{"bad": {"value": "G", "post": {"log": true}}, "v": {"value": ["v", 1], "type": 1}}',
  ])('%s', (file) => {
    expect(found(file)).toEqual([]);
  });
});

describe('files as they are saved', () => {
  const text = '{\r\n  "fGrö€e": {"value": 1, "type": 2}\r\n}';

  it.each([
    ['with a byte-order mark', Buffer.from(`\ufeff${text}`)],
    ['in Windows-1252', Buffer.from(text.replace('€', '\x80'), 'latin1')],
    ['padded with NULs', Buffer.from(`${text}\0\0`)],
  ])('%s', (_, bytes) => {
    expect(load(bytes)).toMatchObject({ diagnostics: [], definitions: [{ name: 'fGrö€e' }] });
  });

  it('in UTF-16, which is refused and still checked', () => {
    const { diagnostics } = load(Buffer.from('\ufeff{"a": null}', 'utf16le'));
    expect(diagnostics.map(({ code }) => code)).toEqual(['daf-json-encoding', 'daf-variables-invalid-definition']);
  });
});

describe('with plugins', () => {
  it('refuses a form that is missing or of another type', () => {
    expect(found(value('"0x900~My.esp", "conditions": ["Speed"]'), plugin).map((line) => line.split(' | ')[0])).toEqual(
      [
        '1:48-55 daf-form-wrong-type: "Speed" is a record of type GLOB, where PERK is needed. DAF refuses the file.',
        '1:17-31 daf-form-missing: My.esp has no form "0x900~My.esp". DAF refuses the file.',
      ],
    );
  });

  it('only doubts an argument of another type', () => {
    const file = load(value('[58, "Quick"]'), plugin);
    expect(file).toMatchObject({ refused: false, diagnostics: [{ code: 'daf-variables-doubtful-argument' }] });
  });

  it('accepts what no plugin at hand can settle, and a later name that a plugin defines', () => {
    expect(found('{"a": {"value": "0x900~Other.esp"}, "b": {"value": [560, "Quick"]}}', plugin)).toEqual([]);
    expect(found('{"a": {"value": "Speed"}, "Speed": 1}', plugin)).toEqual([]);
  });

  it('refuses a plugin that the load order lacks', () => {
    expect(found('{"a": {"value": "0x39~Skyrim.esm"}, "b": {"value": "0x800~Gone.esp"}}', {}, ['My.esp'])).toEqual([
      '1:52-68 daf-form-plugin-not-loaded: "Gone.esp" is not in the load order. DAF refuses the file. | Add the plugin to the load order, or remove the file that needs it.',
    ]);
  });
});

describe('rules of use', () => {
  const file = load('{"a": 1, "ms": {"value": "a"}, "spare": -1, "fSped": {"value": ["bOn", 1], "type": 2}}');
  const check = (durations: string[] | undefined, behavior: Behavior = {}) =>
    checkUse(file, { durations, names: behaviorNamesOf(new ConfigSet([]), behavior), suggestions: new Suggestions() });
  const messages = ({ durations }: { durations: string[] | undefined }) =>
    check(durations).map(({ column, message }) => `${column} ${message}`);

  it('find a helper that nothing uses, unless no preset names the file', () => {
    expect(messages({ durations: ['ms'] })).toEqual([
      '32 No typed definition or duration uses "spare", so it has no effect.',
    ]);
    expect(messages({ durations: undefined })).toEqual([]);
  });

  it('find a duration that is always negative', () => {
    expect(messages({ durations: ['ms', 'spare'] })).toEqual([
      '32 "spare" always fails as a duration, so its animation is skipped. A duration goes from 0 to 4294967295 milliseconds, and this one is -1.',
    ]);
  });

  it('hold graph variables to the declared behaviour', () => {
    const graphVariables = [
      { name: 'fSpeed', type: 2 },
      { name: 'BON', type: 0 },
    ] as const;
    expect(check(undefined, { graphVariables: [...graphVariables] }).map(show)).toEqual([
      '1:64-74 daf-variables-wrong-graph-type: "bOn" is a Boolean in the behaviour, not an Integer, so the animation is skipped. | Use type 0.',
      '1:45-52 daf-variables-unknown-graph-variable: The behaviour has no graph variable "fSped", so the animation is skipped. | Did you mean "fSpeed"?',
    ]);
  });
});

it('lists what a file names', () => {
  const uses = [...usesOf(load('{"V": {"value": ["R", 2], "conditions": ["0x800~My.esp"], "type": 2}}'))];
  expect(uses.map(({ kind, key, role }) => `${kind} ${key} ${role}`)).toEqual([
    'form 800~my.esp perk',
    'plugin my.esp perk',
    'graph-variable r read',
    'graph-variable v write',
  ]);
});
