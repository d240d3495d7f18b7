import fc from 'fast-check';
import type { ReferenceFacts, Snapshot } from '../../../../src/core/snapshot/schemas.ts';
import { OPERAND_COUNTS } from '../../../../src/formats/daf/variables/operations.ts';
import { buildPlugin } from '../../../support/plugin-builder.ts';

// Files and snapshots draw on the same few things, each in several spellings, so that they often meet.

/** It links `Speed` to `0x800~My.esp`, and `Quick` to `0x801~My.esp`. */
export const PLUGIN = {
  'My.esp': buildPlugin([
    { type: 'GLOB', id: 0x800, editorId: 'Speed', value: 0.1 },
    { type: 'PERK', id: 0x801, editorId: 'Quick' },
  ]),
};

const mostly = <Usual, Rare>(usual: fc.Arbitrary<Usual>, rare: fc.Arbitrary<Rare>) =>
  fc.oneof({ arbitrary: usual, weight: 15 }, { arbitrary: rare, weight: 1 });
const usually = <Value>(value: fc.Arbitrary<Value>) => mostly(value, fc.constant(undefined));
const rarely = <Value>(value: fc.Arbitrary<Value>) => mostly(fc.constant(undefined), value);
const oneOf = <const Value>(usual: Value[], rare: Value[]) =>
  mostly(fc.constantFrom(...usual), fc.constantFrom(...rare));

const number = oneOf([0, 1, 0.1, 2.5, 7, 40, -1.5], [3e38, 3e9, 1e-8]);
const type = fc.constantFrom(0, 1, 2);
const GLOBALS = ['Speed', '0x900~Other.esp'];
const OTHER_GLOBALS = ['speed', '0x800~My.esp', '0x000900~other.esp', 'Unused'];
const PERKS = ['Quick', '0x901~Other.esp'];
const OTHER_PERKS = ['QUICK', '0x801~My.esp', 'Unused'];
const LISTED_CALLS = [[80], [640, 26], [640, 24], [448, 'Quick']];
const OTHER_CALLS = [
  [24],
  [1],
  [1, '0x14~Skyrim.esm'],
  [6, 90],
  [77],
  [448, 'quick'],
  [448, '0x801~My.esp'],
  [74, 'Speed'],
];

function definition(earlier: string[]) {
  const operand = earlier.length > 0 ? fc.oneof(number, fc.constantFrom(...earlier)) : number;
  const source = fc.oneof(
    operand,
    oneOf(GLOBALS, OTHER_GLOBALS),
    oneOf<unknown[]>([...LISTED_CALLS, [24], [1], [6, 88], [6, 90]], OTHER_CALLS),
    fc.tuple(oneOf(['read0', 'read1', 'read2'], ['READ1', 'd2']), rarely(type)).map(([name, other]) => {
      return [name, other ?? Number(name.at(-1))];
    }),
  );
  const operation = fc.tuple(fc.constantFrom(...Object.entries(OPERAND_COUNTS)), operand, operand);
  return fc.record({
    value: source,
    type: fc.option(type, { nil: undefined, freq: 2 }),
    target: fc.constantFrom(undefined, undefined, undefined, true),
    branch: fc.option(
      fc.record({
        conditions: fc.array(oneOf([...PERKS, ...earlier], OTHER_PERKS), { minLength: 1, maxLength: 2 }),
        else: usually(source),
      }),
    ),
    post: fc
      .array(operation, { maxLength: 2 })
      .map((steps) => Object.fromEntries(steps.map(([[name, count], a, b]) => [name, [true, a, [a, b]][count]]))),
  });
}

const NAMES = ['d0', 'd1', 'd2', 'd3'];

export const variableFile = fc
  .tuple(...NAMES.map((_, at) => definition(NAMES.slice(0, at))))
  .map((all) => Object.fromEntries(all.map(({ branch, ...rest }, at) => [NAMES[at]!, { ...rest, ...branch }])));

export const durationName = fc.option(fc.constantFrom(...NAMES), { nil: undefined });

/** Some of these entries, or nearly all, in any order. */
function listOf<Entry>(usual: fc.Arbitrary<Entry>[], rare: fc.Arbitrary<Entry>[]) {
  const entries = fc.tuple(...usual.map(usually), ...rare.map(rarely));
  return usually(
    entries.chain((all) => {
      const given = all.filter((entry) => entry !== undefined);
      return fc.shuffledSubarray(given, { minLength: given.length });
    }),
  );
}

const global = (form: string) => usually(number).map((value) => ({ form, value }));
const perk = (form: string) => usually(fc.boolean()).map((passes) => ({ form, passes }));
const graph = (name: string) =>
  fc.record({
    name: fc.constant(name),
    type: mostly(fc.constant((Number(name.at(-1)) % 3) as 0 | 1 | 2), type),
    value: usually(number),
  });
const call = ([id, ...args]: (string | number)[]) =>
  mostly(fc.record({ value: usually(number) }), fc.record({ values: fc.array(number, { maxLength: 3 }) })).map(
    (result) => ({ function: id as number, ...(args.length > 0 && { args }), ...result }),
  );

const reference: fc.Arbitrary<ReferenceFacts> = fc.record({
  scale: usually(number),
  position: usually(fc.record({ x: usually(number), y: usually(number), z: usually(number) })),
  graph: listOf(['read0', 'read1', 'read2'].map(graph), ['READ1', 'read1', ...NAMES, 'D2'].map(graph)),
  graphComplete: rarely(fc.boolean()),
  perks: listOf(PERKS.map(perk), [...OTHER_PERKS, ...PERKS].map(perk)),
  perksComplete: fc.boolean(),
  functions: listOf(LISTED_CALLS.map(call), [...OTHER_CALLS, [80]].map(call)),
});

export const snapshot: fc.Arbitrary<Snapshot> = fc.record({
  globals: listOf(GLOBALS.map(global), [...OTHER_GLOBALS, ...GLOBALS].map(global)),
  globalsFromPlugins: fc.boolean(),
  actor: usually(reference),
  target: mostly(reference, fc.constantFrom(null, undefined)),
});
