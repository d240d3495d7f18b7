import { expect, test } from 'vitest';
import { readScript } from '../../web/src/jcontainers/script.ts';

const callsOf = (script: string) => readScript(script).statements.map(({ call }) => call);

test('reads declarations, names in any case, literals, lists and comments', () => {
  expect(
    callsOf('Int Stats = JMap.object() ; new\r\n\r\nf(STATS, "a;\\"b\\n", -1.5, -0x10, None, true, [1, 2])'),
  ).toEqual([
    { call: 'JMap.object', args: [], as: 'stats' },
    { call: 'f', args: [{ ref: 'stats' }, 'a;"b\n', -1.5, -16, null, true, [1, 2]] },
  ]);
});

test('runs a call inside another first', () => {
  const [inner, outer] = callsOf('JValue.count(JMap.object())');
  expect(inner).toMatchObject({ call: 'JMap.object' });
  expect(outer).toEqual({ call: 'JValue.count', args: [{ ref: inner!.as }] });
});

test('takes Utility.Wait as a wait', () => {
  expect(callsOf('Utility.Wait(15)')).toEqual([{ wait: 15 }]);
});

test.each([
  ['JMap.object(', 'Expected a value, but found the end of the line.'],
  ['f(1 2)', 'Expected a comma or ), but found 2.'],
  ['f("open)', 'This text has no closing quote.'],
  ['x = 3', 'Expected a call such as JMap.object(), but found 3.'],
  ['f() g()', 'Expected the end of the line, but found g.'],
  ['Utility.Wait("long")', 'Utility.Wait takes one number of seconds.'],
])('says what is wrong with %s', (line, message) => {
  expect(readScript(`\n${line}`)).toEqual({ statements: [], errors: [{ line: 2, message }] });
});
