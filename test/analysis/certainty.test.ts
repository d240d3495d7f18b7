import { describe, expect, it } from 'vitest';
import { simulate } from '../../src/formats/daf/answers/simulate.ts';
import { packOf } from '../support/files.ts';
import { buildPlugin } from '../support/plugin-builder.ts';
import { findingsOf, preset, presetPack, presetPath, variablesPath } from './packs.ts';

const GAME = {
  'Game.esp': buildPlugin([
    { type: 'KYWD', id: 0x830, editorId: 'Sharp' },
    { type: 'KYWD', id: 0x831, editorId: 'Heavy' },
    { type: 'KYWD', id: 0x832, editorId: 'Soft' },
    { type: 'WEAP', id: 0x800, editorId: 'Axe', keywords: [0x830, 0x831] },
    { type: 'ARMO', id: 0x801, editorId: 'Scarf', keywords: [0x832] },
    { type: 'NPC_', id: 0x810, keywords: [0x830, 0x831] },
    { type: 'ACHR', id: 0x811, editorId: 'GiantRef', base: 0x810 },
    { type: 'PERK', id: 0x850, editorId: 'Always', conditions: [] },
  ]),
};

function tieOf(presets, game?) {
  const ties = findingsOf(presetPack(presets, game && { game }), 'preset-tie');
  expect(ties).toHaveLength(1);
  return ties[0];
}

describe('without plugins', () => {
  it.each([
    ['two catch-alls', {}, {}],
    ['one form', { forms: ['Axe', 'Bow'] }, { forms: ['Axe'] }],
    ['one keyword', { keywords: ['Sharp', 'Heavy'] }, { keywords: ['Heavy'] }],
    ['what one preset asks for, and a catch-all', { keywords: ['Sharp'], form_types: ['WEAP'] }, {}],
    ['facts of different things', { forms: ['Axe'] }, { locations: ['Town'], actor_keywords: ['Tall'] }],
    [
      'the type that the event has anyway',
      { events: [27], keywords: ['Fire'] },
      { events: [27], form_types: ['MGEF'] },
    ],
  ])('a tie on %s is certain', (_, a, b) => {
    expect(tieOf({ a, b })).toMatchObject({ certainty: 'certain', assumptions: [] });
  });

  it.each([
    [{ keywords: ['Sharp'] }, { keywords: ['Heavy'] }, 'Some item has the keywords "Sharp" and "Heavy".'],
    [{ keywords: ['Sharp'] }, { form_types: ['WEAP'] }, 'Some item of type WEAP has the keyword "Sharp".'],
    [{ forms: ['Axe'] }, { keywords: ['Sharp'] }, '"Axe" has the keyword "Sharp".'],
    [{ forms: ['Axe'] }, { keywords: ['!Sharp'] }, '"Axe" lacks the keyword "Sharp".'],
    [{ forms: ['Axe'] }, { form_types: ['WEAP'] }, '"Axe" is of type WEAP.'],
    [{ forms: ['Axe'] }, { forms: ['!800~Game.esp'] }, '"Axe" is not the same form as "800~Game.esp".'],
    [{ actors: [20] }, { actor_keywords: ['Tall'] }, 'The player has the keyword "Tall".'],
    [{ conditions: ['P'] }, { conditions: ['Q'] }, 'The conditions of "P" and "Q" pass at the same time.'],
    [{ form_types: ['QUST'] }, {}, 'ItemPickup can fire on a form of type QUST.'],
  ])('a tie of %j and %j is possible', (a, b, assumption) => {
    expect(tieOf({ a, b })).toMatchObject({ certainty: 'possible', assumptions: [assumption] });
  });

  it('assumes that a named form escapes the stronger presets', () => {
    const axe = { forms: ['Axe'], priority: 5 };
    const { assumptions } = tieOf({
      a: axe,
      b: axe,
      c: { keywords: ['Soft'] },
      d: { priority: 1, form_types: ['ARMO'] },
    });
    expect(assumptions).toEqual(['"Axe" is not of type ARMO.', '"Axe" lacks the keyword "Soft".']);
  });

  it('prefers the witness that needs no assumption', () => {
    const tie = tieOf({ a: { events: [5, 10], keywords: ['!Soft'] }, b: { events: [5, 10], forms: ['!Axe'] } });
    expect(tie.certainty).toBe('certain');
    expect(tieOf({ a: { keywords: ['A', 'Both'] }, b: { keywords: ['B', 'Both'] } }).witness).toMatchObject({
      snapshot: { form: { keywords: ['Both'] } },
    });
  });
});

describe('with plugins', () => {
  it('names a real item that has both keywords, which makes it certain', () => {
    expect(tieOf({ a: { keywords: ['Sharp'] }, b: { keywords: ['0x831~Game.esp'] } }, GAME)).toMatchObject({
      certainty: 'certain',
      example: 'On ItemPickup (event 5) with "Axe" (type WEAP; keywords "Sharp" and "Heavy"), by the player.',
      witness: { event: 5, snapshot: { form: { id: '0x800~Game.esp', editorId: 'Axe', type: 'WEAP' } } },
    });
  });

  it('names a real item for catch-alls, and a real actor', () => {
    const stronger = { priority: -1, keywords: ['Sharp'] };
    expect(tieOf({ a: {}, b: {}, stronger }, GAME).witness.snapshot.form.editorId).toBe('Scarf');
    expect(tieOf({ a: { actor_keywords: ['Sharp'] }, b: { actor_keywords: ['Heavy'] } }, GAME)).toMatchObject({
      certainty: 'certain',
      witness: { snapshot: { actor: { editorId: 'GiantRef' } } },
    });
  });

  it('sees that an EditorID and a FormID are one form', () => {
    expect(tieOf({ a: { forms: ['axe'] }, b: { forms: ['800~game.esp'] } }, GAME).certainty).toBe('certain');
  });

  it('knows that a perk without conditions passes', () => {
    expect(tieOf({ a: { conditions: ['Always'] }, b: { conditions: ['Q'] } }, GAME).certainty).toBe('certain');
  });

  it('keeps a finding that the records speak against, as possible', () => {
    expect(tieOf({ a: { keywords: ['Sharp'] }, b: { keywords: ['Soft'] } }, GAME).certainty).toBe('possible');
    expect(tieOf({ a: { forms: ['Axe'] }, b: { keywords: ['Soft'] } }, GAME)).toMatchObject({
      assumptions: ['"Axe" has the keyword "Soft", though its record in "Game.esp" does not say so.'],
      witness: { snapshot: { form: { type: 'WEAP', keywords: ['Soft', '0x830~Game.esp', '0x831~Game.esp'] } } },
    });
  });

  it('lists "lacks this keyword" only where a distributor may add it', () => {
    const presets = { a: { keywords: ['Sharp'] }, b: { keywords: ['Sharp'] }, c: { priority: -1, keywords: ['Soft'] } };
    expect(tieOf(presets, { ...GAME, 'Soft_KID.ini': 'Keyword = Soft|Ammo' }).certainty).toBe('certain');
    expect(tieOf(presets, { ...GAME, 'Soft_KID.ini': 'Keyword = Soft|Weapon|||50' }).assumptions).toEqual([
      '"Axe" lacks the keyword "Soft", which Soft_KID.ini, line 1 may give it.',
    ]);
    expect(tieOf(presets, { ...GAME, 'Soft_KID.ini': 'Keyword = Soft|Weapon' }).certainty).toBe('possible');
  });

  it('takes an item that a distributor gives a keyword as a real example, and names the line', () => {
    const presets = { a: { keywords: ['Sharp'] }, b: { keywords: ['Made'] } };
    const tie = tieOf(presets, { ...GAME, 'A_KID.ini': 'Keyword = Made|Weapon|Heavy' });
    expect(tie).toMatchObject({ certainty: 'certain', witness: { snapshot: { form: { editorId: 'Axe' } } } });
    expect(tie.example).toContain('"Made" from A_KID.ini, line 1');
    expect(tieOf(presets, { ...GAME, 'A_KID.ini': 'Keyword = Made|Weapon|||50' })).toMatchObject({
      certainty: 'possible',
      assumptions: ['"Axe" gets the keyword "Made", which A_KID.ini, line 1 may give it.'],
    });
    expect(tieOf(presets, { ...GAME, 'A_KID.ini': 'Keyword = Made|Armor' }).certainty).toBe('possible');
  });

  it("takes an actor's keywords from SPID", () => {
    const presets = { a: { actors: ['GiantRef'] }, b: { actor_keywords: ['Big'] } };
    expect(tieOf(presets, GAME).certainty).toBe('possible');
    expect(tieOf(presets, { ...GAME, 'A_DISTR.ini': 'Keyword = Big|Heavy' }).certainty).toBe('certain');
  });
});

it("gives a witness the facts that the winner's variable files need", () => {
  const variables = {
    ms: { value: [24], post: { multiply: 100 } },
    distance: { value: [1] },
    fOut: { value: '0x800~Some.esp', post: { add: 'distance' }, type: 2 },
    fIn: { value: ['fRead', 2], type: 2 },
  };
  const set = packOf({
    a: { [presetPath('a')]: preset({ variables: ['v'], durations: ['ms'] }), [variablesPath('a')]: variables },
    b: { [presetPath('b')]: preset() },
  });
  const [{ witness }] = findingsOf(set, 'preset-tie');
  expect(simulate(set, witness)).toMatchObject({ status: 'ok', tie: true, steps: [{ status: 'ok', durationMs: 100 }] });
});

describe('PlayerRef on a menu event', () => {
  const assumptions = [
    '"PlayerRef" is not the player. It is the player\'s usual EditorID, but no plugin links it to 0x14~Skyrim.esm.',
  ];

  it('says why the preset counts as dead, and what to write', () => {
    const findings = findingsOf(presetPack({ a: { events: [10], actors: ['PlayerRef'] } }));
    expect(findings).toMatchObject([{ kind: 'preset-dead', certainty: 'possible', assumptions }]);
    expect([findings[0].message, findings[0].fix.advice]).toMatchInlineSnapshot(`
      [
        ""a/p.json" (a) may never play: the actor on MenuOpenInventory (event 10) is always the player, whom its actors filter names only as "PlayerRef". No plugin links that EditorID to the player, so it counts as another actor. If the game finds the player by that name, the preset works.",
        "Write "0x14~Skyrim.esm" in its place, which always names the player.",
      ]
    `);
  });

  it('is not certain that the player passes "!PlayerRef"', () =>
    expect(tieOf({ a: { events: [10], actors: ['!PlayerRef'] }, b: { events: [10] } })).toMatchObject({
      certainty: 'possible',
      assumptions,
    }));
});
