import { describe, expect, it } from 'vitest';
import { validate } from '../../../src/core/check/validate.ts';
import { usesIn } from '../../../src/core/uses.ts';
import { listDocuments } from '../../../src/formats/jcontainers/answers/solve.ts';
import { changedPaths } from '../../../src/formats/jcontainers/source.ts';
import { filesOf, setOf } from '../../support/files.ts';

function found(content: unknown, path = 'SKSE/Plugins/JCData/Domains/Camp/config.json') {
  return validate(setOf({ [path]: content })).diagnostics.map(
    ({ severity, code, line, column, endColumn, message }) =>
      `${severity} ${code} ${line}:${column}-${endColumn} ${message}`,
  );
}

const FORM_MAP = '"__metaInfo": {"typeName": "JFormMap"}';
const INT_MAP = '"__metaInfo": {"typeName": "JIntMap"}';

describe('a refused file', () => {
  it('is an error if it holds a marker', () => {
    expect(found('["__formData|Skyrim.esm|0x14",]')).toEqual([
      'error jc-refused 1:30-31 A comma stands before the closing ]. JContainers refuses the whole file.',
    ]);
    expect(found('{"__metaInfo": {"typeName": "JMap"}}')).toEqual([
      'error jc-refused 1:2-14 The marker names "JMap", which is neither JFormMap nor JIntMap. JContainers refuses the whole file.',
    ]);
  });

  it.each([
    ['\ufeff{}', '1:1-1 The file starts with a byte-order mark.'],
    [Buffer.from('\ufeff{}', 'utf16le'), '1:1-1 The file is saved as UTF-16.'],
    [Buffer.from('[\r\n"caf\xe9"]', 'latin1'), '2:5-6 This character is not saved as UTF-8.'],
    ['', '1:1-1 The file is empty.'],
    [' 5 ', '1:2-3 The top of the file is neither an object nor a list.'],
    ['{"\\u0000": 1}', '1:2-10 This text holds \\u0000.'],
    ['["\\udc00"]', '1:2-10 This text holds half of a \\u surrogate pair.'],
    ['[9223372036854775808]', '1:2-21 "9223372036854775808" does not fit in 64 bits.'],
    ['[-1e400]', '1:2-8 "-1e400" is too large to be read.'],
    ['['.repeat(2049), '1:2049-2050 Nesting is deeper than 2048.'],
  ])('is a warning otherwise (%#)', (content, expected) => {
    expect(found(content, 'Camp/config.json')).toEqual([
      `warning jc-unreadable ${expected} A strict JSON reader may refuse the whole file.`,
    ]);
  });
});

it.each([
  [
    '["__formData|Skyrim.esm"]',
    'error jc-malformed-form 1:2-25 "__formData|Skyrim.esm" needs a plugin name, a | and a number, so it is read as the form None.',
  ],
  [
    '["__formData|A.esp|0x100000000"]',
    'error jc-malformed-form 1:2-32 "__formData|A.esp|0x100000000" needs a number of at most 32 bits at its end, so it is read as the form None.',
  ],
  [
    '["__formData|A.esp|12EB7"]',
    'warning jc-misread-number 1:2-26 "12EB7" is read as 0xc, because reading stops before "EB7".',
  ],
  [
    '["__formData|A.esp|000123"]',
    'warning jc-misread-number 1:2-27 "000123" is read as 0x53, because a leading zero makes it octal.',
  ],
  [
    '["__formData|A.esl|0x801", "__formData|A.esl|0x1801"]',
    'warning jc-misread-number 1:28-53 "0x1801" is read as 0x801, because a light plugin’s FormIDs have three hex digits.',
  ],
  [
    '["__formdata|A.esp|1"]',
    'warning jc-misspelled-marker 1:2-22 "__formdata|A.esp|1" is read as plain text, because of its letter case.',
  ],
  [
    '{"__MetaInfo": null}',
    'warning jc-misspelled-marker 1:2-14 "__MetaInfo" is an ordinary key, not a marker, because of its letter case.',
  ],
  [
    '[{"__metaInfo": {"typename": "JIntMap"}}]',
    'error jc-unknown-marker 1:3-15 The marker has no "typeName". The whole object is read as none.',
  ],
  [
    '{"__metaInfo": "JFormMap"}',
    'warning jc-ignored-marker 1:2-14 "__metaInfo" is neither an object nor null, so it marks nothing, and is removed.',
  ],
  [
    '{"__formData|A.esp|1": 1, "__formData|A.esp|2": 2}',
    'warning jc-missing-marker 1:2-22 This key looks like a form, but its object has no JFormMap marker, so it is only a string.',
  ],
  [
    `{${FORM_MAP},\n"A.esp|0x800": 1}`,
    'error jc-dropped-key 2:1-14 "A.esp|0x800" is no form, so this JFormMap drops it with its value.',
  ],
  [
    `{${INT_MAP},\n"2147483648": 1}`,
    'error jc-dropped-key 2:1-13 "2147483648" is no 32-bit number, so this JIntMap drops it with its value.',
  ],
  [
    `{${INT_MAP},\n"note": 1}`,
    'warning jc-stray-key 2:1-7 "note" is no 32-bit number, so this JIntMap drops it with its value.',
  ],
  ['{"a": 1,\n"a": 2}', 'warning jc-repeated-key 2:1-4 The key "a" is repeated. Only the value on line 2 counts.'],
  [
    '{"rate": 1,\n"Rate": {"rate": 1}}',
    'warning jc-repeated-key 2:1-7 To JContainers, "Rate" is the same key as "rate". Only the value on line 2 counts.',
  ],
  [
    `{${INT_MAP}, "16": 1,\n"0x10": 2}`,
    'warning jc-repeated-key 2:1-7 To JContainers, "0x10" is the same key as "16". Only the value on line 2 counts.',
  ],
  ['{"v1.2": 1}', 'info jc-unreachable-key 1:2-8 No path can reach "v1.2": in a path, a key ends at a dot or a [.'],
  ['{"": 1}', 'info jc-unreachable-key 1:2-4 Nothing can read an empty key.'],
  [
    '{"a": 1, "b": "__reference|.a"}',
    'error jc-broken-reference 1:15-31 The reference to ".a" reaches no container, so the value is none.',
  ],
  ['[4294967297]', 'warning jc-int-wraps 1:2-12 4294967297 does not fit in 32 bits, so it is read as 1.'],
  ['[1e39]', 'warning jc-float-infinite 1:2-6 "1e39" is too large for a 32-bit float, so it is read as infinite.'],
])('reports %s', (content, expected) => {
  expect(found(content)).toEqual([expected]);
});

it('finds a repeat in a large table too', () => {
  const keys = Array.from({ length: 5000 }, (_, index) => `"key${index}": 1`);
  expect(found(`{${keys},\n"KEY70": 2}`)).toEqual([
    'warning jc-repeated-key 2:1-8 To JContainers, "KEY70" is the same key as "key70". Only the value on line 2 counts.',
  ]);
});

it('has nothing to say of a correct document', () => {
  const forms =
    '"__formData|A.esp|0x05000800", "__formData|B.esl|0xFE012801", "__formData|Skyrim.esm|20", "__formData||0xff000d3a"';
  expect(found(`{"me@home": [${forms}], "__type": 1, "map": {${FORM_MAP}}, "again": "__reference|.MAP"}`)).toEqual([]);
});

it('takes as documents what is named .json, parses as JSON, or starts like JSON and holds a marker', () => {
  const set = setOf({
    'a.JSON': 'nonsense',
    'b.IEQP': '{"x": 1}',
    'c.txt': '{"x": "__reference|",}',
    'd.ini': '[General]\nx=1',
    'e.txt': 'Write __formData|Plugin|id',
    'SKSE/Plugins/DAF/animData/M/f.json': '{}',
  });
  expect(listDocuments(set, { limit: 50 }).items.map(({ path, refused }) => [path, refused])).toEqual([
    ['a.JSON', true],
    ['b.IEQP', false],
    ['c.txt', true],
  ]);
});

describe('which rules a JSON file gets', () => {
  const FAULTY = '{"a.b": 4294967297, "k": 1, "K": 2, "k": 3}';
  const MARKED = '{"who": "__formData|Skyrim.esm"}';
  const outcome = (contents) => {
    const { diagnostics, coverage } = validate(setOf(contents));
    return [diagnostics.map(({ severity, code }) => `${severity} ${code}`).sort(), coverage.unchecked.length];
  };

  it.each(['MCM/Config/A/config.json', 'skse/plugins/storageutildata/a.json', 'F4SE/Plugins/a.json'])(
    'none for %s, whatever it holds',
    (path) => expect(outcome({ [path]: `${MARKED},` })).toEqual([[], 1]),
  );

  it('none in a Fallout 4 mod, unless it is one for Skyrim too', () => {
    const mod = { 'F4SE/Plugins/a.dll': Buffer.of(0), 'Camp/a.json': MARKED };
    expect(outcome(mod)).toEqual([[], 1]);
    expect(outcome({ ...mod, 'SKSE/Plugins/a.dll': Buffer.of(0) })).toEqual([['error jc-malformed-form'], 0]);
  });

  it('all under JCData', () => {
    expect(outcome({ 'SKSE/Plugins/JCData/a.json': FAULTY })).toEqual([
      ['info jc-unreachable-key', 'warning jc-int-wraps', 'warning jc-repeated-key', 'warning jc-repeated-key'],
      0,
    ]);
    expect(outcome({ 'SKSE/Plugins/JCData/a.json': '[1,]' })).toEqual([['error jc-refused'], 0]);
  });

  it('all for a file that a script reads', () => {
    const script = 'ScriptName A\nint Function Load()\nreturn JValue.readFromFile("Data/Camp/A.json")\nEndFunction';
    expect(outcome({ 'Scripts/Source/A.psc': script, 'Camp/a.json': '[1,]' })).toEqual([['error jc-refused'], 0]);
  });

  it('only an exact repeat and the first fault for any other', () => {
    expect(outcome({ 'Camp/a.json': FAULTY })).toEqual([['warning jc-repeated-key'], 1]);
    expect(outcome({ 'Camp/a.json': '\ufeff[1, // one\n2,]' })).toEqual([['warning jc-unreadable'], 1]);
  });
});

describe('a Lua module', () => {
  const path = 'SKSE/Plugins/JCData/lua/camp/init.lua';

  it('is checked for syntax', () => {
    expect(found('local a = 1\nif a != 2 then end', path)).toEqual([
      "error jc-lua-syntax 2:6-7 Lua cannot read this: unexpected symbol '!' near 'a'. The module does not load.",
    ]);
    expect(found(Buffer.from('return 1', 'utf16le'), path)).toEqual([
      'error jc-lua-syntax 1:1-1 The module is saved as UTF-16, which Lua cannot read.',
    ]);
  });

  it('may use what LuaJIT allows, and is not checked outside JContainers’ folder', () => {
    expect(found('\ufeffgoto done\r\n::done::\r\nlocal größe = "é\\x41"\r\nreturn größe', path)).toEqual([]);
    expect(found('a != b', 'Scripts/other.lua')).toEqual([]);
  });

  it('is left unchecked if it nests without end', () => {
    expect(found(`return ${'('.repeat(100_000)}`, path)).toEqual([
      'info jc-lua-unchecked 1:1-1 The module is too large, or nests too deeply, to be checked for syntax errors.',
    ]);
  });
});

it('lists the forms and plugins that documents name', () => {
  const set = setOf({ 'a.json': `{${FORM_MAP},\n"__formData|My.esp|0x800": "__formData|my.esp|0x01000801"}` });
  expect([...usesIn(set)].map(({ kind, key, role, line, column }) => [kind, key, role, line, column])).toEqual([
    ['form', '800~my.esp', 'form map key', 2, 1],
    ['plugin', 'my.esp', 'form map key', 2, 1],
    ['form', '801~my.esp', 'form value', 2, 28],
  ]);
});

describe('changedPaths', () => {
  const between = (before: unknown, after: unknown) => {
    const [a, b] = filesOf({ 'a.json': before, 'b.json': after });
    return changedPaths(a!, b!);
  };

  it('lists what differs, and passes over layout, order and spelling', () => {
    const before = '{"same": "__formData|A.esp|16", "n": 1, "list": [1, 2], "gone": {}, "self": "__reference|"}';
    const after = '{"self": "__reference|", "list": [1, 3, 4], "n": 1.0, "new": 0, "SAME": "__formData|a.esp|0x10"}';
    expect(between(before, after)).toEqual({
      paths: ['.gone', '.n', '.new', '.list[1]', '.list[2]'],
      truncated: false,
    });
  });

  it('is bounded, and needs two readable documents', () => {
    expect(between([], Array(500).fill(1))).toMatchObject({ paths: { length: 100 }, truncated: true });
    expect(between('{}', '{,}')).toBeUndefined();
  });
});
