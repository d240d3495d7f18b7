import { describe, expect, it } from 'vitest';
import { generatePack, setOfPack } from '../../bench/generated-pack.ts';
import { tableOf } from '../../src/analysis/kinds.ts';
import { getConflict, listConflicts } from '../../src/analysis/list.ts';
import { allowance, Scan, sectionsFor } from '../../src/analysis/scan.ts';
import { summarizeConflicts } from '../../src/analysis/summary.ts';
import { ListedTable, MAX_KEPT_FINDINGS } from '../../src/analysis/table.ts';
import { DAF } from '../support/files.ts';
import { brief, findingsOf, presetPack } from './packs.ts';

const PRESETS = {
  sharp: { keywords: ['Sharp'] },
  heavy: { keywords: ['Heavy', 'Blunt'] },
  blunt: { keywords: ['Blunt'] },
  weak: { priority: 5, keywords: ['Sharp'] },
  broken: { variables: ['gone'] },
};
const crowded = () => setOfPack(generatePack({ mods: 7, priorities: 'flat' }));

describe('the list', () => {
  const set = presetPack(PRESETS);

  it('goes by severity, then certainty, without overrides', () => {
    expect(findingsOf(set).map((item) => `${item.certainty} ${brief(item)}`)).toEqual([
      'certain broken-preset: broken',
      'certain preset-dead: weak',
      'certain preset-tie: blunt heavy',
      'possible preset-tie: blunt sharp',
      'possible preset-tie: heavy sharp',
    ]);
    expect(listConflicts(set, { limit: 5 })).toMatchObject({ total: 5, nextCursor: null, unlinkedEditorIds: 3 });
  });

  it.each([
    [{ severity: 'error' }, ['broken-preset: broken']],
    [{ severity: 'info' }, []],
    [{ certainty: 'possible', mod: 'heavy' }, ['preset-tie: heavy sharp']],
    [{ kind: 'preset-override', certainty: 'certain' }, ['preset-override: sharp weak']],
    [{ mod: 'sharp', otherMod: 'blunt' }, ['preset-tie: blunt sharp']],
    [{ mod: 'sharp', otherMod: 'weak' }, ['preset-dead: weak']],
    [{ mod: 'broken', otherMod: 'broken' }, ['broken-preset: broken']],
    [{ mod: 'sharp', otherMod: 'sharp' }, []],
    [{ mod: 'sharp', certainty: 'certain' }, ['preset-dead: weak']],
    [{ mod: 'absent' }, []],
  ])('is filtered by %j', (filter, expected) => {
    expect(findingsOf(set, undefined, filter).map(brief)).toEqual(expected);
  });

  it.each([{}, { mod: 'mod-4' }])('pages on from a cursor with nothing kept from the page before (%j)', (filter) => {
    const whole = findingsOf(crowded(), undefined, filter);
    const paged = [];
    for (let cursor; cursor !== null;) {
      const page = listConflicts(crowded(), { ...filter, limit: 97, cursor });
      paged.push(...page.items);
      cursor = page.nextCursor;
    }
    expect(whole.length).toBeGreaterThan(97);
    expect(paged).toEqual(whole);
    expect(whole).toEqual(
      findingsOf(crowded()).filter(({ parties }) => parties.some(({ mod }) => mod === (filter.mod ?? mod))),
    );
  });

  it('loses nothing when it runs out of time at every step', () => {
    const scanFrom = (position?) => new Scan(sectionsFor({}), (kind) => tableOf(set, kind), {}, position);
    const found = [];
    for (let scan = scanFrom(); ; scan = scanFrom(scan.position)) {
      found.push(...scan.findings(allowance(-1)));
      if (scan.finished) break;
    }
    expect(found.map(brief)).toEqual(findingsOf(set).map(brief));
  });

  it("refuses another list's cursor", () => {
    const { nextCursor: cursor } = listConflicts(set, { limit: 1 });
    for (const [other, query] of [
      [set, { cursor, kind: 'preset-tie' }],
      [crowded(), { cursor }],
      [set, { cursor: '__proto__' }],
    ]) {
      expect(() => listConflicts(other, query)).toThrow(expect.objectContaining({ code: 'invalid-cursor' }));
    }
  });

  it('goes on past the findings that it keeps', () => {
    const parties = [{ mod: 'a', path: 'A.esp', sha256: '' }];
    const table = new ListedTable(
      function* () {
        for (let at = 0; at < MAX_KEPT_FINDINGS + 3; at++) {
          yield { kind: 'subgraph-tie', certainty: 'possible', parties, subject: `${at}` };
        }
      },
      ['possible'],
    );
    const subjectAt = (offset) => table.row(MAX_KEPT_FINDINGS + offset, 'possible')?.findingAt(0).subject;
    expect([2, 0, 3, -1].map(subjectAt)).toEqual(['100002', '100000', undefined, '99999']);
    expect(table.findsAll()).toBe(false);
  });
});

describe('ids and reviews', () => {
  const group = (text) => ({ lists: { [`${DAF}/formGroups/Blades.txt`]: text } });
  const tied = { a: { forms: ['Blades'] }, b: {} };
  const [tie] = findingsOf(presetPack(tied, group('Sword')));
  const review = { note: 'Either is fine.', by: 'curator', at: '2030-01-01T00:00:00.000Z' };
  const reviews = [{ ...review, id: tie.id, fingerprint: tie.fingerprint }];

  it('keeps the ids and fingerprints that reviews are stored under', () => {
    expect([tie.id, tie.fingerprint]).toMatchInlineSnapshot(`
      [
        "preset-tie-c896b72667415b183ccac641",
        "v1:ff6ce3db10d86d752c121d4028f3b6ef",
      ]
    `);
  });

  it('holds a review while other mods come and move', () => {
    const set = presetPack({ c: {}, b: tied.b, a: tied.a }, group('Sword'));
    expect(getConflict(set, { id: tie.id, reviews }).review).toEqual(review);
    expect(findingsOf(set, undefined, { reviews, reviewed: true }).map(brief)).toEqual(['preset-tie: a b']);
    expect(findingsOf(set, undefined, { reviews, reviewed: false }).map(brief)).toEqual([
      'preset-tie: a c',
      'preset-tie: b c',
    ]);
  });

  it.each([
    ['a party', presetPack({ ...tied, b: { durations: [5] } }, group('Sword'))],
    ["a party's group", presetPack(tied, group('Sword\nAxe'))],
  ])('ends a review when %s changes', (_, set) => {
    const [item] = findingsOf(set, undefined, { reviews, reviewed: false });
    expect([item.id, item.review, item.outdatedReview]).toEqual([tie.id, undefined, review]);
  });

  it('finds nothing under an id whose parties do not conflict that way', () => {
    const set = presetPack(tied, group('Sword'));
    for (const id of [tie.id.replace('tie', 'override'), `${tie.id}0`, 'constructor']) {
      expect(() => getConflict(set, { id })).toThrow(expect.objectContaining({ code: 'finding-not-found' }));
    }
  });
});

describe('the summary', () => {
  it('counts by kind and by pair of mods', () => {
    const { byKind, byPair, unlinkedExamples } = summarizeConflicts(presetPack(PRESETS));
    const kinds = byKind.filter(({ total }) => total > 0);
    expect(kinds.map(({ kind, certain, possible, exact }) => [kind, certain, possible, exact])).toEqual([
      ['broken-preset', 1, 0, true],
      ['preset-dead', 1, 0, true],
      ['preset-tie', 1, 2, true],
      ['preset-override', 1, 2, true],
    ]);
    expect(byPair.map(({ mod, otherMod, errors, warnings }) => `${mod} ${otherMod} ${errors} ${warnings}`)).toEqual([
      'broken broken 1 0',
      'sharp weak 0 1',
      'heavy blunt 0 1',
      'sharp blunt 0 1',
      'sharp heavy 0 1',
    ]);
    expect(unlinkedExamples.sort()).toEqual(['Blunt', 'Heavy', 'Sharp']);
  });

  it('is filtered as the list is', () => {
    const set = presetPack(PRESETS);
    for (const filter of [
      { mod: 'sharp' },
      { certainty: 'possible' },
      { kind: 'preset-override' },
      { reviewed: true },
    ]) {
      const { byKind } = summarizeConflicts(set, filter);
      const listed = byKind.filter(({ kind }) => filter.kind || kind !== 'preset-override');
      expect(listed.reduce((sum, { total }) => sum + total, 0)).toBe(listConflicts(set, filter).items.length);
    }
  });

  it('gives every pair of one mod, past the worst thousand', () => {
    const set = presetPack(Object.fromEntries(Array.from({ length: 50 }, (_, index) => [`mod${index}`, {}])));
    const pairsOf = (filter) => summarizeConflicts(set, filter).byPair.filter(({ otherMod }) => otherMod === 'mod49');
    expect(pairsOf({}).length).toBeLessThan(49);
    expect(pairsOf({ mod: 'mod49' })).toHaveLength(49);
  });

  it('says when a count is a lower bound', () => {
    const set = presetPack(Object.fromEntries(Array.from({ length: 330 }, (_, index) => [`mod${index}`, {}])));
    const { byKind, byPair } = summarizeConflicts(set);
    const ties = byKind.find(({ kind }) => kind === 'preset-tie');
    expect([ties.exact, byPair[0].exact, listConflicts(set).total]).toEqual([false, false, null]);
    expect(ties.total).toBeLessThan((330 * 329) / 2);
  }, 60_000);
});
