import assert from 'node:assert/strict';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { wordOf } from '../../../src/formats/distributors/answers/explain.ts';
import { Distribution } from '../../../src/formats/distributors/distribution.ts';
import { readFilesOf } from '../../../src/formats/distributors/files.ts';
import { namesOf } from '../../../src/formats/distributors/linking/names.ts';
import { PartFinder } from '../../../src/formats/distributors/matching/part-finder.ts';
import { judgeTerm } from '../../../src/formats/distributors/matching/terms.ts';
import { some } from '../../../src/formats/distributors/matching/verdict.ts';
import { pluginCatalogOf } from '../../../src/formats/plugins/provides.ts';
import { setOf } from '../../support/files.ts';
import { buildPlugin } from '../../support/plugin-builder.ts';
import { link, localized, weapon } from '../../support/record-fields.ts';
import { WORLD } from './world.ts';

const PLUGINS = {
  ...WORLD,
  'Local.esp': localized(buildPlugin([{ type: 'WEAP', id: 0x800, editorId: 'Spear', fields: [link('FULL', 1)] }])),
  'Twins.esp': buildPlugin(
    ['Twin', 'Beta2', 'Other', 'Third'].map((editorId, at) => ({
      type: 'WEAP',
      id: 0x800 + at,
      editorId,
      fields: weapon({ weight: 9 + at / 4 }),
    })),
  ),
  'Patch.esp': buildPlugin([
    { type: 'WEAP', id: 0x800, editorId: 'Axe', keywords: ['0x1E711~Skyrim.esm', '0x800~World.esp'] },
    { type: 'NPC_', id: 0x801, editorId: 'Stranger', race: '0x13746~Skyrim.esm' },
  ]),
};

const pick = (list: string) => fc.constantFrom(...list.split(','));
const KEYWORDS = 'Alpha,Beta,Gamma,AlphaBeta,Steel,Fiery,0x1E712';
const TEXTS = `${KEYWORDS},alpha,Edged,Person,Sword,Long Blade,Sentry,Guard,Nobody,*alp,*beta,*e,*,*dirk,*\xe9p`;
const FORMS = 'Outer,Watch,Folk,Flames,Guard,Town,World.esp,Patch.esp,0x13746,0x0A000800,Nobody';

function filterOf(terms: string) {
  const term = fc.tuple(pick(',,-'), pick(terms)).map((parts) => parts.join(''));
  const group = fc.array(term, { minLength: 1, maxLength: 2 }).map((members) => members.join('+'));
  return fc.array(group, { maxLength: 3 }).map((list) => list.join());
}

const lineOf = (key: string, ...fields: fc.Arbitrary<string>[]) =>
  fc.tuple(...fields).map((parts) => `${key} = ${parts.join('|')}`);
const chance = pick(',,,,50,0');
const exclusive = lineOf(
  'ExclusiveGroup',
  pick('G,H'),
  fc.tuple(pick(KEYWORDS), pick(KEYWORDS)).map((pair) => pair.join()),
);
const kidLine = lineOf(
  'Keyword',
  pick(KEYWORDS),
  pick('Weapon,Weapon,Weapon,Weapon,Armor,Book,Potion,Magic Effect,Race,Location'),
  filterOf(`${TEXTS},Outer,Burning,Burn,Flames,Town,Patch.esp,0x1E711,OneHanded,Cloak,weapons/long.nif,*long.nif`),
  pick(',,,E,-T,Bow,W(2/9.5),W(0/999),HEAVY,37,S,6,F'),
  chance,
);
const spidLine = lineOf(
  'Keyword',
  pick(KEYWORDS),
  filterOf(TEXTS),
  filterOf(FORMS),
  pick(',,10,1/12'),
  pick(',,F,-C,T'),
  pick(''),
  chance,
);
const fileOf = (line: fc.Arbitrary<string>) =>
  fc
    .array(fc.oneof({ arbitrary: line, weight: 8 }, exclusive), { maxLength: 14, size: 'max' })
    .map((lines) => lines.join('\n'));

test('the indexes of lines and terms give what trying each on each record does', () => {
  const seen = { certain: 0, undecided: 0 };
  fc.assert(
    fc.property(fileOf(kidLine), fileOf(spidLine), (kid, spid) => {
      const set = setOf({ ...PLUGINS, 'A_KID.ini': kid, 'A_DISTR.ini': spid });
      const indexed = new Distribution(readFilesOf(set), namesOf(set));
      const plain = new Distribution(readFilesOf(set), namesOf(set), (lines) => ({
        linesFor: () => new Set(lines),
        likenessOf: ({ record }) => record.key,
        linesAfter: () => lines,
      }));
      const records = [...pluginCatalogOf(set).records()];
      const gains = records.map((record) => indexed.gainsOf(record));
      expect(gains).toEqual(records.map((record) => plain.gainsOf(record)));
      for (const { written, conditions } of indexed.lines) {
        const given = indexed.roundOf(written.type!).givenAtMost;
        for (const subject of records
          .filter(({ type }) => type === written.type)
          .map((record) => indexed.subjectOf(record))) {
          for (const { list } of conditions.filter((condition) => 'list' in condition)) {
            assert.equal(
              wordOf(list.judge(subject, given)),
              wordOf(some(list.terms, (term) => judgeTerm(term, subject, given))),
            );
          }
        }
      }
      for (const [at, { type }] of records.entries()) {
        assert.ok(gains[at].every((gain) => indexed.offeredTo(type).some(({ key }) => key === gain.key)));
      }
      for (const { certain } of gains.flat()) seen[certain ? 'certain' : 'undecided']++;
    }),
    { numRuns: 300 },
  );
  expect(Math.min(seen.certain, seen.undecided)).toBeGreaterThan(300);
});

test('the items that lines list are all that can be certain to gain their keyword', () => {
  const filter = filterOf('Twin,Axe,Spear,Other,Third,Twin,Axe,Outer,Burning,Alpha,*tw');
  let listed = 0;
  fc.assert(
    fc.property(
      fc.array(lineOf('Keyword', pick(KEYWORDS), pick('Weapon'), filter), { minLength: 4, maxLength: 6 }),
      (lines) => {
        const set = setOf({ ...PLUGINS, 'A_KID.ini': lines.join('\n') });
        const distribution = new Distribution(readFilesOf(set), namesOf(set));
        for (const record of pluginCatalogOf(set).records(['WEAP'])) {
          for (const { key } of distribution.gainsOf(record).filter(({ certain }) => certain)) {
            const takers = distribution.takersOf('WEAP', key);
            if (takers) expect(takers.map((taker) => taker.key)).toContain(record.key);
            if (takers) listed++;
          }
        }
      },
    ),
    { numRuns: 300 },
  );
  expect(listed).toBeGreaterThan(20);
});

test('the finder of parts finds those that a text holds', () => {
  const text = (maxLength: number) => fc.string({ unit: pick('a,b,c'), maxLength });
  fc.assert(
    fc.property(fc.array(text(4)), text(12), (parts, whole) => {
      expect(new PartFinder(parts).partsOf(whole)).toEqual(new Set(parts.filter((part) => whole.includes(part))));
    }),
  );
});
