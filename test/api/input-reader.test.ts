import fc from 'fast-check';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { checkShape, MAX_BODY_VALUES } from '../../src/api/body-shape.ts';
import { evaluateBatch, evaluateVariables } from '../../src/formats/daf/variables/questions.ts';
import { readerOf } from '../../src/api/input-reader.ts';
import { snapshot } from '../formats/daf/variables/arbitraries.ts';

const reading = (schema: z.ZodType) => {
  const read = readerOf(schema);
  return (text: string) => read(Buffer.from(text));
};
const readOne = reading(evaluateVariables.input);
const readValue = reading(z.object({ a: z.union([z.number(), z.string()]) }));
const valueOf = (text: string) => (readValue(`{"a":${text}}`)?.input as { a: unknown } | undefined)?.a;

it('reads a usual request as JSON.parse and Zod do, however it is indented', () => {
  const read = reading(evaluateBatch.input);
  fc.assert(
    fc.property(fc.array(snapshot, { maxLength: 3 }), fc.constantFrom('', '\t', '\r '), (snapshots, indent) => {
      const text = JSON.stringify({ snapshots, variables: 'M/a', source: { mod: 'a' } }, null, indent);
      const { data } = evaluateBatch.input.safeParse(JSON.parse(text));
      fc.pre(/^[\0-[\]-~]*$/.test(text) && data !== undefined);
      expect(read(text)?.input).toStrictEqual(data);
      expect(read(text)?.values).toBe(checkShape(text));
    }),
  );
});

it('reads any number to the last bit', () => {
  const written = fc.stringMatching(/^-?(0|[1-9]\d{0,16})(\.\d{1,16})?([eE][+-]?\d{1,2})?$/);
  const printed = fc.double({ noNaN: true, noDefaultInfinity: true }).map(String);
  fc.assert(
    fc.property(fc.oneof(written, printed), (text) => {
      expect(valueOf(text)).toBe(JSON.parse(text));
    }),
    { numRuns: 3000, examples: [['-0'], ['9007199254740993'], ['0.1000000000000001'], ['999999999999999']] },
  );
});

it('tells apart more strings than it remembers', () => {
  const texts = Array.from({ length: 5000 }, (_, at) => at.toString(36));
  expect([...texts, ...texts].map((text) => valueOf(`"${text}"`))).toEqual([...texts, ...texts]);
});

it.each([
  '01',
  '-',
  '1.',
  '.5',
  '1e',
  '+1',
  '1e999',
  `0.${'1'.repeat(60)}`,
  '"a',
  '"\t"',
  '"\\n"',
  '"é"',
  'nul',
  '1,',
  '1} x',
])('gives up on the value %s', (text) => expect(valueOf(text)).toBeUndefined());

it.each<[string, object]>([
  ['an unknown field', { snapshot: { actors: {} } }],
  ['a missing field', { variables: undefined }],
  ['a value out of range', { snapshot: { actor: { scale: 1e39 } } }],
  ['a null that is not allowed', { snapshot: { actor: null } }],
  ['a list that is too long', { snapshot: { actor: { functions: [{ function: 1, args: [1, 2, 3, 4] }] } } }],
  ['fields that exclude each other', { source: { mod: 'a', pack: 'b' } }],
])('leaves %s to Zod', (_, change) => {
  const request = { source: { mod: 'a' }, variables: 'M/a' };
  expect(readOne(JSON.stringify(request))?.input).toEqual(request);
  expect(readOne(JSON.stringify({ ...request, ...change }))).toBeUndefined();
});

it.each<[string, z.ZodType, string]>([
  ['a default', z.number().default(1), '{}'],
  ['a trim', z.string().trim(), '{"a":" b"}'],
  ['a coercion', z.coerce.number(), '{"a":"1"}'],
  ['a transform', z.string().transform(Number), '{"a":"1"}'],
])('leaves %s to Zod, which changes the value', (_, a, text) => {
  expect(reading(z.object({ a }))(text)).toBeUndefined();
});

it('reads no more values than a body may have', () => {
  const read = reading(z.array(z.number()));
  const zeros = (count: number) => JSON.stringify(Array(count).fill(0));
  expect(read(zeros(MAX_BODY_VALUES))?.values).toBe(MAX_BODY_VALUES);
  expect(read(zeros(MAX_BODY_VALUES + 1))).toBeUndefined();
});
