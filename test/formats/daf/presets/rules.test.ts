import { describe, expect, it } from 'vitest';
import { DAF, type Contents } from '../../../support/files.ts';
import { buildPlugin } from '../../../support/plugin-builder.ts';
import { ARMS, GROUP, PRESET, presetWith, reportOf, VARIABLES } from './support.ts';

const check = (preset: unknown, others: Contents = {}) => reportOf({ [PRESET]: preset, ...others });
const keys = (text: string, others: Contents = {}) => check(presetWith(text), others);

describe('a correct preset', () => {
  it('gets nothing, with every key that has an effect', () => {
    const preset = {
      $schema: 'preset.json',
      events: [5, 10],
      animations: ['Take', '0x900~Idles.esp', 'Stow'],
      priority: -3,
      variables: ['F', ''],
      durations: ['ms', 200, ''],
      delay: 500,
      attach_node: 'AnimObjectR',
      forms: ['!Swords', '!0xF~Skyrim.esm'],
      form_types: ['!weap'],
      keywords: [],
      actors: [20],
      actor_keywords: ['ActorTypeNPC'],
      locations: ['!00018A56'],
      conditions: ['Tall'],
    };
    expect(check(preset, { [VARIABLES]: { ms: 1 }, [GROUP]: 'Blade', ...ARMS })).toEqual([]);
  });
});

describe('the shape of a preset', () => {
  it('is one object', () =>
    expect(check('[{"events": [5]}]')).toMatchInlineSnapshot(`
    [
      "p.json:1:1 error daf-preset-not-object: A preset must be an object, but this is a list. DAF refuses the file. -> Put one preset in each file, between { and }.",
    ]
  `));
  it('needs events and animations', () =>
    expect(check('{"animations": []}')).toMatchInlineSnapshot(`
    [
      "p.json:1:1 error daf-preset-missing-key: "events" is missing, so the preset never plays. -> Say when it plays, as in "events": [5].",
      "p.json:1:16 error daf-preset-missing-key: "animations" is empty, so the preset has nothing to play. -> Say what plays, as in "animations": ["Take"].",
    ]
  `));
  it('has known keys, each once', () =>
    expect(keys('"keyword": [], "perks": [], "__proto__": 1, "events": [99]')).toMatchInlineSnapshot(`
      [
        "p.json:2:1 warning daf-preset-unknown-key: DAF does not know the key "keyword", and ignores it. -> Did you mean "keywords"?",
        "p.json:2:16 warning daf-preset-unknown-key: DAF does not know the key "perks", and ignores it. -> Did you mean "conditions"?",
        "p.json:2:29 warning daf-preset-unknown-key: DAF does not know the key "__proto__", and ignores it. -> Remove it, or correct its spelling.",
        "p.json:2:45 warning daf-preset-repeated-key: "events" is already given on line 1. DAF uses that one, and ignores this. -> Merge the two, or remove one.",
      ]
    `));
  it('has values of the right type', () =>
    expect(
      keys(
        '"forms": "IronSword",\n"priority": 2.0,\n"delay": "true",\n"form_types": [41, "ARMO"],\n"durations": [1.5],\n"keywords": null',
      ),
    ).toMatchInlineSnapshot(`
      [
        "p.json:2:10 error daf-preset-wrong-type: "forms" must be a list of strings, but it is a string. DAF ignores the key, so the preset plays without this filter. -> Write ["IronSword"].",
        "p.json:3:13 error daf-preset-wrong-type: "priority" must be a whole number, but it is a number with a decimal point or an exponent. DAF ignores the key, so the priority is 0. -> Write 2.",
        "p.json:4:10 error daf-preset-wrong-type: "delay" must be true, false or a whole number, but it is a string. DAF ignores the key, so there is no delay. -> Write true.",
        "p.json:5:20 error daf-preset-wrong-type: "form_types" must be a list of only whole numbers or only strings, but it mixes the two. DAF ignores the key, so the preset plays without this filter. -> Write every entry as a string, such as "WEAP" for 41.",
        "p.json:6:15 error daf-preset-wrong-type: "durations" must be a list of whole numbers and names, but it holds a number with a decimal point or an exponent. DAF ignores the key, so every duration is 0. -> Write 2.",
        "p.json:7:13 error daf-preset-wrong-type: "keywords" must be a list of strings, but it is null. DAF ignores the key, so the preset plays without this filter. -> Give it the type that the key needs.",
      ]
    `));
  it('has a priority that fits 32 bits', () =>
    expect(keys('"priority": 2147483648')).toMatchInlineSnapshot(`
    [
      "p.json:2:13 error daf-preset-wrong-type: "priority" must be a whole number, but it is a number that is too large. DAF ignores the key, so the priority is 0. -> Give it the type that the key needs.",
    ]
  `));
  it('says that hide_nodes does nothing', () =>
    expect(keys('"hide_nodes": ["Weapon"]')).toMatchInlineSnapshot(`
    [
      "p.json:2:15 info daf-preset-hide-nodes: "hide_nodes" has no effect. -> It is safe to remove.",
    ]
  `));
  it('reads on past a syntax error', () =>
    expect(keys('"priorty": 1,')).toMatchInlineSnapshot(`
    [
      "p.json:2:1 warning daf-preset-unknown-key: DAF does not know the key "priorty", and ignores it. -> Did you mean "priority"?",
      "p.json:2:13 error daf-json-syntax: A comma stands before the closing }. DAF refuses the file. -> Remove it.",
    ]
  `));
});

describe('events', () => {
  it('are listed numbers from 1 to 28', () =>
    expect(
      ['5', '[0, 29]', '["ItemPickup"]', '"5"', '"Equip"', '""'].flatMap((events) =>
        check(presetWith('"priority": 1', events)),
      ),
    ).toMatchInlineSnapshot(`
      [
        "p.json:1:12 error daf-preset-wrong-type: "events" must be a list of event numbers, or one custom event's name, but it is a number. DAF ignores the key, so the preset never plays. -> Write [5].",
        "p.json:1:13 error daf-preset-invalid-event: There is no event 0. DAF refuses the file. -> Use a number from 1 to 28. A custom event goes by its name, as a string.",
        "p.json:1:16 error daf-preset-invalid-event: There is no event 29. DAF refuses the file. -> Use a number from 1 to 28. A custom event goes by its name, as a string.",
        "p.json:1:13 error daf-preset-wrong-type: "events" must be a list of event numbers, or one custom event's name, but it holds a string. DAF ignores the key, so the preset never plays. -> Write 5.",
        "p.json:1:12 error daf-preset-event-as-text: DAF takes "5" for a custom event's name, so the preset does not play on ItemPickup. -> Write [5].",
        "p.json:1:12 warning daf-preset-event-name: DAF takes "Equip" for a custom event's name, so the preset does not play on Equip. -> Write [6].",
        "p.json:1:12 error daf-preset-missing-key: "events" is empty, so the preset never plays. -> Say when it plays, as in "events": [5].",
      ]
    `));
});

describe('filters', () => {
  it('take signatures and numbers as form types', () =>
    expect([...keys('"form_types": ["Weapon", "41", "NONE", "!REFR"]'), ...keys('"form_types": [0, 137, 138]')])
      .toMatchInlineSnapshot(`
      [
        "p.json:2:16 error daf-preset-invalid-form-type: "Weapon" is not a form type. DAF refuses the file. -> Did you mean "WEAP"?",
        "p.json:2:26 error daf-preset-invalid-form-type: "41" is not a form type. DAF refuses the file. -> Did you mean "WEAP"?",
        "p.json:2:32 error daf-preset-invalid-form-type: "NONE" is not a form type. DAF refuses the file. -> Remove it: every form has a type.",
        "p.json:2:16 error daf-preset-invalid-form-type: 0 is not a form type. DAF refuses the file. -> Use a signature as xEdit shows it, such as "WEAP".",
        "p.json:2:24 error daf-preset-invalid-form-type: 138 is not a form type. DAF refuses the file. -> Use a signature as xEdit shows it, such as "WEAP".",
      ]
    `));
  it('take only FormIDs as numbered actors', () =>
    expect(keys('"actors": [-1, 704645120]')).toMatchInlineSnapshot(`
    [
      "p.json:2:12 error daf-preset-invalid-actor: -1 is not a FormID. DAF refuses the file. -> Write the actors as strings, such as "0x14~Skyrim.esm".",
      "p.json:2:16 warning daf-form-load-order-dependent: "2A000800" depends on the load order, so it breaks on another player's machine. -> Write it with its plugin: 0x800~MyMod.esp.",
    ]
  `));
  it('need identifiers that can resolve', () =>
    expect(keys('"actors": ["0x14", "!"]')).toMatchInlineSnapshot(`
    [
      "p.json:2:12 error daf-form-malformed: "0x14" is too short for a full FormID, so it is looked up as an EditorID. DAF refuses the preset. -> Add its plugin, as in 0x14~Skyrim.esm.",
      "p.json:2:20 error daf-form-malformed: An empty text names no form. DAF refuses the preset. -> Write an EditorID, or a FormID with its plugin: 0x800~MyMod.esp.",
    ]
  `));
  it('are checked against the plugins at hand', () =>
    expect(keys('"forms": ["BladeRef", "0x8FF~Arms.esp"],\n"actors": ["Smith"],\n"keywords": ["FromKid"]', ARMS))
      .toMatchInlineSnapshot(`
      [
        "p.json:2:23 error daf-form-missing: Arms.esp has no form "0x8FF~Arms.esp". DAF refuses the preset. -> Look the FormID up in xEdit or the Creation Kit.",
        "p.json:3:12 error daf-form-wrong-type: "Smith" is a record of type NPC_, where ACHR is needed. DAF refuses the preset. -> Name a form of the right type.",
      ]
    `));
  it('name groups that hold something of the right type', () =>
    expect(
      keys('"keywords": ["Swords", "!Void"]', {
        ...ARMS,
        [GROUP]: '0x802~Arms.esp',
        [`${DAF}/formGroups/Void.txt`]: '\n',
      }),
    ).toMatchInlineSnapshot(`
      [
        "p.json:2:14 error daf-preset-group-wrong-type: The form group "Swords" holds "0x802~Arms.esp", which is not a record of type KYWD. DAF refuses the preset. -> Keep each kind of form in a group of its own.",
        "p.json:2:24 error daf-preset-empty-group: The form group "Void" has no form that resolves. DAF refuses the preset. -> Add a form to the group, or take the group out of the filter.",
        "Void.txt:1:1 warning daf-group-empty: The group is empty, so DAF refuses every preset that names it. -> Add one identifier a line, or remove the file.",
      ]
    `));
  it('name groups exactly', () =>
    expect(keys('"forms": ["swords", "Swords.txt", "Swrods"]', { [GROUP]: 'Blade' })).toMatchInlineSnapshot(`
      [
        "p.json:2:11 warning daf-preset-group-misspelt: No form group is named exactly "swords", so DAF looks it up as an EditorID. If no form has it, DAF refuses the preset. -> Did you mean "Swords"?",
        "p.json:2:21 warning daf-preset-group-misspelt: No form group is named exactly "Swords.txt", so DAF looks it up as an EditorID. If no form has it, DAF refuses the preset. -> Did you mean "Swords"?",
        "p.json:2:35 warning daf-preset-group-misspelt: No form group is named exactly "Swrods", so DAF looks it up as an EditorID. If no form has it, DAF refuses the preset. -> Did you mean "Swords"?",
        "Swords.txt:1:1 info daf-group-unused: No preset here names the group "Swords". -> Name it in a preset's filter, or remove it.",
      ]
    `));
  it('may name a form that is spelt like a group in use', () =>
    expect(keys('"forms": ["Swords", "Sword"]', { [GROUP]: 'Blade' })).toEqual([]));
});

describe('a preset that can never match', () => {
  it('excludes what it includes, in any spelling', () =>
    expect(keys('"forms": ["00012EB7", "!Swords"]', { [GROUP]: '0x12eb7~skyrim.esm' })).toMatchInlineSnapshot(`
      [
        "p.json:2:10 warning daf-preset-never-matches: "forms" excludes everything that it includes, so the preset never plays. -> An exclusion beats an include: remove one of them.",
      ]
    `));
  it('covers a large group with others, to the last line', () => {
    const lines = (from: number, to: number) =>
      Array.from({ length: to - from }, (_, at) => `Item${from + at}`).join('\n');
    const groups = {
      [GROUP]: lines(0, 200),
      [`${DAF}/formGroups/Most.txt`]: lines(0, 190),
      [`${DAF}/formGroups/Few.txt`]: lines(190, 199),
    };
    const excluding = (last: string) => keys(`"forms": ["Swords", "!Few", "!Most", "!${last}"]`, groups);
    expect(excluding('Item199')).toEqual([expect.stringContaining('daf-preset-never-matches')]);
    expect(excluding('Item198')).toEqual([]);
  });
  it('rules out the type of its forms', () =>
    expect(keys('"forms": ["Blade"], "form_types": ["ARMO"]', ARMS)).toMatchInlineSnapshot(`
      [
        "p.json:2:35 warning daf-preset-never-matches: "form_types" rules out every form in "forms", so the preset never plays. -> All filters must pass: remove one of the two.",
      ]
    `));
  it('asks for what its event never has', () =>
    expect([
      ...check(presetWith('"form_types": ["WEAP"]', '[5, 10, 27]')),
      ...check(presetWith('"actors": ["!0x14~Skyrim.esm"]', '[23]')),
    ]).toMatchInlineSnapshot(`
      [
        "p.json:1:16 warning daf-preset-never-matches: The preset never plays on MenuOpenInventory (10): that event has no form, and "form_types" needs one. -> Change the filter, or remove the event.",
        "p.json:1:20 warning daf-preset-never-matches: The preset never plays on MagicEffectCast (27): its form is always a magic effect (MGEF), which "form_types" rules out. -> Change the filter, or remove the event.",
        "p.json:1:13 warning daf-preset-never-matches: The preset never plays on MenuOpenMap (23): its actor is always the player, whom "actors" rules out. -> Change the filter, or remove the event.",
      ]
    `));
  it('is not one whose EditorID may be the player', () =>
    expect(check(presetWith('"actors": ["PlayerRef"]', '[23]'))).toEqual([]));
});

describe('identifiers that look like FormIDs', () => {
  it('refuses the FormID 0', () =>
    expect(keys('"forms": ["00000000", "0x0~Arms.esp"]')).toMatchInlineSnapshot(`
    [
      "p.json:2:11 error daf-form-malformed: "00000000" has the FormID 0, which is no form. DAF refuses the preset. -> Write an EditorID, or a FormID with its plugin: 0x800~MyMod.esp.",
      "p.json:2:23 error daf-form-malformed: "0x0~Arms.esp" has the FormID 0, which is no form. DAF refuses the preset. -> Write an EditorID, or a FormID with its plugin: 0x800~MyMod.esp.",
    ]
  `));
  it('masks the prefix of a form in an .esp that is flagged as light', () => {
    const light = { 'Tiny.esp': buildPlugin([{ type: 'WEAP', id: 0x800 }], { light: true }) };
    expect(keys('"forms": ["0x2A800~Tiny.esp"]', light)).toEqual([
      'p.json:2:11 warning daf-form-load-order-prefix: "0x2A800~Tiny.esp" has a load-order prefix, so the game probably does not find the form. -> Write "0x800~Tiny.esp".',
    ]);
  });
  it("takes the game's numbered quests for EditorIDs", () => {
    const stages = (...quests: string[]) =>
      Object.fromEntries(quests.map((quest) => [`f${quest}`, { value: [58, quest], type: 1 }]));
    expect(keys('"variables": ["f"]', { [VARIABLES]: stages('DA01', 'DB02a', 'C00') })).toEqual([]);
    expect(keys('"variables": ["f"]', { [VARIABLES]: stages('D517A') })).toMatchInlineSnapshot(`
      [
        "f.json:5:7 warning daf-form-doubtful: "D517A" is too short for a full FormID, so it is looked up as an EditorID. -> Add its plugin, as in 0xD517A~Skyrim.esm.",
      ]
    `);
  });
});

describe('variable files and durations', () => {
  it('does not find a file whose extension is in capitals', () =>
    expect(keys('"variables": ["f"]', { [`${DAF}/varData/M/f.JSON`]: {} })).toMatchInlineSnapshot(`
      [
        "p.json:2:15 error daf-preset-variables-missing: DAF ignores "f.JSON", because its extension is not in lower case. DAF refuses the preset. -> Rename it to "f.json".",
        "f.JSON:1:1 error daf-file-extension: DAF ignores this file, because its extension is not .json in lower case. -> Rename it to "f.json".",
      ]
    `));
  it('points to "requires" where the folder has no preset', () =>
    expect(reportOf({ [VARIABLES]: {} })).toMatchInlineSnapshot(`
      [
        "f.json:1:1 warning daf-file-unused: No preset in "animData/M" names this file, so DAF never reads it. -> Name it in "variables" of a preset in the animData folder of the same name, or remove it. If it replaces another mod's file, publish it with that mod in "requires".",
      ]
    `));
  const file = { [VARIABLES]: { durationMs: 1 } };
  it('are no more than the animations', () =>
    expect(keys('"variables": ["", ""], "durations": [1, 2, 3]')).toMatchInlineSnapshot(`
      [
        "p.json:2:19 error daf-preset-list-too-long: "variables" has 2 entries for 1 animation. DAF refuses the file. -> The lists match by position: remove the extra entries, or add the missing animations.",
        "p.json:2:41 error daf-preset-list-too-long: "durations" has 3 entries for 1 animation. DAF refuses the file. -> The lists match by position: remove the extra entries, or add the missing animations.",
      ]
    `));
  it('have bare names', () =>
    expect(['f.json', 'M/f', '..'].flatMap((name) => keys(`"variables": ["${name}"]`, { [VARIABLES]: {} }).slice(0, 1)))
      .toMatchInlineSnapshot(`
      [
        "p.json:2:15 error daf-preset-variables-name: "f.json" is not a bare file name. DAF refuses the preset. -> Write "f".",
        "p.json:2:15 error daf-preset-variables-name: "M/f" is not a bare file name. DAF refuses the preset. -> Write "f".",
        "p.json:2:15 error daf-preset-variables-name: ".." is not a bare file name. DAF refuses the preset. -> Write only the file's name, without folder or extension.",
      ]
    `));
  it('exist in the folder of the same name', () =>
    expect([
      ...keys('"variables": ["tkae"]', { [`${DAF}/varData/M/take.json`]: {} }),
      ...keys('"variables": ["take"]', { [`${DAF}/varData/Other/take.json`]: {} }),
    ]).toMatchInlineSnapshot(`
      [
        "p.json:2:15 error daf-preset-variables-missing: There is no variable file "varData/M/tkae.json". DAF refuses the preset. -> Did you mean "take"?",
        "take.json:1:1 warning daf-file-unused: No preset in "animData/M" names this file, so DAF never reads it. -> Name it in "variables" of a preset in the animData folder of the same name, or remove it.",
        "p.json:2:15 error daf-preset-variables-missing: There is no variable file "varData/M/take.json". DAF refuses the preset. -> There is "varData/Other/take.json", but a preset sees only the folder that is named like its own.",
        "take.json:1:1 warning daf-file-unused: No preset in "animData/Other" names this file, so DAF never reads it. -> Name it in "variables" of a preset in the animData folder of the same name, or remove it. If it replaces another mod's file, publish it with that mod in "requires".",
      ]
    `));
  it('are valid', () =>
    expect(keys('"variables": ["f"]', { [VARIABLES]: '{\n"x": 1,}' })[0]).toMatchInlineSnapshot(
      `"p.json:2:15 error daf-preset-variables-invalid: The variable file "M/f" has an error on line 2. DAF refuses the preset. -> Fix the variable file's errors."`,
    ));
  it('define the named duration', () =>
    expect(['durationms', '3200'].map((name) => keys(`"variables": ["f"], "durations": ["${name}"]`, file)[0]))
      .toMatchInlineSnapshot(`
      [
        "p.json:2:35 error daf-preset-duration-missing: The variable file "M/f" does not define "durationms". DAF refuses the preset. -> Did you mean "durationMs"?",
        "p.json:2:35 error daf-preset-duration-missing: The variable file "M/f" does not define "3200". DAF refuses the preset. -> Write 3200, without quotes.",
      ]
    `));
  it('are 0 with no file', () =>
    expect(keys('"durations": ["ms"]')).toMatchInlineSnapshot(`
    [
      "p.json:2:15 warning daf-preset-duration-without-file: This animation has no variable file to define "ms", so its duration is 0. -> Name the variable file at the same position in "variables".",
    ]
  `));
  it('are not called unused while their preset cannot be read', () =>
    expect(check('{"variables": [', file).filter((line) => line.startsWith('f.json'))).toEqual([]));
});

describe('delay', () => {
  it('does not add up calculated durations', () =>
    expect(keys('"variables": ["f"], "durations": ["ms"], "delay": true', { [VARIABLES]: { ms: 1 } }))
      .toMatchInlineSnapshot(`
      [
        "p.json:2:51 warning daf-preset-delay-calculated: "delay": true adds up only the fixed durations. It leaves out "ms", and comes to 0 ms. -> Set "delay" to a number of milliseconds.",
      ]
    `));
  it('must have an effect', () =>
    expect([
      ...check(presetWith('"delay": 100', '[6, 7]')),
      ...keys('"delay": true'),
      ...keys('"delay": -1, "durations": [-5]'),
    ]).toMatchInlineSnapshot(`
      [
        "p.json:2:10 warning daf-preset-delay-no-effect: DAF cannot hold back Equip or Unequip, so "delay" has no effect. -> Remove "delay".",
        "p.json:2:10 warning daf-preset-delay-no-effect: "delay": true adds up the fixed durations, which come to 0 ms. -> Give "durations", or set "delay" to a number of milliseconds.",
        "p.json:2:10 warning daf-preset-negative-time: DAF reads a delay below 0 as no delay. -> Give milliseconds, from 0 up.",
        "p.json:2:28 warning daf-preset-negative-time: An animation cannot last less than 0 ms. -> Give milliseconds, from 0 up.",
      ]
    `));
});

describe('the Target', () => {
  const distance = { [VARIABLES]: { far: { value: [1] }, out: { value: 'far', type: 2 } } };
  const on = (events: string, more = '', file: Contents = distance) =>
    check(presetWith(`"variables": ["f"]${more}`, events), file);
  it('is absent on some events, and lost by a pickup', () =>
    expect(on('[5, 10, 27]')).toMatchInlineSnapshot(`
    [
      "p.json:2:15 warning daf-preset-no-target: "far" in this file needs the Target, and there is none on MenuOpenInventory or MagicEffectCast. DAF skips the animation when it calculates that. -> Give this event a preset of its own, with a variable file that does not use the Target.",
      "p.json:2:15 warning daf-preset-target-lost: "far" in this file needs the Target. Without a numeric "delay", a pickup may remove it first, and DAF then skips the animation. -> Set "delay" to a number of milliseconds.",
    ]
  `));
  it('is kept by a numeric delay', () => expect(on('[1, 5, 6]', ', "delay": 300')).toEqual([]));
  it('is needed by a duration only in the step that names it', () => {
    const files = {
      [VARIABLES]: { ms: { value: 5, target: true } },
      [`${DAF}/animData/M/q.json`]: presetWith('"variables": ["f"], "durations": ["ms"]', '[27]'),
    };
    expect(on('[27]', '', files).map((line) => line.split(': ')[0])).toEqual([
      'q.json:2:15 warning daf-preset-no-target',
    ]);
  });
  it('gets in the way of a written reference', () =>
    expect(on('[1]', '', { [VARIABLES]: { out: { value: [1, '0x14~Skyrim.esm'], type: 2 } } })).toMatchInlineSnapshot(`
      [
        "p.json:2:15 warning daf-preset-target-in-the-way: "out" in this file writes out the argument that the Target fills on Activate. DAF skips the animation when it calculates that. -> Leave that argument out, or use the file only on events that have no Target.",
      ]
    `));
});

describe('animations', () => {
  it('have names', () =>
    expect(check({ events: [5], animations: ['', 'Take '] })).toMatchInlineSnapshot(`
    [
      "p.json:6:5 warning daf-preset-empty-animation: This animation has no name, so nothing plays. -> Write the animation event's exact name.",
      "p.json:7:5 warning daf-preset-empty-animation: "Take " starts or ends with a blank, which counts as part of the name. -> Write "Take".",
    ]
  `));
  it('are IDLE records if they are forms', () =>
    expect(check({ events: [5], animations: ['0x802~Arms.esp'] }, ARMS)).toMatchInlineSnapshot(`
      [
        "p.json:6:5 error daf-preset-idle-unresolved: "0x802~Arms.esp" (Blade) is a record of type WEAP, where IDLE is needed. This animation plays nothing, though the preset loads. -> Name a form of the right type.",
      ]
    `));
  it('are checked against a declared behaviour, as graph variables are', () => {
    const files = {
      [PRESET]: { events: [5], animations: ['take', 'Stwo'], variables: ['f'] },
      [VARIABLES]: { fSpeed: { value: 1, type: 1 } },
    };
    const behavior = { animationEvents: ['Take', 'Stow'], graphVariables: [{ name: 'fSpeed', type: 2 as const }] };
    const [animation, variable, ...rest] = reportOf(files, { behavior });
    expect(animation).toMatchInlineSnapshot(
      `"p.json:7:5 error daf-preset-unknown-animation: The behaviour has no animation event "Stwo", so nothing plays. -> Did you mean "Stow"?"`,
    );
    expect([variable.split(': ')[0], rest]).toEqual(['f.json:2:3 error daf-variables-wrong-graph-type', []]);
  });
});

it('names a zero-width character between the keys of a preset', () =>
  expect(reportOf({ [PRESET]: '{\u200b"events": [5], "animations": ["Take"]}' })).toEqual([
    expect.stringContaining('1:2 error daf-json-syntax: The invisible character U+200B is no blank to JSON.'),
  ]));
