// Random packs, against the resolver run in every world that their conditions can tell apart.
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { conflictChanges } from '../../../../src/analysis/changes.ts';
import { fixConflict } from '../../../../src/analysis/fix.ts';
import { ConfigSet } from '../../../../src/core/config-set.ts';
import { snapshotSchema } from '../../../../src/core/snapshot/schemas.ts';
import { resolveAnimation } from '../../../../src/formats/oar/resolve/resolve.ts';
import { findingsOf } from '../../../analysis/packs.ts';
import { filesOf } from '../../../support/files.ts';
import { ANIMATIONS, compare, form, is, keyword, not, OAR, submodPack, type } from './packs.ts';

const FILES = ['a', 'b'];
const KINDS = ['oar-tie', 'oar-dead', 'oar-override'];
const [G, H] = ['800', '801'].map((id) => ({ form: form(id, 'A.esp') }));
const variable = (graphVariableType) => ({ graphVariable: 'v', graphVariableType });
const against = (name, Comparison, value, keys = {}) => is(name, { Comparison, 'Numeric value': { value }, ...keys });
const product = (...lists) =>
  lists.reduce((all, list) => all.flatMap((some) => list.map((one) => [...some, one])), [[]]);
const BOTH = [false, true];

/** Conditions, and parts of snapshots that between them give those every combination of results. Only those of targets share facts. */
const TOPICS = [
  {
    conditions: [is('IsSneaking'), is('IsSprinting')],
    worlds: product(BOTH, BOTH).map(([sneaking, sprinting]) => ({ actor: { sneaking, sprinting } })),
  },
  {
    conditions: [
      type(0),
      type(5),
      type(10),
      is('IsEquippedHasKeyword', { Keyword: { form: form('6D930') } }),
      keyword('Katana'),
    ],
    worlds: product([0, 1, 5, 10], [[], ['0x6D930~Skyrim.esm']], [[], ['Katana']])
      .filter(([type, hammer]) => type !== 10 || hammer.length > 0)
      .map(([type, hammer, katana]) => ({ actor: { rightHand: { type, keywords: [...hammer, ...katana] } } })),
  },
  {
    conditions: [
      is('IsForm', { Form: form('14') }),
      is('IsActorBase', { 'Actor base': form('7') }),
      is('IsActorBase', { 'Actor base': form('900', 'A.esp') }),
      is('IsFemale'),
      is('PLAYER', { Conditions: [is('IsFemale')] }),
    ],
    worlds: product(['0x7~Skyrim.esm', '0x900~A.esp', '0x901~A.esp'], BOTH, BOTH).map(([base, female, other]) => ({
      actor: { base, female },
      player: { female: other },
    })),
  },
  {
    conditions: [
      against('Level', '<', 10),
      against('Level', '>', 9),
      against('Level', '==', 10.5),
      against('Level', '<=', 1),
    ],
    worlds: [1, 2, 10].map((level) => ({ actor: { level } })),
  },
  {
    conditions: [
      compare(G, '>', { value: 0 }),
      compare({ value: 0 }, '==', H),
      compare(G, '<', H),
      compare(H, '==', G),
    ],
    worlds: product([-2, -1, 0, 1, 2], [-2, -1, 0, 1, 2]).map((values) => ({
      globals: values.map((value, at) => ({ form: `0x80${at}~A.esp`, value })),
    })),
  },
  {
    conditions: [
      is('HasGraphVariable', { 'Graph variable name': 'V' }),
      compare(variable('Int'), '>', { value: 1 }),
      compare(variable('Bool'), '==', { value: 1 }),
      compare(variable('Float'), '!=', { value: 0 }),
    ],
    worlds: [[], ...product([1, 2], [0, 1, 2]).map(([type, value]) => [{ name: 'v', type, value }])].map((graph) => ({
      actor: { graph, graphComplete: true },
    })),
  },
  {
    conditions: [
      is('HasTarget', { 'Target type': { value: 1 } }),
      is('TARGET', { 'Target type': { value: 1 }, Conditions: [not(is('IsChild'))] }),
      against('CurrentTargetRelativeAngle', '<', 45, { 'Target type': { value: 1 }, Degrees: true, Absolute: true }),
      against('CurrentTargetRelativeAngle', '>', 0.5, { 'Target type': { value: 1 } }),
    ],
    worlds: product(BOTH, BOTH, [-1, 0, 0.6, 1]).map(([exists, child, angle]) => ({
      actor: { targets: [{ type: 1, exists, angle }] },
      others: [{ who: 'actor/target1', facts: { child } }],
    })),
  },
  {
    conditions: [0, 6].flatMap((value) => [
      is('HasTarget', { 'Target type': { value } }),
      is('TARGET', { 'Target type': { value }, Conditions: [is('IsGuard')] }),
    ]),
    // Type 6 is never given, so the resolver derives it. Type 1 stands for all the later ones.
    worlds: product(BOTH, BOTH, BOTH, BOTH).map(([first, found, later, guard]) => ({
      actor: {
        targets: [0, 1, 2, 3, 4, 5].map((type) => ({ type, exists: type === 0 ? first : type === 1 && later, found })),
      },
      others: [0, 1].map((type) => ({ who: `actor/target${type}`, facts: { guard } })),
    })),
  },
  {
    conditions: [
      is('HasMagicEffect', { 'Magic effect': form('902', 'A.esp') }),
      ...['<', '>'].map((op) => against('MagicEffectElapsedTime', op, 5, { 'Magic effect': form('902', 'A.esp') })),
    ],
    worlds: [[0, 0, []], [1, 0, []], ...[[5], [1], [9], [1, 9]].map((ages) => [1, 1, ages])].map(
      ([present, active, seconds]) => ({
        actor: {
          effects: present ? ['0x902~A.esp'] : [],
          activeEffects: active ? ['0x902~A.esp'] : [],
          effectAges: [{ form: '0x902~A.esp', seconds }],
        },
      }),
    ),
  },
  {
    conditions: [is('Stance', { requiredPlugin: 'Acme' }), is('Stance', { requiredPlugin: 'Acme', essential: 1 })],
    worlds: product(BOTH, BOTH).map(([installed, holds]) => ({
      installed: [{ key: 'Acme', holds: installed }],
      actor: { conditions: [{ key: 'Acme: Stance', holds }] },
    })),
  },
];

const anyPack = fc
  .shuffledSubarray(TOPICS, { minLength: 2, maxLength: 2 })
  .filter((topics) => !topics.every(({ worlds }) => worlds[0].others))
  .chain((topics) => {
    const negatable = (condition) =>
      fc.tuple(condition, fc.boolean()).map(([one, negated]) => (negated ? not(one) : one));
    const leaf = negatable(fc.constantFrom(...topics.flatMap(({ conditions }) => conditions)));
    const nested = (child) =>
      negatable(
        fc.record({
          condition: fc.constantFrom('OR', 'AND', 'XOR'),
          Conditions: fc.array(child, { minLength: 2, maxLength: 3 }),
        }),
      );
    const submod = fc.record({
      priority: fc.integer({ min: 0, max: 2 }),
      conditions: fc.array(fc.oneof(leaf, leaf, nested(fc.oneof(leaf, leaf, nested(leaf)))), {
        minLength: 1,
        maxLength: 2,
      }),
      files: fc.subarray(FILES, { minLength: 1 }),
      offForMen: fc.integer({ min: 0, max: 14 }).map((draw) => draw === 14),
    });
    return fc.record({ topics: fc.constant(topics), submods: fc.array(submod, { minLength: 4, maxLength: 6 }) });
  });

function packOf(submods) {
  const named = submods.map(({ offForMen, ...keys }, at) => {
    const path = `data/${OAR}/m${at}/S/a.hkx`.replaceAll('/', '\\');
    return [
      `m${at}`,
      { ...keys, ...(offForMen && { replacementAnimDatas: [{ projectName: 'DefaultMale', path, disabled: true }] }) },
    ];
  });
  return submodPack(Object.fromEntries(named));
}

function bruteForce(set, { topics, submods }) {
  const found = new Map<string, Set<string>>();
  const note = (finding, animation) => found.set(finding, (found.get(finding) ?? new Set()).add(animation));
  const alive = new Set();
  const projects = submods.some(({ offForMen }) => offForMen) ? BOTH : [false];
  for (const [a, b, femaleProject, file] of product(...topics.map(({ worlds }) => worlds), projects, FILES)) {
    const animation = `${ANIMATIONS}/${file}.hkx`;
    const snapshot = { ...a, ...b, actor: { ...a.actor, ...b.actor, femaleProject } };
    const { status, candidates } = resolveAnimation(set, { animation, snapshot });
    if (status === 'incomplete') throw new Error(`A world lacks a fact: ${JSON.stringify(snapshot)}`);
    const best = candidates.filter(({ outcome }) => outcome === 'won' || outcome === 'tied');
    for (const [at, { mod }] of best.entries()) {
      alive.add(mod);
      for (const other of best.slice(at + 1)) note(`oar-tie ${mod} ${other.mod}`, animation);
      for (const other of candidates)
        if (other.outcome === 'outranked') note(`oar-override ${mod} ${other.mod}`, animation);
    }
  }
  for (const [at, { files }] of submods.entries()) {
    for (const file of alive.has(`m${at}`) ? [] : files) note(`oar-dead m${at}`, `${ANIMATIONS}/${file}.hkx`);
  }
  return Array.from(found, ([finding, animations]) => `${finding} @ ${[...animations].sort()}`).sort();
}

const allFindingsOf = (set) => KINDS.flatMap((kind) => findingsOf(set, kind));

function outcomesOf(set, { animation, snapshot }, parties) {
  const { candidates } = resolveAnimation(set, { animation, snapshot: snapshotSchema.parse(snapshot) });
  return parties.map(({ mod }) => candidates.find((candidate) => candidate.mod === mod).outcome).join();
}

it('finds what trying every world finds, and every witness replays', () => {
  const seen = new Set();
  fc.assert(
    fc.property(anyPack, (pack) => {
      const set = packOf(pack.submods);
      const findings = allFindingsOf(set);
      const spelled = findings.map(
        ({ kind, parties, animations }) => `${kind} ${parties.map(({ mod }) => mod).join(' ')} @ ${animations}`,
      );
      expect(spelled.sort()).toEqual(bruteForce(set, pack));
      for (const { kind, certainty, witness, parties, assumptions } of findings) {
        seen.add(`${kind} ${certainty}`);
        expect(assumptions.length > 0).toBe(certainty === 'possible');
        if (kind === 'oar-dead') continue;
        expect(outcomesOf(set, witness, parties)).toMatch(
          kind === 'oar-tie' ? /^tied,tied$/ : /^(won|tied),outranked$/,
        );
      }
    }),
    { numRuns: 100 },
  );
  expect(seen.size).toBe(5);
}, 120_000);

it('compares two states as their whole lists do, and offers only fixes that work', () => {
  let fixes = 0;
  fc.assert(
    fc.property(anyPack, ({ submods }) => {
      const [before, after] = [packOf(submods.slice(0, -1)), packOf([submods.at(-1), ...submods.slice(1, -1)])];
      for (const kind of KINDS) {
        const [older, newer] = [before, after].map((set) => findingsOf(set, kind).map(({ id }) => id));
        const { appeared, vanished } = conflictChanges(before, after, { kind });
        expect(appeared.map(({ id }) => id).sort()).toEqual(newer.filter((id) => !older.includes(id)).sort());
        expect(vanished.map(({ id }) => id).sort()).toEqual(older.filter((id) => !newer.includes(id)).sort());
      }
      for (const {
        id,
        fix: { winners },
      } of findingsOf(before)
        .filter(({ fix }) => fix.winners.length > 0)
        .slice(0, 2)) {
        const fix = fixConflict(before, { id, winner: winners.at(-1).path });
        const files = filesOf(
          Object.fromEntries(fix.files.map(({ path, base64 }) => [path, Buffer.from(base64, 'base64')])),
        );
        const fixed = new ConfigSet([...before.tree.layers, { mod: 'fix', files }]);
        expect(findingsOf(fixed).map((finding) => finding.id)).not.toContain(id);
        const { candidates } = resolveAnimation(fixed, fix.witness);
        expect(candidates.find(({ submod }) => fix.winner.path.startsWith(`${submod}/`)).outcome).toMatch(/won|tied/);
        fixes++;
      }
    }),
    { numRuns: 30 },
  );
  expect(fixes).toBeGreaterThan(5);
}, 60_000);
