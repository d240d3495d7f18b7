import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { shortestFloat32 } from '../../../src/core/json/float32.ts';
import type { JsonNode } from '../../../src/core/json/nodes.ts';
import { MAX_JSON_DEPTH, parseJson } from '../../../src/core/json/parse.ts';
import { findProblems } from '../../../src/core/json/problems.ts';
import { JsonTokens } from '../../../src/core/json/tokens.ts';

function plain(node: JsonNode): unknown {
  if (node.kind === 'array') return node.items.map(plain);
  if (node.kind === 'object')
    return Object.fromEntries(node.members.map(({ key, value }) => [key.value, plain(value)]));
  return node.kind === 'null' ? null : node.value;
}

/** The keys, strings and numbers in order, or undefined if the text is invalid. */
function scalarsOf(text: string) {
  const tokens = new JsonTokens(text);
  const scalars: unknown[] = [];
  for (let token = tokens.next(); token !== 'end'; token = tokens.next()) {
    if (token === 'invalid') return undefined;
    if (token === 'number') scalars.push(tokens.number);
    if (token === 'key' || token === 'string') scalars.push(tokens.string);
  }
  return scalars;
}

function isJson(text: string) {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

const texts = fc
  .tuple(fc.jsonValue({ stringUnit: 'binary' }), fc.constantFrom('', '\t', ' \r\n'))
  .map(([value, indent]) => JSON.stringify(value, null, indent));
const damaged = fc
  .tuple(
    fc.json({ maxDepth: 2 }),
    fc.nat(),
    fc.nat(2),
    fc.constantFrom('', ...'{}[],:"\\/*-+.eE01tn \n\t\0\u00a0\ufeff'),
  )
  .map(([text, at, cut, added]) => text.slice(0, at % text.length) + added + text.slice((at % text.length) + cut));

describe('against JSON.parse', () => {
  it('reads the same values', () => {
    fc.assert(
      fc.property(texts, (text) => {
        const { root, problems } = parseJson(text);
        expect(problems).toEqual([]);
        expect(plain(root!)).toEqual(JSON.parse(text));
      }),
    );
  });

  it('accepts exactly the same texts, and finds the same problems, with or without a tree', () => {
    fc.assert(
      fc.property(fc.oneof(damaged, fc.string({ unit: fc.constantFrom(...'[]{},:"1-.e0 ') })), (text) => {
        expect([parseJson(text).problems.length === 0, scalarsOf(text) !== undefined]).toEqual([
          isJson(text),
          isJson(text),
        ]);
        expect(findProblems(text)).toEqual(parseJson(text).problems);
      }),
      { numRuns: 5000 },
    );
  });

  it('gives the same numbers and strings as tokens', () => {
    const decimal = fc.tuple(fc.integer(), fc.stringMatching(/^\d{1,12}$/)).map(([whole, part]) => `${whole}.${part}`);
    const scalar = fc.oneof(fc.double({ noNaN: true, noDefaultInfinity: true }), fc.string({ unit: 'binary' }));
    fc.assert(
      fc.property(
        fc.array(
          fc.oneof(
            decimal,
            scalar.map((value) => JSON.stringify(value)),
          ),
        ),
        (items) => {
          expect(scalarsOf(`[${items}]`)).toEqual(JSON.parse(`[${items}]`));
        },
      ),
      { numRuns: 500 },
    );
  });
});

it('keeps order, repeats, number spelling and places', () => {
  expect(parseJson('{"b": 2.0, "b": 2}').root).toMatchObject({
    members: [
      { key: { value: 'b', start: 1, end: 4 }, value: { value: 2, integer: false, start: 6, end: 9 } },
      { key: { value: 'b', start: 11, end: 14 }, value: { value: 2, integer: true, start: 16, end: 17 } },
    ],
  });
});

it.each([
  ['[1,]', ',', 'A comma stands before the closing ].'],
  ['[1 // one\n]', '// one', 'JSON has no comments.'],
  ['{"a": 1\n"b": 2}', '1', 'A comma is missing after this value.'],
  ['{"a": 1,5}', '1,5', 'JSON numbers have a decimal point, not a comma.'],
  ['{a: 1}', 'a', 'A key needs double quotes.'],
  ['[“a”]', '“', 'JSON text cannot start with “.'],
  ['[True]', 'True', '"True" is not JSON.'],
  ['[.5]', '.5', 'JSON does not allow a number to be spelled .5.'],
  ['["C:\\Games"]', '\\G', 'This backslash starts no JSON escape.'],
  ['{"a": [1', '[', 'This [ is never closed.'],
  ['[]]', ']', 'There is more after the JSON ends.'],
  ['[\u00a01]', '\u00a0', 'The invisible character U+00A0 is no blank to JSON.'],
  [' ', '', 'The file is empty.'],
])('names the slip in %j', (text, place, message) => {
  const { problems } = parseJson(text);
  expect(problems.map((problem) => [text.slice(problem.start, problem.end), problem.message])).toEqual([
    [place, message],
  ]);
});

it('looks only so far past the first problem of a large text', () => {
  const valid = '1,'.repeat(200_000);
  expect(findProblems(`[${valid}/**/${valid}]`)).toMatchObject([{ kind: 'comment', start: valid.length + 1 }]);
});

it('stops at the depth limit, however deep the text goes', () => {
  const nested = (depth: number) => '['.repeat(depth) + ']'.repeat(depth);
  expect([parseJson(nested(MAX_JSON_DEPTH)).problems, scalarsOf(nested(MAX_JSON_DEPTH))]).toEqual([[], []]);
  for (const depth of [MAX_JSON_DEPTH + 1, 1_000_000]) {
    expect(parseJson(nested(depth)).problems).toMatchObject([{ kind: 'too-deep', start: MAX_JSON_DEPTH }]);
    expect(scalarsOf(nested(depth))).toBeUndefined();
  }
});

it('spells a 32-bit float shortly, and so that it reads back', () => {
  expect([0.1, Math.PI, 16777217, 1e20].map(shortestFloat32)).toEqual([0.1, 3.1415927, 16777216, 1e20]);
  fc.assert(fc.property(fc.float({ noNaN: true }), (float) => Math.fround(shortestFloat32(float)) === float));
});
