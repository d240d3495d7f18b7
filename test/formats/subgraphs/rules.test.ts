import { describe, expect, test } from 'vitest';
import { validate } from '../../../src/core/check/validate.ts';
import { packOf, setOf, type Contents } from '../../support/files.ts';
import { buildGameArchive } from '../../support/plugin-builder.ts';
import { additive, base, FEMALE, HUMAN, HURT, races, RIFLE } from './races.ts';

const DATA = { 'Meshes/AnimTextData/AnimationOffsets/1.txt': 'x' };
const BASE = { 'Base.esm': base([{ paths: ['Any'] }], { skeleton: 'A\\human.nif', project: 'A\\Human.hkx' }) };

function found(files: Contents) {
  return validate(setOf({ ...DATA, ...files })).diagnostics.map(
    ({ path, code, message }) => `${path} ${code}: ${message}`,
  );
}

test('a mod that adds to a race gets nothing, with or without its master', () => {
  const mod = { 'A.esp': additive({ target: [RIFLE], paths: ['A'] }, { target: [RIFLE], perspective: 'first' }) };
  expect([...found(mod), ...found({ ...BASE, ...mod })]).toEqual([]);
});

describe("editing a master's race", () => {
  const consequence = 'Any other mod that overrides this race will undo that, or be undone.';
  const override = (...entries: object[]) => ({ 'A.esp': races({ id: HUMAN, editorId: 'Human', entries }) });

  test('says what changed, where the master is at hand', () => {
    expect(found({ ...BASE, ...override({ paths: ['New'] }) })).toEqual([
      `A.esp subgraph-edits-master-race: This changes the race "Human" of Base.esm: it adds 1 entry and drops 1 entry. ${consequence}`,
    ]);
    expect(found({ ...BASE, ...override({ paths: ['ANY'] }) })).toEqual([]);
  });

  test('does not blame an override for a body that it may have from the master', () => {
    const template = { id: HUMAN, editorId: 'Human', skeleton: 'a.nif' };
    const heir = { id: HUMAN + 1, editorId: 'Heir', template: HUMAN, skeleton: 'b.nif' };
    expect(found({ 'A.esp': races(template, heir) })).toEqual([]);
  });

  test('is noted without the master if the override holds entries', () => {
    expect(found(override({}))).toEqual([
      'A.esp subgraph-overrides-master-race: This overrides the race "Human" of a master that is not at hand, so Loadstone cannot tell whether its 1 entry changed.',
    ]);
    expect(found(override())).toEqual([]);
  });

  test("is the game's own files' right", () => {
    expect(found({ 'DLCRobot.esm': override({})['A.esp'] })).toEqual([]);
  });
});

test('links and keywords must name forms of their type', () => {
  const plugin = races(
    { editorId: 'Lost', addsTo: '0x811~Base.esm' },
    { editorId: 'Odd', template: RIFLE },
    { editorId: 'Keyed', entries: [{ actor: [0x999] }] },
  );
  expect(found({ ...BASE, 'A.esp': plugin })).toEqual([
    'A.esp subgraph-link-broken: The race "Lost" adds to 0x811~Base.esm, but Base.esm has no such form.',
    'A.esp subgraph-link-broken: The race "Odd" has the template 0x802~Base.esm, but that is a KYWD record.',
    'A.esp subgraph-keyword-broken: Entry 1 of "Keyed" needs the keyword 0x999~A.esp, but A.esp has no such form.',
  ]);
  expect(validate(setOf({ ...BASE, ...DATA, 'A.esp': plugin })).diagnostics[0]).toMatchObject({
    severity: 'error',
    hint: `Did you mean "${HUMAN}"?`,
  });
});

test('each race of a circle is reported, and none that only leads into one', () => {
  const plugin = races(
    { editorId: 'Into', template: 0x801 },
    { editorId: 'One', template: 0x802 },
    { editorId: 'Two', addsTo: 0x801 },
    { editorId: 'Own', addsTo: 0x803 },
  );
  expect(found({ 'A.esp': plugin }).sort()).toEqual([
    'A.esp subgraph-link-circle: The race "One" leads back to itself through "Two", as an additive or template race.',
    'A.esp subgraph-link-circle: The race "Own" points to itself, as an additive or template race.',
    'A.esp subgraph-link-circle: The race "Two" leads back to itself through "One", as an additive or template race.',
  ]);
});

test("entries must differ from their own plugin's and their masters', but other mods are a conflict", () => {
  const twins = additive({ actor: [FEMALE, HURT] }, { actor: [HURT, FEMALE] }, { paths: ['Mine'] });
  expect(found({ ...BASE, 'A.esp': twins, 'B.esp': additive({ actor: [FEMALE, HURT] }) })).toEqual([
    'A.esp subgraph-duplicate-entry: Entry 2 of "Added" repeats entry 1 of "Added".',
    'A.esp subgraph-duplicate-entry: Entry 3 of "Added" has the same role, perspective and keywords as entry 1 of "Human" in Base.esm, with other animations. Which plays is undetermined.',
  ]);
});

describe('first person', () => {
  const first = [{ perspective: 'first' as const }];
  const rest = "is not playable, nor a playable race's template. Only the player is seen in the first person.";

  test('needs a playable race, which for an addition is its base', () => {
    const files = {
      'Base.esm': base(first, { playable: false }),
      'A.esp': races({
        editorId: 'Added',
        playable: true,
        addsTo: HUMAN,
        entries: [{}, { ...first[0], actor: [HURT] }],
      }),
    };
    expect(found(files)).toEqual([
      `A.esp subgraph-first-person: The race "Added" has 1 first-person entry (number 2), but "Human", which it adds to, ${rest}`,
      `Base.esm subgraph-first-person: The race "Human" has 1 first-person entry (number 1), but it ${rest}`,
    ]);
  });

  test("is right on a playable race's template", () => {
    const player = { type: 'RACE', id: 0x811, playable: true, template: 0x810 };
    expect(found({ 'Base.esm': base(first, { playable: false }, player) })).toEqual([]);
  });
});

test("a race must fit its template, whose entries replace the race's own", () => {
  const reskin = races({
    editorId: 'Reskin',
    template: HUMAN,
    skeleton: 'a/HUMAN.nif',
    project: 'A\\Dog.hkx',
    entries: [{}],
  });
  expect(found({ ...BASE, 'A.esp': reskin })).toEqual([
    'A.esp subgraph-entries-behind-template: The race "Reskin" has a template, so Loadstone leaves out its own 1 entry.',
    'A.esp subgraph-template-mismatch: The race "Reskin" has the male behaviour graph "A\\Dog.hkx", but its template "Human" has "A\\Human.hkx". The template\'s animations may not fit.',
  ]);
});

test('an addition must use a behaviour graph of its base, found through a template', () => {
  const behavior = 'Actors\\Character\\Behaviors\\WeponBehavior.hkx';
  const plugin = races(
    { template: HUMAN },
    { editorId: 'Added', addsTo: 0x800, entries: [{ behavior, actor: [HURT] }] },
  );
  expect(validate(setOf({ ...BASE, ...DATA, 'A.esp': plugin })).diagnostics).toMatchObject([
    {
      code: 'subgraph-unknown-behavior',
      message: `Entry 1 of "Added" uses the behaviour graph "${behavior}", which no entry of "Human" in Base.esm does. The game may not play it properly.`,
      hint: 'Did you mean "Actors\\Character\\Behaviors\\WeaponBehavior.hkx"?',
    },
  ]);
});

describe('generated animation data', () => {
  const plugin = additive({ actor: [HURT], paths: ['New'] });
  const messages = (mod: Contents) =>
    validate(packOf({ base: { ...BASE, ...DATA }, mod })).diagnostics.map(({ message }) => message);

  test("must come with the plugin's own mod", () => {
    expect(messages({ 'A.esp': plugin, 'A - Main.ba2': buildGameArchive(['Meshes\\New\\Fire.hkx']) })).toEqual([
      'The plugin has 1 new subgraph entry, starting with entry 1 of "Added", but its mod has nothing under Meshes/AnimTextData. The game needs that data for movement speeds, aiming and furniture.',
    ]);
  });

  test('may be in an archive', () => {
    expect(messages({ 'A.esp': plugin, 'A - Main.ba2': buildGameArchive(['meshes\\animtextdata\\1.txt']) })).toEqual(
      [],
    );
  });

  test("is not needed for a master's animations under other keywords", () => {
    expect(messages({ 'A.esp': additive({ actor: [HURT], paths: ['Any'] }) })).toEqual([]);
  });
});
