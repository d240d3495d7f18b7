import { describe, expect, it } from 'vitest';
import { setOf } from '../../../support/files.ts';
import { play, PLAYER, type Line } from '../script.ts';

const CONTENT = `{"list": [5, null, 7], "Name": "Elk", "who": "${PLAYER}", "nobody": "__formData|x",
  "forms": {"__formData": null, "${PLAYER}": 2}, "ints": {"__metaInfo": {"typeName": "JIntMap"}}}`;

/** The result as Lua's own text, or `failed`. */
async function lua(expression: string, files = {}, statements = '') {
  const modules = Object.entries(files).map(([name, code]) => [`SKSE/Plugins/JCData/lua/${name}`, code]);
  const { shown, diagnostics } = await play(
    [
      ['o = JValue.objectFromPrototype', CONTENT],
      ['?JValue.evalLuaStr', '$o', `${statements} return tostring(${expression})`, 'failed'],
    ],
    { set: setOf(Object.fromEntries(modules)) },
  );
  return {
    text: shown[0],
    notes: diagnostics.slice(1).map(({ message }) => message.replace('JValue.evalLuaStr: ', '')),
  };
}

it.each([
  ['6/2', '3'],
  ['jobject.list[1] .. jobject.LIST[0] .. args.list[-1] .. #jobject.list', '5773'],
  ['jobject.list[2]', 'nil'],
  ['jobject.list == args.list and jobject.list ~= jobject', 'true'],
  ['jobject.who == Form(0x14) and jobject.nobody == Form(0)', 'true'],
  ['jobject.forms[Form(20)]', '2'],
  ['JValue.solvePath(jobject, ".list[0]") .. tostring(JValue.solvePath(jobject.list, "@maxNum"))', '5nil'],
  [
    'JArray.valueType(JArray.objectWithArray {1, true, {}}, 1) .. JArray.valueType(JArray.objectWithArray {true}, 1)',
    '32',
  ],
  ['JMap.allKeys(JMap.objectWithTable {b = 1, a = 2, c = false})[-1]', 'b'],
  ['#JFormMap.allValues(JFormMap.objectWithTable {[Form(20)] = 1})', '1'],
  ['jc.count(jobject.list, function() return true end)', '3'],
  ['jc.find(JMap.objectWithTable {a = "Fox", b = "Elk"}, function(x) return x == "Elk" end)', 'b'],
  ['jc.find(jobject.forms, jc.greater(1)) == Form(20)', 'true'],
  ['jc.accumulateValues(JArray.objectWithArray {1, 10, 100}, function(value, soFar) return value - soFar end)', '91'],
  [
    'bit.lshift(1, 31) .. " " .. bit.rshift(-1, 28) .. " " .. bit.tohex(bit.bswap(0x12345678)) .. " " .. bit.rol(-2, 1)',
    '-2147483648 15 78563412 -3',
  ],
  [
    'bit32.lshift(1, 31) .. " " .. bit32.lshift(1, 32) .. " " .. bit32.extract(0xab0, 4, 8) .. " " .. bit32.arshift(-8, 1)',
    '2147483648 0 171 4294967292',
  ],
  ['"\\x41\\u{e9}\\z  b" .. [[\\x41]] -- it\'s "\\q"\n', 'Aéb\\x41'],
  ['"\\q"', 'failed'],
  ['--[[ a [[ b ]] [[c [[ ]=] d]=]] .. "[[ [["', 'c [[ ]=] d]=[[ [['],
  ['("%s %d %5.1f%%"):format(true, 3e9, 0.25 * 10) .. ("ab"):rep(2, "-")', 'true 3000000000   2.5%ab-ab'],
  ['JValue.typeOf(jobject.list) == JArray and JValue.typeOf(jobject.forms).typeName', 'JFormMap'],
  ['JMap:isEqualToTypeOf(jobject) and not JArray:isEqualToTypeOf(jobject)', 'true'],
  ['jc.accumulateValues(JArray.object(), math.max)', 'failed'],
  ['jc.accumulateKeys(JArray.object(), math.max)', 'failed'],
  ['jc.accumulateValues(JMap.object(), math.max, ".weight")', 'failed'],
  ['jc.accumulateValues(JMap.object(), math.max)', 'nil'],
  ['unknownName', 'nil'],
  ['jobject.ints', 'failed'],
  ['jobject.list.first', 'failed'],
  ['Form(0x0a000800)', 'failed'],
])('%s', async (expression, expected) => {
  expect((await lua(expression)).text).toBe(expected);
});

it('applies a function until it gives true', async () => {
  const statements =
    'local seen = 0; jc.apply(JArray.objectWithArray {1, 2, 3}, function(x) seen = seen + x return x == 2 end)';
  expect((await lua('seen', {}, statements)).text).toBe('3');
});

it('changes live containers', async () => {
  const code = `jobject.n = 16777217; jobject.on = true; jobject.gone = false; jobject.list[1] = nil; jobject.list[9] = 1
    JArray.insert(jobject.list, "x", 1); JArray.eraseIndex(jobject.list, -1); JDB.mine = jobject`;
  const { shown } = await play([
    ['o = JValue.objectFromPrototype', '{"gone": 1, "list": [1, 2]}'],
    ['JValue.evalLuaInt', '$o', code],
    60,
    ['?JValue.toJsonString', '$o'],
  ]);
  expect((shown[0] as string).replace(/\s/g, '')).toBe('{"list":["x",null],"n":16777216.0,"on":1}');
});

it.each([
  ['local a = 1\nreturn a.b.c', "code:2: attempt to index local 'a' (a number value)"],
  ['total = 1', 'code:1: only a module may set a global; write "local total"'],
  ['JArray.insert(jobject, 1)', 'code:1: JArray expected, got JMap'],
  ['return [[ a ]', "code:1: unfinished long string near '<eof>'"],
  ['retrun x', "code:1: '=' expected near 'x'"],
  ['error({})', 'an error without a message'],
  ['jrequire "gone"', 'code:1: there is no module "gone" in SKSE/Plugins/JCData/lua'],
])('gives the default and the cause for %j', async (code, cause) => {
  const { shown, diagnostics } = await play([['o = JMap.object'], ['?JValue.evalLuaInt', '$o', code, -1]]);
  expect(shown).toEqual([-1]);
  expect(diagnostics).toMatchObject([
    { code: 'jc-lua-error', message: `JValue.evalLuaInt: Lua failed, so the call gave its default: ${cause}.` },
  ]);
});

describe('syntax that only LuaJIT has', () => {
  it.each([
    ['for i = 1, 2 do\n  goto continue\n  ::continue::\nend', 2, 'goto and its labels'],
    ['local a = 1 -- goto x\nprint(a)\n::top::', 3, 'goto and its labels'],
    ['return 0x10ULL', 1, '64-bit and imaginary numbers'],
    ['return 1.5i', 1, '64-bit and imaginary numbers'],
    ['local text = "é"\r\nlocal größe = 1', 2, 'names with letters outside A to Z'],
  ])('is named as the cause for %j', async (code, line, syntax) => {
    expect((await lua('m', { 'm/init.lua': code })).notes).toEqual([
      `The game’s LuaJIT can read m/init.lua:${line}, so a failure there is only Loadstone’s.`,
      `Lua failed, so the call gave its default: m/init.lua:${line}: Loadstone runs Lua 5.1, which lacks LuaJIT’s ${syntax}.`,
    ]);
  });

  it('is reported in evaluated code, and when a script catches the error', async () => {
    expect((await lua('1', {}, 'goto done ::done::')).notes[1]).toContain('code:1: Loadstone runs Lua 5.1');
    expect(await lua('pcall(jrequire, "m")', { 'm.lua': 'goto done ::done::' })).toEqual({
      text: 'false',
      notes: [expect.stringContaining('LuaJIT can read m.lua:1')],
    });
  });
});

it('returns what is printed', async () => {
  expect((await lua('print(1, nil, jobject.who)or 0')).notes).toEqual([`1\tnil\t${PLAYER}`]);
});

describe('modules', () => {
  it('run once, from init.lua before name.lua', async () => {
    const files = {
      'a/b/init.lua': '\ufefflocal n = 0\r\nreturn function() n = n + 1 return n end',
      'a/b.lua': 'error "wrong"',
    };
    expect(await lua('jrequire "a.b"() .. jrequire "a.b"()', files)).toEqual({ text: '12', notes: [] });
  });

  it('work in the manual’s style, with a warning for each thing that the plugin lacks', async () => {
    const files = {
      'camp.lua': 'require "jc"\ncamp = {}\nfunction camp.size(list) return jc.count(list, tostring) end',
    };
    expect(await lua('camp.size(jobject.list)', files)).toEqual({
      text: '3',
      notes: [
        'For the global camp, the plugin loads only camp/init.lua. Move the file, or use jrequire.',
        'The plugin’s Lua has no require, so this code fails in the game. Use jrequire.',
        'A module sets a global, which is an error in the plugin. Use locals, and return them.',
        'In the plugin, a module has no global jc. Write: local jc = jrequire "jc"',
      ],
    });
  });

  it.each([
    ['return {', "m/init.lua:1: unexpected symbol near '<eof>'"],
    ['return jrequire "m"', 'requires itself'],
    ['\x1bLuaQ', 'compiled Lua cannot be loaded'],
    ['\ngoto nowhere', "m/init.lua:2: no visible label 'nowhere' for <goto>."],
  ])('fail clearly for %j', async (code, cause) => {
    expect(await lua('m', { 'm/init.lua': code })).toEqual({ text: 'failed', notes: [expect.stringContaining(cause)] });
  });

  it('keep alive what they hold', async () => {
    const set = setOf({ 'SKSE/Plugins/JCData/lua/cache/init.lua': 'return {}' });
    const exists: Line = ['?JValue.isExists', '$o'];
    const { shown } = await play(
      [
        ['o = JMap.object'],
        ['JValue.evalLuaInt', '$o', 'cache.kept = jobject'],
        60,
        exists,
        ['JValue.evalLuaInt', 0, 'cache.kept = nil'],
        9,
        exists,
        1,
        exists,
      ],
      { set },
    );
    expect(shown).toEqual([true, true, false]);
  });
});

describe('the sandbox', () => {
  it('has no way to files, the process, bytecode or the real globals', async () => {
    const names = 'io debug package load loadstring loadfile dofile getfenv setfenv newproxy module'.split(' ');
    const members = [
      'os.execute',
      'os.getenv',
      'os.exit',
      'os.remove',
      'string.dump',
      '_G.io',
      'getmetatable(jobject)',
      'getmetatable(_G)',
    ];
    expect((await lua([...names, ...members].join(' or '))).text).toBe('false');
  });

  it('carries nothing from one run to the next', async () => {
    const first = await lua('math.random(1e9)', {}, 'string.kept, jc.count = 1, nil; rawset(_G, "kept", 1)');
    expect((await lua('string.kept or kept or not jc.count')).text).toBe('false');
    expect((await lua('math.random(1e9)')).text).toBe(first.text);
  });

  it.each([
    [
      'local s = "x" while true do pcall(function() s = s .. s end) end',
      'script-limit',
      'Lua needed more than 64 MiB of memory.',
    ],
    [
      'while true do pcall(coroutine.wrap(function() while true do end end)) end',
      'script-limit',
      'Lua ran for more than 3 seconds. Look for an endless loop.',
    ],
    [
      'return ("a"):rep(1e6):match(("a?"):rep(1e6))',
      'script-limit',
      'The Lua code ran out of stack, as a very long pattern can make it.',
    ],
    [
      'while true do pcall(JArray.objectWithSize, 3e6) end',
      'limit-exceeded',
      'The containers would hold more than 5000000 values at once.',
    ],
  ])('stops %j, and still works afterwards', async (code, errorCode, message) => {
    await expect(play([['JValue.evalLuaInt', 0, code]])).rejects.toMatchObject({
      code: errorCode,
      message: `calls[0] (JValue.evalLuaInt): ${message}`,
    });
    expect((await lua('1 + 1')).text).toBe('2');
  });
});
