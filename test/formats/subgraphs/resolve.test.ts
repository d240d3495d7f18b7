import { describe, expect, test } from 'vitest';
import type { ConfigSet } from '../../../src/core/config-set.ts';
import { exportSubgraphs, listSubgraphEntries } from '../../../src/formats/subgraphs/answers.ts';
import { subgraphDraftSchema } from '../../../src/formats/subgraphs/schemas.ts';
import { setOf } from '../../support/files.ts';
import { buildGameArchive, buildPlugin, DEFAULT_BEHAVIOR, field, u32 } from '../../support/plugin-builder.ts';
import { additive, base, FEMALE, HUMAN, HURT, races, resolve, RIFLE, SCOPE } from './races.ts';

const named = (...paths: string[]) => paths.map((path) => ({ paths: [path] }));
const listOf = (set: ConfigSet, race: string) =>
  listSubgraphEntries(set, { race, limit: 100 })
    .items.map(({ paths }) => paths[0])
    .join(' ');

describe('choosing', () => {
  const files = {
    'Base.esm': base([
      { paths: ['Any'] },
      { paths: ['Rifle'], target: [0x802] },
      { paths: ['Scoped'], target: [0x802, 0x803] },
      { paths: ['Hurt'], actor: [0x801, 0x801] },
      { paths: ['Walk'], role: 'mt', target: [0x802] },
      { paths: ['Arms'], perspective: 'first' },
      { paths: ['Linking'], role: 5 },
    ]),
  };
  const set = setOf(files);
  const reasons = (request: object) => resolve(set, request).candidates.map((c) => `${c.outcome}: ${c.reason}`);

  test('actor keywords count before target keywords, and each once', () => {
    expect(reasons({ actorKeywords: ['hurt', FEMALE], targetKeywords: [RIFLE, 'Scope'] }).slice(2)).toEqual([
      'outranked: It matches, but entry 4 of "Human" has more actor keywords: 1 against 0.',
      'chosen: It is the best match, with 1 actor keyword and 0 target keywords.',
    ]);
  });

  test('every candidate says why it lost', () => {
    expect(reasons({ targetKeywords: ['Rifle'] })).toEqual([
      'outranked: It matches, but entry 2 of "Human" has as many actor keywords and more target keywords: 1 against 0.',
      'chosen: It is the best match, with 0 actor keywords and 1 target keyword.',
      'unmatched: The target lacks "Scope".',
      'unmatched: The actor lacks "Hurt".',
    ]);
  });

  test('a role without a target ignores target keywords, and says so', () => {
    expect(resolve(set, { role: 'mt' })).toMatchObject({
      chosen: { paths: ['Walk'], targetKeywords: [RIFLE] },
      assumptions: ['The role mt has no target, so target keywords are left out.'],
    });
  });

  test('no match is none', () => {
    expect(resolve(set, { role: 'furniture' })).toMatchObject({ status: 'none', chosen: null, candidates: [] });
  });

  test('a tie is undetermined, whatever the load order', () => {
    const tied = setOf({ ...files, 'Lady.esp': additive({ actor: [FEMALE], paths: ['Lady'] }) });
    expect(resolve(tied, { actorKeywords: [FEMALE, HURT], animation: 'a.hkx' })).toMatchObject({
      status: 'undetermined',
      chosen: null,
      tied: [{ plugin: 'Base.esm' }, { plugin: 'Lady.esp', race: '0x800~Lady.esp' }],
      animationSearch: null,
    });
  });

  test('entries that are alike do not tie', () => {
    const copy = additive({ actor: [FEMALE], paths: ['HURT'], behavior: DEFAULT_BEHAVIOR.replaceAll('\\', '/') });
    const answer = resolve(setOf({ ...files, 'Copy.esp': copy }), { actorKeywords: [FEMALE, HURT] });
    expect(answer).toMatchObject({ status: 'ok', chosen: { plugin: 'Base.esm' }, tied: [] });
    expect(answer.candidates.at(-1)?.outcome).toBe('alike');
  });

  test('an unknown EditorID matches nothing, with a suggestion', () => {
    expect(resolve(set, { targetKeywords: ['Rifel'] })).toMatchObject({
      chosen: { paths: ['Any'] },
      assumptions: ['No plugin at hand has the keyword "Rifel", so it matches nothing. Did you mean "Rifle"?'],
    });
  });

  test('a weapon, a missing form and a load-order FormID are no keywords, and the answer says so', () => {
    const guns = buildPlugin([{ type: 'WEAP', id: 0x800, editorId: 'Musket', keywords: [RIFLE] }], {
      game: 'fallout4',
    });
    const targetKeywords = ['Musket', '0x999~Guns.esp', '01000802', '0x800~Absent.esp'];
    expect(resolve(setOf({ ...files, 'Guns.esp': guns }), { targetKeywords }).assumptions).toEqual([
      '"Musket" is a WEAP record, not a keyword, so it matches nothing. Give its keywords: "Rifle".',
      'No plugin at hand has the keyword "0x999~Guns.esp", so it matches nothing.',
      'No plugin at hand has the keyword "01000802", so it matches nothing. Give it as a FormID with its plugin, such as 0x800~MyMod.esp.',
    ]);
  });

  test('an unknown race is not found', () => {
    const message = 'No plugin at hand defines or points to the race "Humen". Did you mean "Human"?';
    expect(() => resolve(set, { race: 'Humen' })).toThrow(expect.objectContaining({ code: 'race-not-found', message }));
  });

  test("an entry's fields may come in any order, and a last one without SRAF is no entry", () => {
    const fields = [field('STKD', u32(0x802)), field('SAPT', 'Early'), field('SGNM', 'b'), field('SRAF', u32(1))];
    const odd = setOf({ 'Base.esm': base([], { fields: [...fields, field('SAPT', 'Unended')] }) });
    expect(resolve(odd).candidates).toMatchObject([{ behavior: 'b', paths: ['Early'], targetKeywords: [RIFLE] }]);
  });
});

describe("a race's list", () => {
  test('additions follow in load order and by FormID, each with its own additions, and reach templated races', () => {
    const set = setOf({
      'Base.esm': base(named('own'), {}, { type: 'RACE', id: 0x811, template: 0x810, entries: named('hidden') }),
      'A.esp': races(
        { id: 0x802, addsTo: HUMAN, entries: named('a2') },
        { id: 0x801, addsTo: HUMAN, entries: named('a1') },
        { id: 0x803, addsTo: '0x811~Base.esm', entries: named('reskin') },
      ),
      'B.esp': races({ addsTo: HUMAN, entries: named('b') }, { addsTo: '0x801~A.esp', entries: named('nested') }),
    });
    expect(listOf(set, 'Human')).toBe('own a1 nested a2 b');
    expect(listOf(set, '0x811~Base.esm')).toBe('own a1 nested a2 b reskin');
  });

  test('only the last record counts, and a deleted addition adds nothing', () => {
    const set = setOf({
      'Base.esm': base(named('own')),
      'A.esp': additive(...named('a')),
      'B.esp': races({ id: HUMAN, entries: named('new') }, { id: '0x800~A.esp', deleted: true, addsTo: HUMAN }),
    });
    expect(listSubgraphEntries(set, { race: HUMAN, limit: 9 }).items).toMatchObject([{ plugin: 'B.esp', race: HUMAN }]);
  });

  test('circles end', () => {
    const plugin = races(
      { addsTo: 0x801, entries: named('a') },
      { addsTo: 0x800, entries: named('b') },
      { template: 0x803, entries: named('c') },
      { template: 0x802 },
    );
    expect(['0x800~A.esp', '0x802~A.esp'].map((race) => listOf(setOf({ 'A.esp': plugin }), race))).toEqual(['a b', '']);
  });

  test('a long chain needs no stack', () => {
    const chain = Array.from({ length: 15_000 }, (_, at) => ({ addsTo: 0x801 + at }));
    const set = setOf({ 'A.esp': races({ addsTo: 0x801, entries: named('end') }, ...chain.slice(1)) });
    expect(listOf(set, `${(0x800 + 15_000).toString(16)}~A.esp`)).toBe('end');
  });

  test('an absent race can be added to and asked about, by a full FormID too', () => {
    const set = setOf({ 'A.esp': races({ addsTo: '0x166729~Fallout4.esm', entries: named('a') }) });
    expect(() => resolve(set, { race: 'HumanRaceSubGraphData' })).toThrow('needs its FormID: 0x166729~Fallout4.esm.');
    expect(resolve(set, { race: '00166729' })).toMatchObject({
      status: 'ok',
      absentRaces: ['0x166729~Fallout4.esm'],
      assumptions: [
        'The race 0x166729~Fallout4.esm is not at hand, so its own entries are left out. One of them might match better.',
      ],
    });
  });
});

describe('the animation search', () => {
  const plugin = base([{ paths: ['Actors\\First\\', 'actors/second'] }]);

  test('says that a name lacks its extension', () => {
    const { animationSearch } = resolve(setOf({ 'Base.esm': plugin }), { animation: 'WPNReload' });
    expect(animationSearch?.message).toContain('The name lacks its .hkx.');
  });

  const search = (files: object, loadOrder?: string[]) =>
    resolve(setOf({ 'Base.esm': plugin, ...files }, loadOrder), { animation: 'FIRE.hkx' });
  const archive = buildGameArchive(['Meshes\\Actors\\First\\Fire.hkx']);

  test('an earlier path wins, even from an archive', () => {
    expect(search({ 'Base - Main.ba2': archive, 'Meshes/Actors/Second/Fire.hkx': 'x' })).toMatchObject({
      animationFile: 'Meshes/Actors/First/Fire.hkx',
      animationSearch: {
        message:
          'Found in path 1 of 2, inside Base - Main.ba2. An archive that Loadstone cannot see might hold one that comes first.',
      },
    });
  });

  test('a loose file in the first path leaves no doubt', () => {
    expect(search({ 'Base - Main.ba2': archive, 'meshes/actors/first/fire.HKX': 'x' }).animationSearch).toEqual({
      tried: [
        {
          path: 'Meshes/Actors/First/FIRE.hkx',
          found: { path: 'meshes/actors/first/fire.HKX', mod: null, archive: null },
        },
      ],
      unseenArchives: [],
      message: 'Found in path 1 of 2, as a loose file.',
    });
  });

  test("a later plugin's archive wins, and an unloaded plugin's is not read", () => {
    const files = { 'A.esp': races(), 'B.esp': races(), 'A - Main.ba2': archive, 'B - Main.ba2': archive };
    const archiveUnder = (...order: string[]) =>
      search(files, ['Base.esm', ...order]).animationSearch?.tried[0]?.found?.archive;
    expect([archiveUnder('A.esp', 'B.esp'), archiveUnder('B.esp', 'A.esp'), archiveUnder()]).toEqual([
      'B - Main.ba2',
      'A - Main.ba2',
      undefined,
    ]);
  });

  test('names the archives that it cannot see', () => {
    expect(search({ 'Broken.ba2': 'x' }, ['Base.esm', 'Absent.esp'])).toMatchObject({
      animationFile: null,
      animationSearch: {
        unseenArchives: ['Fallout4 - Animations.ba2', 'Absent - Main.ba2', 'Broken.ba2'],
        message: 'No file at hand is in any of the paths. An archive that Loadstone cannot see might hold it.',
      },
    });
    expect(search({ 'Fallout4 - Animations.ba2': buildGameArchive([]) }).animationSearch?.unseenArchives).toEqual([]);
  });
});

describe('drafts', () => {
  const set = setOf({
    'Base.esm': base([{ paths: ['Any'] }, { role: 5 }]),
    'A.esp': additive({ paths: ['A'], target: [RIFLE] }),
    'B.esp': additive({ paths: ['B'], target: [SCOPE] }),
  });
  const request = { targetKeywords: ['Rifle', 'Scope'] };
  const exported = () =>
    subgraphDraftSchema.parse(JSON.parse(JSON.stringify(exportSubgraphs(set, { race: 'Human' }).draft)));

  test('an export given back unchanged gives the same list, and no findings', () => {
    const list = (draft?: ReturnType<typeof exported>) =>
      listSubgraphEntries(set, { race: HUMAN, limit: 9, draft }).items.map(({ plugin, ...entry }) => entry);
    expect(list(exported())).toEqual(list());
    expect(resolve(set, { draft: exported() }).diagnostics).toEqual([]);
  });

  test('an edit settles a tie, and changes nothing in the source', () => {
    const draft = exported();
    draft.races[2]!.entries[0]!.targetKeywords.push('Rifle');
    expect(resolve(set, { ...request, draft })).toMatchObject({ status: 'ok', chosen: { paths: ['B'], plugin: null } });
    expect(resolve(set, request).status).toBe('undetermined');
  });

  test("only a change to a master's race is warned about", () => {
    const codes = (position: number) => {
      const draft = exported();
      draft.races[position]!.entries[0]!.paths = ['Changed'];
      return resolve(set, { draft }).diagnostics.map(({ code }) => code);
    };
    expect([codes(0), codes(1)]).toEqual([['subgraph-edits-master-race'], []]);
  });

  test('a new race may use a keyword that does not exist yet, and is checked', () => {
    const entry = {
      role: 'weapon',
      perspective: 'third',
      behavior: 'Mine.hkx',
      paths: ['New'],
      actorKeywords: ['Bold'],
    };
    const draft = subgraphDraftSchema.parse({ races: [{ race: 'MyRace', addsTo: 'Human', entries: [entry] }] });
    expect(resolve(set, { actorKeywords: ['bold'], draft })).toMatchObject({
      chosen: { race: 'MyRace', paths: ['New'] },
      assumptions: [],
      diagnostics: [{ code: 'subgraph-unknown-behavior', path: 'draft' }],
    });
  });

  test('a misspelled link is an error, and a race given twice is refused', () => {
    const draft = { races: [{ race: 'MyRace', addsTo: 'Humen', entries: [] }] };
    expect(resolve(set, { draft }).diagnostics).toMatchObject([
      {
        message: 'The race "MyRace" adds to Humen, but no plugin at hand has that EditorID.',
        hint: 'Did you mean "Human"?',
      },
    ]);
    const twice = { races: ['Human', HUMAN].map((race) => ({ race, entries: [] })) };
    expect(() => resolve(set, { draft: twice })).toThrow(`draft.races[1] gives the race "${HUMAN}" a second time.`);
  });
});
