import { describe, expect, it } from 'vitest';
import { getConflict, listConflicts } from '../../src/analysis/list.ts';
import { DAF, packOf } from '../support/files.ts';
import { buildPlugin } from '../support/plugin-builder.ts';
import { brief, findingsOf, preset, presetPack, presetPath, variablesPath } from './packs.ts';

const messagesOf = (set, kind) => findingsOf(set, kind).map(({ message }) => message);
const using = (mod, variables, keys = {}) => ({
  [presetPath(mod)]: preset({ events: mod, variables: ['v'], ...keys }),
  [variablesPath(mod)]: variables,
});

describe('preset-dead', () => {
  it('names a joint cover, and no preset that plays no part in it', () => {
    const set = presetPack({
      weak: { priority: 9 },
      idle: { priority: -1, forms: ['Axe'] },
      heavy: { keywords: ['Heavy'] },
      light: { keywords: ['!Heavy'] },
    });
    expect(findingsOf(set, 'preset-dead')).toMatchObject([
      {
        message:
          '"weak/p.json" (weak) can never play. It has priority 9, and wherever it matches, so does ' +
          '"heavy/p.json" (heavy) with priority 0 or "light/p.json" (light) with priority 0.',
        shadowedBy: [{ mod: 'heavy' }, { mod: 'light' }],
      },
    ]);
  });

  it('names each preset that covers it alone', () => {
    const set = presetPack({ weak: { priority: 9, forms: ['Axe'] }, a: { forms: ['Axe', 'Bow'] }, b: { priority: 1 } });
    expect(findingsOf(set, 'preset-dead')[0].shadowedBy.map(({ mod }) => mod)).toEqual(['a', 'b']);
  });

  it.each([
    [{ forms: ['Axe', '!axe'] }, 'its forms filter excludes all that it includes'],
    [
      { events: [10], keywords: ['K'] },
      'its keywords filter needs a form, and there is none on MenuOpenInventory (event 10)',
    ],
    [{ form_types: ['REFR'] }, 'no form on ItemPickup (event 5) has a type that its form_types filter allows'],
    [{ forms: ['AxeRef'] }, 'its forms filter names only references, and DAF tests base records'],
    [
      { events: [23], actors: ['LydiaRef'] },
      'its actors filter leaves out the player, who is always the actor on MenuOpenMap (event 23)',
    ],
  ])('says why %j never matches', (keys, reason) => {
    const plugin = buildPlugin([{ type: 'REFR', id: 0x801, editorId: 'AxeRef', base: '0x12EB7~Skyrim.esm' }]);
    expect(findingsOf(presetPack({ a: keys }, { game: { 'Game.esp': plugin } }))).toMatchObject([
      { certainty: 'certain', message: `"a/p.json" (a) can never play: ${reason}.`, shadowedBy: [] },
    ]);
  });

  it('is only possible if it rests on an EditorID and a FormID being two forms', () => {
    const set = presetPack({ weak: { priority: 1, forms: ['IronSword'] }, strong: { forms: ['!00012EB7'] } });
    expect(findingsOf(set, 'preset-dead')).toMatchObject([
      { certainty: 'possible', assumptions: ['"IronSword" is not the same form as "00012EB7".'] },
    ]);
  });

  it('sees through large groups', () => {
    const group = (from, to) => Array.from({ length: to - from }, (_, n) => `Item${from + n}`).join('\r\n');
    const groups = { All: group(0, 6000), Low: group(0, 3000), High: group(3000, 6000), Most: group(3000, 5999) };
    const lists = Object.fromEntries(
      Object.entries(groups).map(([name, text]) => [`${DAF}/formGroups/${name}.txt`, text]),
    );
    const deadBehind = (name) =>
      findingsOf(
        presetPack({ weak: { priority: 1, forms: ['All'] }, a: { forms: ['Low'] }, b: { forms: [name] } }, { lists }),
      ).map(brief);
    expect(deadBehind('High')).toEqual(['preset-dead: weak']);
    expect(deadBehind('Most')).toEqual([]);
  });

  it('is undecided, with its tie, where the solver reaches its budget', () => {
    // Eleven pigeons in ten holes: each must have a keyword of its row, and no two may have those of one column.
    const [rows, columns] = [[...Array(11).keys()], [...Array(10).keys()]];
    const strong = rows.flatMap((row) => [
      { keywords: columns.map((column) => `!K${row}_${column}`) },
      ...columns.flatMap((column) => [
        { keywords: [`K${row}_${column}`], actor_keywords: [`!K${row}_${column}`] },
        ...rows
          .slice(0, row)
          .map((other) => ({ keywords: [`K${row}_${column}`], actor_keywords: [`K${other}_${column}`] })),
      ]),
    ]);
    const riddle = Object.fromEntries(strong.map((keys, index) => [presetPath('riddle', `p${index}`), preset(keys)]));
    const set = presetPack({ a: { priority: 1 }, b: { priority: 1 } }, { riddle });
    const items = findingsOf(set, undefined, { mod: 'a' });
    expect(items.map((item) => `${item.certainty} ${brief(item)}`)).toEqual([
      'undecided preset-dead: a',
      'undecided preset-tie: a b',
    ]);
    expect(items[1].witness).toBeUndefined();
  });
});

describe('broken-preset', () => {
  it('names the cause, the mod that brought it about, and the place', () => {
    const set = packOf({
      base: using('base', { ms: 1 }, { durations: ['ms'] }),
      patch: { [variablesPath('base')]: { x: 1 } },
    });
    const [{ id }] = findingsOf(set, 'broken-preset');
    const { message, fix, places } = getConflict(set, { id });
    expect(message).toMatch(
      /^"base\/p.json" \(base\) does not load\. .*"ms".* \(patch\), which replaces the one from base\.$/,
    );
    expect(fix.advice).toBe('Move base after patch, or get versions of the two that are made for each other.');
    expect(places).toMatchObject([
      { mod: 'base', path: presetPath('base'), line: 10, column: 5 },
      { mod: 'patch', path: variablesPath('base'), line: 1 },
    ]);
  });

  it('covers a preset that DAF never opens, but not a read-me beside it', () => {
    const set = packOf({
      a: { [presetPath('Take 1.2')]: preset(), [presetPath('Take').replace('p.json', 'readme.txt')]: 'Hello' },
    });
    expect(findingsOf(set).map(({ kind, message, fix }) => [kind, message, fix.advice])).toMatchInlineSnapshot(`
      [
        [
          "broken-preset",
          ""Take 1.2/p.json" (a) does not load. DAF skips the folder "Take 1.2", because its name has "." in it.",
          "Move it to "SKSE/Plugins/DAF/animData/Take 12/p.json". The folder needs the same name in animData and varData.",
        ],
      ]
    `);
  });

  it('keeps a preset that does not load out of the contest', () => {
    expect(findingsOf(presetPack({ a: {}, b: { variables: ['gone'] } })).map(brief)).toEqual(['broken-preset: b']);
  });
});

describe('file-overwrite', () => {
  it('sets the file that wins against each earlier one that differs, and lists the paths that change', () => {
    const config = (volume) => ({ 'Shared/Config.json': { volume, keys: { use: 18 } } });
    const set = packOf({
      a: config(1),
      b: config(3),
      c: config(2),
      d: { 'shared/config.JSON': { volume: 3, keys: { use: 18 } } },
    });
    const items = findingsOf(set);
    expect(items.map(brief)).toEqual(['file-overwrite: d c', 'file-overwrite: d a']);
    expect(items[0]).toMatchObject({
      message: 'd replaces "shared/config.JSON" of c with a different file. Values change at ".volume".',
      changedPaths: ['.volume'],
    });
    expect(items[0].id).not.toBe(items[1].id);
  });

  it('covers plugins and settings, and leaves assets and packaging alone', () => {
    const paths = ['SKSE/Plugins/X.ini', 'Meshes/a.nif', 'readme.txt', 'meta.ini', 'fomod/info.xml', 'Source/a.psc'];
    const mod = (id) => ({
      ...Object.fromEntries(paths.map((path) => [path, `${id}`])),
      'A.esp': buildPlugin([{ type: 'MISC', id }]),
    });
    const items = findingsOf(packOf({ a: mod(0x800), b: mod(0x801) }));
    expect(items.map(({ parties }) => parties[0].path)).toEqual(['SKSE/Plugins/X.ini', 'A.esp']);
  });
});

describe('graph variables', () => {
  const writer = using('writer', { fSpeed: { value: 1, type: 2 } });

  it('leak from a writer to a reader of another mod, in any letter case', () => {
    const set = packOf({ reader: using('reader', { out: { value: ['FSPEED', 2], type: 2 } }), writer });
    const [{ id }] = findingsOf(set);
    expect(getConflict(set, { id })).toMatchObject({
      certainty: 'certain',
      message:
        '"writer/v.json" (writer) writes the graph variable "fSpeed", which "reader/v.json" (reader) reads. ' +
        "A value stays after its animation ends, so one mod's animation changes the other's.",
      places: [{ label: 'writes fSpeed as a Float' }, { label: 'reads FSPEED as a Float' }],
    });
  });

  it('do not leak to a read that never happens', () => {
    const unusedHelper = using('reader', { helper: { value: ['fSpeed', 2] } });
    const unnamedFile = { [variablesPath('other')]: { out: { value: ['fSpeed', 1], type: 2 } } };
    expect(findingsOf(packOf({ writer, unusedHelper, unnamedFile }))).toEqual([]);
  });

  it("only possibly meet across the actor's graph and the Target's", () => {
    const set = packOf({ writer, reader: using('reader', { out: { value: ['fSpeed', 1], type: 2, target: true } }) });
    expect(findingsOf(set).map(({ kind, assumptions }) => [kind, assumptions])).toEqual([
      ['graph-type-mismatch', ['The Target has the same behaviour graph as the actor.']],
      ['graph-leak', ["One event's Target is the other's actor."]],
    ]);
  });

  it('have one type', () => {
    expect(messagesOf(packOf({ writer, other: using('other', { fspeed: { value: 1, type: 1 } }) }))).toEqual([
      'The graph variable "fSpeed" is a Float in "writer/v.json" (writer), but an Integer in "other/v.json" (other). ' +
        'It has only one type, so wherever the other is used the animation is skipped.',
    ]);
  });
});

describe('missing-plugin', () => {
  const mod = {
    'Mine.esp': buildPlugin([{ type: 'WEAP', id: 0x800, keywords: ['0x800~Master.esm', '0x1E711~Skyrim.esm'] }]),
    'Mine/Config.json': {
      a: '__formData|Gone.esp|0x1',
      b: '__formData|gone.esp|0x2',
      c: '__formData|Dawnguard.esm|0x3',
    },
    [`${DAF}/formGroups/Optional.txt`]: 'IronSword\n800~Gone.esp',
    [`${DAF}/formGroups/Needed.txt`]: '800~Gone.esp',
  };

  it('is reported once for each file and plugin, with what the game does', () => {
    expect(messagesOf(packOf({ mod }, ['mine.ESP']), 'missing-plugin').sort()).toEqual([
      '"Mine.esp" (mod) needs "Master.esm", which is not in the load order. The game cannot start with a master missing.',
      '"Mine/Config.json" (mod) needs "Gone.esp", which is not in the load order. JContainers reads that plugin\'s forms as None.',
      '"formGroups/Needed.txt" (mod) needs "Gone.esp", which is not in the load order. The group is left empty, so DAF drops every preset that names it.',
    ]);
  });

  it('is one entry of a grouped list, with the presets that it breaks and the forms that may be optional', () => {
    const preset = { events: [5], animations: ['Take'], forms: ['0x800~Gone.esp'] };
    const set = packOf({ mod: { ...mod, [`${DAF}/animData/A/p.json`]: preset } }, ['Mine.esp']);
    const group = 'missing-plugin gone.esp';
    expect(
      listConflicts(set, { group })
        .items.map(({ kind, certainty }) => `${certainty} ${kind}`)
        .sort(),
    ).toEqual(['certain broken-preset', 'certain missing-plugin', 'certain missing-plugin', 'possible missing-plugin']);
    const first = listConflicts(set, { grouped: true, limit: 1 });
    const second = listConflicts(set, { grouped: true, limit: 1, cursor: first.nextCursor });
    expect([first, second]).toMatchObject([
      {
        total: 2,
        items: [
          {
            kind: 'missing-plugin',
            certainty: 'certain',
            group: { key: group, members: { size: 4, partyCount: 3, mixed: true } },
          },
        ],
      },
      { nextCursor: null, items: [{ group: { key: 'missing-plugin master.esm' } }] },
    ]);
    expect(listConflicts(set, { grouped: true, certainty: 'possible' }).items).toMatchObject([
      { group: { key: group } },
    ]);
    expect(listConflicts(set, { grouped: true, kind: 'broken-preset' }).items).toHaveLength(1);
  });

  it('needs a load order', () => {
    expect(findingsOf(packOf({ mod }))).toEqual([]);
  });
});

it('lists the Fallout 4 kinds beside the others, certain before possible', () => {
  const weaponMod = (name, keyword) => {
    const entries = [{ paths: [name], target: [`${keyword}~Fallout4.esm`] }];
    const race = { type: 'RACE', id: 0x800, addsTo: '0x166729~Fallout4.esm', entries };
    return { [`${name}.esp`]: buildPlugin([race], { game: 'fallout4' }) };
  };
  const set = packOf({ a: weaponMod('A', '0x100'), b: weaponMod('B', '0x200'), c: weaponMod('C', '0x100') });
  const items = findingsOf(set);
  expect(items.map(({ kind, certainty }) => `${certainty} ${kind}`)).toEqual([
    'certain subgraph-tie',
    'possible subgraph-tie',
    'possible subgraph-tie',
  ]);
  expect(getConflict(set, { id: items[2].id })).toMatchObject(items[2]);
});

describe('broken-plugin', () => {
  const whole = buildPlugin([{ type: 'KYWD', id: 0x801, editorId: 'Heavy' }]);
  const mods = { good: { 'Arms.esp': whole }, cut: { 'Arms.esp': whole.subarray(0, -5) } };

  it('names the damage, and the copy that the damaged one replaces', () => {
    expect(findingsOf(packOf(mods, ['arms.esp']), 'broken-plugin')).toMatchObject([
      {
        severity: 'error',
        certainty: 'certain',
        parties: [{ mod: 'cut', path: 'Arms.esp' }],
        message: expect.stringMatching(
          /^"Arms.esp" \(cut\) cannot be read. The plugin is damaged at byte \d+.* This copy replaces the one from good.$/,
        ),
        fix: { advice: 'Download the plugin again, or restore it from a backup.' },
      },
    ]);
  });

  it('leaves out a copy that the game does not load', () => {
    expect(findingsOf(packOf(mods, []), 'broken-plugin')).toEqual([]);
    expect(findingsOf(packOf({ cut: mods.cut, good: mods.good }), 'broken-plugin')).toEqual([]);
  });
});
