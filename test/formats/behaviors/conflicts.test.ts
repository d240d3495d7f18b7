import { describe, expect, it } from 'vitest';
import { findingsOf } from '../../analysis/packs.ts';
import { packOf, setOf, type Contents } from '../../support/files.ts';
import {
  animation,
  BOOL,
  CHARACTER,
  clip,
  graph,
  nemesisPatch,
  REAL,
  ROOT_GRAPH,
} from '../../support/havok-builder.ts';
import { base, resolve } from '../subgraphs/races.ts';
import { dafMod, injected, INJECTOR } from './support.ts';

const found = (mods: Record<string, Contents>) =>
  findingsOf(packOf(mods)).map(
    ({ kind, certainty, parties }) => `${kind} ${certainty} ${parties.map(({ mod }) => mod)}`,
  );

const output = { [ROOT_GRAPH]: graph({ events: ['Wave'], variables: { bWaving: BOOL, bIsPandoraGenerated: BOOL } }) };

describe('in a pack', () => {
  it('a name that nothing defines is missing, once the graphs are all there', () => {
    const user = dafMod('Bow', { fDepth: 2, bWaving: 0 });
    expect(found({ output, user })).toEqual(Array(2).fill('missing-behavior-name certain user'));
    expect([found({ user }), found({ output, user: dafMod('WAVE') })]).toEqual([[], []]);
  });

  it('each patch and list that was not generated is one finding', () => {
    const patch = {
      ...nemesisPatch({ events: ['Bow', 'Nod'] }),
      ...nemesisPatch({ events: ['Hop'] }, 'Nemesis_Engine/mod/wave/mt_behavior'),
    };
    const list = { [`${CHARACTER}/animations/M/FNIS_M_List.txt`]: 'b Dance a.hkx' };
    expect(found({ patch, list, output })).toEqual([
      'behavior-not-generated certain patch',
      'behavior-not-generated certain list',
    ]);
    expect(findingsOf(packOf({ patch, output }))[0].message).toMatch(/adds "Bow", "Nod" and "Hop".* Run Pandora again/);
    expect([found({ patch }), found({ output, patch: nemesisPatch({ events: ['wave'] }) })]).toEqual([[], []]);
  });

  it('a patch for graphs that are not at hand is not judged', () => {
    for (const folder of ['_1stperson/0_master', 'forwardlocomotion']) {
      expect(found({ output, patch: nemesisPatch({ events: ['Bow'] }, `Nemesis_Engine/mod/wave/${folder}`) })).toEqual(
        [],
      );
    }
  });

  it('a patch whose variables the injector adds too may not be needed', () => {
    const both = { ...nemesisPatch({ variables: { fDepth: REAL } }), [INJECTOR]: [injected('fDepth', 'kFloat', 1)] };
    expect(found({ both, output })).toEqual(['behavior-not-generated possible both']);
  });

  it('the files that define a variable count for its type', () => {
    const patch = nemesisPatch({ variables: { bWaving: REAL } });
    expect(found({ output, user: dafMod('Wave', { bWaving: 1 }) })).toEqual([
      'graph-type-mismatch certain user,output',
    ]);
    expect(found({ output, patch })).toEqual(['graph-type-mismatch certain output,patch']);
    expect(found({ patch, injector: { [INJECTOR]: [injected('bwaving', 'kBool', true)] } })).toEqual([
      'graph-type-mismatch certain patch,injector',
    ]);
  });

  it('a replaced animation or graph is no overwrite, but an injector file is', () => {
    const mod = (seconds: number) => ({
      [`${CHARACTER}/animations/a.hkx`]: animation(seconds),
      [ROOT_GRAPH]: graph({ events: [`E${seconds}`] }),
      [INJECTOR]: [injected(`I${seconds}`)],
    });
    expect(found({ a: mod(1), b: mod(2) })).toEqual(['file-overwrite certain b,a']);
  });
});

it("Fallout 4's search says which of a graph's clips no path supplies", () => {
  const plugin = {
    'Base.esm': base([{ behavior: 'Actors\\Character\\Behaviors\\Gun.hkx', paths: ['First', 'Second'] }]),
  };
  const files = {
    [`${CHARACTER}/behaviors/gun.hkx`]: graph(
      { plays: { Fire: clip('Animations\\Fire.hkt') }, references: ['Behaviors\\More.hkx', 'Behaviors\\Gone.hkx'] },
      'fallout4',
    ),
    [`${CHARACTER}/behaviors/more.hkx`]: graph({ plays: { Reload: clip('Animations\\Reload.hkx') } }, 'fallout4'),
    'Meshes/Second/FIRE.hkx': 'x',
  };
  expect(resolve(setOf(plugin)).graphSearch).toBeNull();
  expect(resolve(setOf({ ...plugin, ...files })).graphSearch).toMatchObject({
    animations: [
      { name: 'Fire.hkx', found: { path: 'Meshes/Second/FIRE.hkx' } },
      { name: 'Reload.hkx', found: null },
    ],
    unsupplied: ['Reload.hkx'],
    unseenArchives: ['Fallout4 - Animations.ba2'],
    lackingGraphs: ['Meshes/Actors/Character/Behaviors/Gone.hkx'],
  });
});
