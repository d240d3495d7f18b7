import { describe, expect, it } from 'vitest';
import { behaviorNamesOf } from '../../../src/core/behavior/source.ts';
import { listNames, searchNames } from '../../../src/formats/behaviors/answers.ts';
import { packOf, setOf } from '../../support/files.ts';
import {
  animationNodes,
  block,
  BOOL,
  character,
  CHARACTER,
  clip,
  graph,
  INT32,
  INT8,
  named,
  nemesisPatch,
  packfile,
  patchObject,
  project,
  REAL,
  ROOT_GRAPH,
  typed,
  valued,
  VECTOR4,
} from '../../support/havok-builder.ts';
import { codesOf, dafMod, definedIn, injected, INJECTOR, PRESET } from './support.ts';

const PATCH = 'Nemesis_Engine/mod/wave/0_master';
const INNER = `${CHARACTER}/Behaviors/Inner.hkx`;

describe('graphs', () => {
  const files = {
    [ROOT_GRAPH]: graph({ events: ['Root'], references: ['Behaviors\\..\\behaviors\\INNER.hkx'] }),
    [INNER]: graph({ variables: { iTiny: INT8, vAim: VECTOR4 }, references: ['Behaviors\\0_Master.hkx'] }),
    [`${CHARACTER}/behaviors/stray.hkx`]: graph({ events: ['Stray'] }),
    'meshes/actors/wolf/behaviors/wolf.hkx': graph({ events: ['Howl'] }),
    [`Pandora_Engine/Skyrim/Template/${ROOT_GRAPH}`]: graph({ events: ['Template'] }).subarray(0, 300),
    ...nemesisPatch({ events: ['Promised'] }),
    [INJECTOR]: [injected('Injected')],
  };

  it('give exactly what the root reaches and the injector adds, if all are at hand', () => {
    expect(definedIn(files)).toEqual({ complete: true, names: ['Injected', 'Root', 'iTiny:1', 'vAim:null'] });
    expect(listNames(setOf(files), {}).events).toHaveLength(2);
    expect(codesOf(files)).toEqual([]);
  });

  it("add to the game's names if one is lacking", () => {
    const partial = { ...files, [INNER]: 'not a graph' };
    expect(definedIn(partial)).toEqual({ complete: false, names: ['Injected', 'Promised', 'Root', 'Stray'] });
    expect(listNames(setOf(partial), {}).events).toContainEqual({ name: 'IdleTake', definedBy: [] });
    expect(codesOf(partial).sort()).toEqual(['behavior-incomplete', 'behavior-not-read']);
  });

  it('are found through the project and the character', () => {
    const own = { ...files, [`${CHARACTER}/defaultmale.hkx`]: project('Characters\\Mine.hkx') };
    expect(definedIn(own).complete).toBe(false);
    expect(definedIn({ ...own, [`${CHARACTER}/characters/mine.hkx`]: character('Behaviors\\Stray.hkx') })).toEqual({
      complete: true,
      names: ['Injected', 'Stray'],
    });
    expect(definedIn({ ...files, [`${CHARACTER}/defaultmale.hkx`]: project('Characters\\DefaultMale.hkx') })).toEqual(
      definedIn(files),
    );
  });

  it("give way to a request's own list", () => {
    expect(listNames(setOf(files), { behavior: { animationEvents: ['Mine'] } })).toEqual({
      complete: true,
      events: [{ name: 'Mine', definedBy: [] }],
      variables: [],
    });
  });

  it('say which animations they ask for, where that can be known', () => {
    const { asksFor } = behaviorNamesOf(
      setOf({ [ROOT_GRAPH]: graph({ plays: { Wave: clip('Animations\\Male\\..\\Wave.HKX') } }) }),
    );
    const asked = [
      'animations/wave.hkx',
      'animations/wav.hkx',
      '_1stperson/animations/wave.hkx',
      '../wolf/animations/a.hkx',
    ];
    expect(asked.map((path) => asksFor(new URL(path, `file:///${CHARACTER}/`).pathname.slice(1)))).toEqual([
      true,
      false,
      undefined,
      undefined,
    ]);
  });
});

describe('a Nemesis patch', () => {
  it('pairs names and types by position, across blocks', () => {
    const strings = {
      variableNames: [block([named('bFirst')]), named('Speed'), block([named('iLast'), named('speed')])],
    };
    const types = { variableInfos: [block([typed(BOOL)]), typed(REAL), block([typed(INT32), typed(REAL)])] };
    const files = {
      [`${PATCH}/#1.txt`]: patchObject('hkbBehaviorGraphStringData', strings),
      [`${PATCH}/#2.txt`]: patchObject('hkbBehaviorGraphData', types),
    };
    expect(definedIn(files).names).toEqual(['bFirst:0', 'iLast:1']);
  });

  it("gives a replacing name the old entry's type", () => {
    const strings = { variableNames: [named('Speed'), block([named('Pitch2')], [named('iState_NPCSneaking')])] };
    const files = { [`${PATCH}/#0085.txt`]: patchObject('hkbBehaviorGraphStringData', strings) };
    expect([definedIn(files).names, codesOf(files)]).toEqual([['Pitch2:1'], ['behavior-patch-removes-name']]);
  });

  it("may replace a list's opening line", () => {
    const opening = block(
      ['<hkparam name="eventNames" numelements="2">'],
      ['<hkparam name="eventNames" numelements="1">'],
    );
    const text = `<hkobject class="hkbBehaviorGraphStringData">\n${opening}\n${named('JumpUp')}\n${block([named('Wave')])}\n</hkparam></hkobject>`;
    expect(definedIn({ [`${PATCH}/#0106.txt`]: text }).names).toEqual(['Wave']);
  });

  it.each([
    ['defaultmale~0_master', ['Wave']],
    ['mt_behavior', ['Wave']],
    ['_1stperson/0_master', []],
    ['firstperson~0_master', []],
    ['horseproject~horsebehavior', []],
    ['draugrbehavior', []],
    ['defaultmale', []],
    ['animationdatasinglefile/DefaultMale~1', []],
  ])('in %s adds %j to the third person', (folder, names) => {
    expect(definedIn(nemesisPatch({ events: ['Wave'] }, `Nemesis_Engine/mod/wave/${folder}`)).names).toEqual(names);
  });

  it('keeps the first type of a name that two add, and lists both', () => {
    const [a, b] = ['a', 'b'].map((code, at) =>
      nemesisPatch({ variables: { Shared: [BOOL, REAL][at] } }, `Nemesis_Engine/mod/${code}/0_master`),
    );
    const shared = listNames(packOf({ second: b, first: a }), {}).variables.find(({ name }) => name === 'Shared');
    expect(shared).toMatchObject({ type: 0, definedBy: [{ mod: 'first' }, { mod: 'second' }] });
  });
});

it("reads Pandora's own form", () => {
  const patch = `<patch>
    <append><edit path="#0106/variableNames">${named('bOne')}</edit><edit path="#0106/variableNames">${named('fTwo')}</edit></append>
    <append path="#0108/variableInfos">${typed(BOOL)}${typed(REAL)}</append>
    <append path="#0107/wordVariableValues">${valued(0)}${valued(0)}</append>
    <insert><edit path="#0106/eventNames/Element3">${named('Inserted')}</edit></insert>
    <replace><edit path="#0106/variableNames/Element31">${named('iNew')}</edit><edit path="#0108/variableInfos/Element31">${typed(INT32)}</edit></replace>
    <remove><edit path="#0106/eventNames/Element2"/></remove>
  </patch>`;
  const files = { 'Pandora_Engine/mod/wave/patches/0_master.xml': patch };
  expect([definedIn(files).names, codesOf(files)]).toEqual([['Inserted', 'bOne:0', 'fTwo:2', 'iNew:1'], []]);
});

it('takes from the injector what reaches the character, by whole folders', () => {
  const paths = [
    'ACTORS',
    'actors\\Character',
    'actors\\char',
    'actors\\character\\_1stperson',
    'actors/character',
    'actors\\',
  ];
  const entries = [
    ...paths.map((path, at) => injected(`E${at}`, 'KEVENT', undefined, path)),
    injected('Speed', 'kBool', true),
  ];
  expect(definedIn({ [INJECTOR]: entries }).names).toEqual(['E0', 'E1', 'Speed:2']);
});

it('reads a FNIS list', () => {
  const list =
    "Version 1\n' b Comment c.hkx\nB\t-a,Tn,THit/0.5,AVbOn,AVIbOff Wave a.hkx Cup ' b No n.hkx\npa Hug b.hkx\nAnimVar fRate REAL 1.5\nT 0.5 Late\n";
  const creature = { 'meshes/actors/wolf/animations/M/FNIS_M_wolf_List.txt': 'b Howl a.hkx' };
  expect(definedIn({ [`${CHARACTER}/animations/M/FNIS_M_List.txt`]: list, ...creature }).names).toEqual([
    'Hit',
    'Hug',
    'pa_Hug',
    'Wave',
    'bOff:0',
    'bOn:0',
    'fRate:2',
  ]);
});

it('searches names, with who defines, promises and uses each', () => {
  const set = packOf({
    patch: nemesisPatch({ events: ['WaveLater'] }),
    output: { [ROOT_GRAPH]: graph({ events: ['BigWave'], plays: { Wave: clip('Animations\\Wave.hkx') } }) },
    user: {
      ...dafMod('wave'),
      [`${CHARACTER}/animations/a.hkx`]: packfile(animationNodes(1, [[0, 'BigWave.payload']])),
    },
  });
  expect(searchNames(set, { query: 'WAVE', limit: 10 })).toMatchObject({
    complete: true,
    items: [
      {
        name: 'Wave',
        exists: true,
        definedBy: [{ mod: 'output', role: 'graph' }],
        usedBy: [{ path: PRESET, line: 6 }],
        animations: [`${CHARACTER}/Animations/Wave.hkx`],
      },
      { name: 'WaveLater', exists: false, promisedBy: [{ mod: 'patch', line: 5 }], uses: 0 },
      { name: 'BigWave', usedBy: [{ role: 'annotation' }] },
    ],
  });
});
