import { expect, it } from 'vitest';
import { validate } from '../../../src/core/check/validate.ts';
import { findRoots } from '../../../src/core/files/roots.ts';
import { MAX_SCRIPT_BYTES } from '../../../src/formats/papyrus/limits.ts';
import { textOf } from '../../../src/formats/papyrus/source.ts';
import { parseScript } from '../../../src/formats/papyrus/syntax/parse.ts';
import { filesOf, setOf } from '../../support/files.ts';
import { findings, play, resultOf } from './support.ts';

const inFunction = (body: string) => `Function F()\n${body}\nEndFunction`;
const check = (members: string) => validate(setOf({ 'A.psc': `ScriptName A\n${members}` }));

it.each([
  ['skyrim', 'Int group\nBool var\nFloat is = -1.5'],
  ['skyrim', 'Float Property Reach = 1.1Auto Hidden Conditional'],
  ['skyrim', 'Int hidden\nInt default'],
  ['skyrim', 'Int Function F(Int a = 1, Int b) Native Global\n{Two\nlines}'],
  ['skyrim', 'Int Property P Hidden {here}\nFunction Set(Int v)\nEndFunction\nEndProperty'],
  ['skyrim', inFunction('a == b\n!Check()\nNone\nlone\nInt parent = x-1\na[i] += 1')],
  ['skyrim', inFunction('x = 1 + \\  ; why\n2 ; no join \\\ny = 1 ;/ one\nblank /; + 2')],
  ['fallout4', 'Event Actor.OnDeath(Actor a)\nEndEvent'],
  ['fallout4', 'Group G Collapsed\n{Doc}\nA:B Property P Auto Const Mandatory\nEndGroup'],
  ['fallout4', 'Struct S\nInt n = 1 Hidden\n{Doc}\nEndStruct'],
  ['fallout4', inFunction('Int n = 1 Const\nx is Actor\nS s = New S')],
])('takes, as %s: %j', (dialect, members) => {
  const { tree, problem } = parseScript(`ScriptName A\n${members}`);
  expect([problem, tree?.dialect]).toEqual([undefined, dialect]);
});

it.each([
  [inFunction('x = 3 *'), '3:8', 'Expected a value, but the line ends', 'backslash'],
  [inFunction('If x\nReturn'), '5:1', 'EndIf for the If of line 3', 'Add EndIf'],
  [inFunction('If x = 1\nEndIf'), '3:6', 'found "="', '=='],
  [inFunction('If x\nElse If y\nEndIf'), '4:6', 'found "If"', 'ElseIf'],
  [inFunction('For Int n = 1 To 3'), '3:5', 'found "Int"', 'While'],
  [inFunction('x++'), '3:3', 'found "+"', '+= 1'],
  [inFunction('x = 1e5'), '3:6', 'found "e5"', ''],
  [inFunction('x = "open\ny = "'), '3:5', 'not closed', ''],
  [inFunction('x = "Data\\My.json"'), '3:10', 'backslash', '\\\\'],
  [inFunction('x = “a”'), '3:5', 'U+201C', 'straight'],
  [inFunction('x = a | b'), '3:7', '"|"', '||'],
  [inFunction('x = 1 \\ + 2'), '3:7', 'backslash', ''],
  [inFunction('x = 1\n{why}'), '4:1', 'Documentation', 'comment'],
  [inFunction('Int state'), '3:5', 'found "state"', 'reserved'],
  ['\n;/ open\nInt x', '3:1', 'never closed', '/;'],
  ['{open\n', '2:1', 'never closed', '}'],
  ['Int x = 1 + 2', '2:11', 'found "+"', ''],
  ['Int Property P Auto Hiden', '2:21', 'found "Hiden"', '"hidden"'],
  ['Int Property P\nInt other', '3:5', 'Get or Set', 'needs Auto'],
  ['Debug.Trace("x")', '2:6', 'found "."', 'inside a function'],
  ['Function F()\nInt Function G()\nEndFunction', '3:5', 'EndFunction', ''],
  ['Int group\nStruct S\nInt n\nEndStruct', '5:10', 'the text ends', ''],
])('says where %j goes wrong', (members, place, message, hint) => {
  const { valid, diagnostics } = check(members);
  expect(diagnostics).toMatchObject([
    {
      code: 'psc-syntax',
      severity: 'warning',
      message: expect.stringContaining(message),
      hint: expect.stringContaining(hint),
    },
  ]);
  expect([valid, `${diagnostics[0]!.line}:${diagnostics[0]!.column}`]).toEqual([true, place]);
});

it('reads a script however it was saved', async () => {
  const text = 'ScriptName A\nString Function F()\n\tReturn "é€" + \\\n"!"\nEndFunction';
  const windows = text.replaceAll('\n', '\r\n');
  for (const content of [
    `\ufeff${windows}\r\n`,
    text.replaceAll('\n', '\r'),
    Buffer.from(windows.replace('€', '\x80'), 'latin1'),
    Buffer.from(`\ufeff${windows}`, 'utf16le'),
  ]) {
    expect((await play([{ call: 'a.f' }], { 'src/A.PSC': content })).results).toEqual(['é€!']);
  }
});

it('notes a name unlike the file’s, a script that is too large and one that is too deep', () => {
  expect(findings({ 'B.psc': 'ScriptName A', 'User/C.psc': 'ScriptName User:c' })).toEqual(['1 psc-name-mismatch']);
  expect(findings({ 'A.psc': 'ScriptName A\n'.padEnd(MAX_SCRIPT_BYTES + 1) })).toEqual(['1 psc-unchecked']);
  for (const deep of ['('.repeat(1e5), '!'.repeat(1e5), `a${'.b'.repeat(1e5)}`, `a${' as Int'.repeat(1e5)}`]) {
    expect(check(inFunction(deep)).diagnostics).toMatchObject([{ code: 'psc-unchecked', severity: 'info' }]);
  }
});

it('takes a sum of any length', async () => expect(await resultOf(`Return 0${' + 1'.repeat(20_000)}`)).toBe(20_000));

it('parses one content once, under any path', () => {
  const [first, second] = filesOf({ 'A.psc': 'ScriptName Once', 'Old/A.psc': 'ScriptName Once' });
  expect(textOf(second).parsed.tree).toBe(textOf(first).parsed.tree);
});

it('finds Data by its script sources, however deep it lies', () =>
  expect(findRoots(['Repo/dist/Scripts/Source/A.psc'])).toEqual(['Repo/dist']));
