// Where the fuzzing of each target starts.
import { EXAMPLE_SLUGS, exampleFiles } from '../support/examples.ts';
import { bytesOf } from '../support/files.ts';
import { flagIs, moduleConfig, option, step } from '../support/fomod.ts';
import {
  animationNodes,
  archive,
  clip,
  graph,
  graphNodes,
  havokXml,
  nemesisPatch,
  packfile,
  project,
  REAL,
  ROOT_GRAPH,
} from '../support/havok-builder.ts';
import { buildPlugin } from '../support/plugin-builder.ts';

const examples = (pattern: RegExp) =>
  Object.entries(exampleFiles(...EXAMPLE_SLUGS)).flatMap(([path, bytes]) => (pattern.test(path) ? [bytes] : []));

const GRAPH = {
  events: ['Stop'],
  variables: { fRate: REAL },
  plays: { Wave: clip('Wave.hkx', { 'clip.enforcedDuration': 2 }) },
};

const SEEDS: Record<string, unknown[]> = {
  json: ['{"a": [1, -2.5e+3, true, null, "\\u00e9\\n"], "__proto__": {}}', '[0, /* no */ 1,]', '"\\ud800"'],
  identifier: ['0x800~My Mod.esp', 'FE001801~Light.esl', '0x00012EB7', 'IronSword'],
  'file-path': ['SKSE/Plugins/a.json', 'Data\\.\\Meshes\\b.nif', 'a/../b', 'C:/a'],
  'jc-path': [
    '.a[5].b',
    '.a[-1]',
    '.ints[0x10][0]',
    '.forms[__formData|A.esp|0x800].b',
    '.loop.new',
    '.__formData',
    '.a@maxNum.b',
  ],
  'jc-document': [
    ...examples(/CampSupplies\/.*json$/),
    '{"__metaInfo": {"typeName": "JIntMap"}, "1": ["__reference|[2]"], "2": {"__formData": null}}',
  ],
  'jc-setter': [
    '{"a": {"n": [1.5]}, "b": "__reference|.a", "c": "__reference|.b.n"}\f.a',
    '{\r\n\t"a": {},\r\n\t"A": {"b.c": [], "me": "__reference|"}\r\n}\f.a.x[3]\f{"l": [], "m": "__reference|.l"}',
    '[{"__formData": null, "__formData|A.esp|0x8": [0]}, "__reference|[-2]"]\f[0][__formData|a.esp|010]',
    '{"i": {"__metaInfo": {"typeName": "JIntMap"}, "1": [], "01": [1e39]}, "r": "__reference|.i[1]"}\f.i[1]',
  ],
  'jc-save': [
    JSON.stringify({
      nextId: 4,
      objects: [
        ['JMap', 1, 0, '', null, ['a'], [{ object: 1 }]],
        ['JArray', 2, 1, 'tag', null, [], [7, 'text', { float: '1.5' }, { object: 1 }, null]],
        ['JFormMap', 3, 0, '', 500, [{ form: '__formData|A.esp|0x800' }], [{ object: 0 }]],
      ],
    }),
    JSON.stringify({
      nextId: 2,
      objects: [['JMap', 0, 0, '', null, [], []]],
      domains: [['Mine', [['JMap', 1, 0, '', null, ['a'], [1], 0]]]],
      origins: [['JMap.object', 'A.psc', 1, 1, 1, 2]],
      scripts: {
        instances: [
          {
            script: 'A',
            state: '',
            variables: [
              ['a.x', { shared: 0 }],
              ['a::y', { instance: 0 }],
            ],
          },
        ],
        shared: [
          { array: 'S', values: [{ shared: 1 }, null] },
          { struct: 's', members: [['n', 'Float', { float: '1' }]] },
        ],
      },
    }),
  ],
  papyrus: [
    'ScriptName A extends Quest\n{Doc}\nImport JValue\nInt m\nString Property P = "Data/" AutoReadOnly\nEvent OnInit()\n  m = readFromFile(P + "a.json") ;/ c /;\n  GoToState("B")\nEndEvent\nFloat Function F()\n  Return solveInt(m, ".a[0]") / 2.0 + \\\n -1 as Float\nEndFunction\nAuto State B\n  Event OnEndState()\n    Utility.Wait(11)\n  EndEvent\nEndState\n',
    'ScriptName A Const\nStruct S\n  Int n = 0x10\nEndStruct\nS[] all\nVar Function F()\n  all = New S[1]\n  all.Add(New S, 2)\n  all[1].n %= 3\n  If all[0] is S || !all.FindStruct("n", 1)\n    Return None\n  ElseIf Self\n    Return all as String\n  EndIf\nEndFunction\n',
    'Int[] a = New Int[2]\nActor p = Game.GetPlayer()\nJFormDB.setStr(p, ".s.k", value = "\\n" + a[1] * 2)\nReturn a.RFind(0) >= p.GetLevel()',
  ],
  preset: [...examples(/animData/), '{"events": [5], "animations": ["A"]}'],
  kid: [
    ...examples(/_KID\.ini$/),
    'ExclusiveGroup = G|A,B,-Steel\nKeyword = A|Weapon|Edged+-*dirk,-Outer|W(2/9.5),-E|50\nKeyword = B|Weapon|*a\n[S]\nK|x',
    'Keyword = 0x802~World.esp|Book|Flames,0x12EB7,World.esp,meshes/a.nif|S,6',
  ],
  spid: [
    ...examples(/_DISTR\.ini$/),
    'Keyword = A | Sentry , -B | Watch+Folk | 5/20,14(5) | M/-U | 1 | 50!\nForm = B|*gu\nLinkedKeyword = C|A,Stew',
    'Item = 00000816 - World.esp|||||1-3\nGlobalLinkedKeyword = D|Stew\nExclusiveGroup = G|D,Watch',
  ],
  'oar-config': [
    ...examples(/OpenAnimationReplacer.*json$/),
    {
      name: 'A',
      priority: 1,
      overrideAnimationsFolder: '../M/S',
      conditions: [
        { condition: 'TARGET', 'Target type': { value: 6 }, Conditions: [{ condition: 'PLAYER', Conditions: [7] }] },
        { condition: 'CurrentTarget', Base: true, Form: { pluginName: 'A.esl', formID: '0x1801' } },
        { condition: 'IsWornInSlot', Slot: { graphVariable: 'i', graphVariableType: 'Int' } },
        { condition: 'Random', 'Random value': { min: 0, max: 1 }, 'Numeric value': { value: 0.5 } },
        { condition: 'Ledge', requiredPlugin: 'Acme', requiredVersion: '1.2', essential: 1, Height: [2] },
      ],
    },
  ],
  'dar-conditions': [
    ...examples(/_conditions\.txt$/),
    'NOT IsEquippedLeftType(-1) OR\r\nValueLessThan(A.esp|800, 1.5e2) AND ; so\r\nRandom(0.5)\nIsFactionRankEqualTo(1, "A.esp"|0x9)',
  ],
  variables: examples(/varData/),
  plugin: [
    ...examples(/\.(esp|ba2)$/),
    buildPlugin([
      { type: 'GLOB', id: 0x800, editorId: 'Speed', value: 2 },
      { type: 'PERK', id: 0x801, editorId: 'Quick', conditions: [{ function: 74, args: [{ form: 0x800 }] }] },
      { type: 'WEAP', id: 0x802, editorId: 'Sword', keywords: ['0x1E711~Skyrim.esm'], compressed: true },
    ]),
  ],
  profile: [
    '# Written by Mod Organizer.\r\n+Épée\r\n-Off\r\n+Looks_separator\r\n*DLC: Dawnguard\r\n',
    '*B.esp\n*A.esp\nOff.esp\fSkyrim.esm\nA.esp\nB.esp',
    '[General]\ngamePath=@ByteArray(D:\\\\Games\\\\\\xc3\\x89)\nname="a, b"\n',
  ],
  havok: [
    graph(GRAPH, 'skyrim-le'),
    graph(GRAPH, 'fallout4'),
    havokXml(graphNodes(GRAPH)),
    packfile(animationNodes(1, [[0.5, 'Done']])),
    project('Characters\\A.hkx'),
  ],
  bsa: [104, 105].flatMap((version) =>
    [0x3, 0x107].map((flags) =>
      archive({ [ROOT_GRAPH]: graph({ events: ['Wave'] }), 'a.txt': Buffer.of(1) }, { version, flags }),
    ),
  ),
  'nemesis-patch': Object.values(nemesisPatch(GRAPH)),
  'pandora-patch': examples(/patches\/.*xml$/),
  injector: [
    [
      { projectPath: 'Actors', type: 'kFloat', name: 'fRate', value: 1 },
      { projectPath: 'actors/x', type: 'kEvent', name: 'Wave' },
    ],
  ],
  'fnis-list': ["' Waves\ns -a,TDone/1,AVbOn Wave ..\\a.hkx Cup\n+ Wave2 b.hkx\npa Hug c.hkx\nAnimVar fRate REAL 1"],
  fomod: [moduleConfig([step('One', 'SelectAny', [option('A', { flag: 'a' })], flagIs('a'))])],
};

export const seedsOf = (target: string) => SEEDS[target]!.map(bytesOf);
