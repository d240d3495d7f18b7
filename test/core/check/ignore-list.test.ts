import { expect, it } from 'vitest';
import { listConflicts } from '../../../src/analysis/list.ts';
import { validate } from '../../../src/core/check/validate.ts';
import { packOf, setOf } from '../../support/files.ts';

const FILES = { 'Old (SE)/deep/a.json': '[1,]', 'Camp/b.json': '{"k": 1, "k": 2}' };
const check = (list: unknown) => validate(setOf({ ...FILES, 'loadstone.json': list }));

it.each([
  [{ code: 'jc-unreadable' }, ['Camp/b.json']],
  [{ path: 'old (se)/**' }, ['Camp/b.json']],
  [{ path: 'Data\\Old (SE)\\' }, ['Camp/b.json']],
  [{ path: '**/*.{json,ini}' }, []],
  [{ path: '*/*.json' }, ['Old (SE)/deep/a.json']],
  [{ code: 'jc-unreadable', path: 'Camp/**' }, ['Camp/b.json', 'Old (SE)/deep/a.json']],
])('%j leaves the warnings of %j', (entry, left) => {
  const { diagnostics, ignored } = check({ ignore: [entry] });
  expect([diagnostics.map(({ path }) => path), ignored]).toEqual([left, 2 - left.length]);
});

it('matches an accent whether or not it is composed, as macOS and Windows differ', () => {
  const set = setOf({
    'Cafe\u0301/a.json': '[,]',
    'Th\xe9/a.json': '[,]',
    'loadstone.json': { ignore: [{ path: 'Caf\xe9/' }, { path: 'The\u0301/' }] },
  });
  expect(validate(set).ignored).toBe(2);
});

it('is read as Notepad saves it', () =>
  expect(check(Buffer.from('\ufeff{"ignore": [{"path": "**"}]}\r\n', 'utf16le')).ignored).toBe(2));

it.each([
  ['{"ignore": [{},]}', 'A comma stands before the closing ]. The file silences nothing.'],
  ['', 'The file is empty. The file silences nothing.'],
  [{ ignore: 'jc-unreadable' }, '"ignore" is a string, not a list. The file silences nothing.'],
  [{ ignores: [{}] }, '"ignores" is no known key. The file silences nothing.'],
  [{ ignore: Array(201).fill({}) }, 'There are more than 200 entries. The file silences nothing.'],
  [{ ignore: ['jc-unreadable'] }, 'This is a string, not an object. The entry silences nothing.'],
  [{ ignore: [{ paht: 'a' }] }, '"paht" is no known key. The entry silences nothing.'],
  [{ ignore: [{ path: null }] }, '"path" is null, not a string. The entry silences nothing.'],
  [{ ignore: [{ path: '' }] }, 'The path is empty. The entry silences nothing.'],
  [{ ignore: [{ code: 'jc-unredable' }] }, 'No rule has the code "jc-unredable". The entry silences nothing.'],
  [{ ignore: [{ code: 'jc-refused' }] }, '"jc-refused" is an error. The entry silences nothing.'],
  [{ ignore: [{ path: '*a'.repeat(7) }] }, expect.stringContaining('6 of *, ** and {}')],
])('says what is wrong with a malformed one (%#)', (list, message) => {
  const { diagnostics, ignored } = check(list);
  expect(diagnostics.filter(({ path }) => path === 'loadstone.json')).toMatchObject([
    { code: 'ignore-list-invalid', severity: 'warning', message },
  ]);
  expect(ignored).toBe(0);
});

it('silences only its own mod, even when another replaces it, and never an error or a conflict', () => {
  const pack = packOf({
    quiet: { 'loadstone.json': { ignore: [{}] }, 'a.json': '[,]', 'b.json': '["__formData|A.esp"]', 'c.ini': '1' },
    loud: { 'loadstone.json': { ignore: [] }, 'd.json': '[,]', 'c.ini': '2' },
  });
  expect(validate(pack)).toMatchObject({
    diagnostics: [
      { mod: 'quiet', severity: 'error' },
      { mod: 'loud', path: 'd.json' },
    ],
    ignored: 1,
  });
  expect(listConflicts(pack, { limit: 10 }).items).toMatchObject([{ parties: [{ path: 'c.ini' }, { path: 'c.ini' }] }]);
});
