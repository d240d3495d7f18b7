import { EditorState } from '@codemirror/state';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyChanges } from '../../web/src/editor/raw-text.ts';

function edit(raw: string, changes: { from: number; to?: number; insert?: string }[]) {
  const state = EditorState.create({ doc: raw });
  const transaction = state.update({ changes });
  return { raw: applyChanges(raw, state.doc, transaction.changes), shown: transaction.state.doc.toString() };
}

test('lines that are not edited keep their own endings', () => {
  expect(edit('a\r\nb\nc\rd', [{ from: 2, to: 3, insert: 'B' }]).raw).toBe('a\r\nB\nc\rd');
});

test('a new line ends as the line does that it is made in', () => {
  expect(edit('a\r\nb', [{ from: 1, insert: '\nx' }]).raw).toBe('a\r\nx\r\nb');
  expect(edit('a\r\nb', [{ from: 3, insert: '\nx' }]).raw).toBe('a\r\nb\r\nx');
});

test('the file always has the lines that the editor shows', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'é', '\r', '\n', '\r\n'), maxLength: 12 });
  fc.assert(
    fc.property(text, fc.array(fc.tuple(fc.nat(), fc.nat(), text), { maxLength: 3 }), (raw, edits) => {
      const size = EditorState.create({ doc: raw }).doc.length + 1;
      const changes = edits.map(([a, b, insert]) => ({
        from: Math.min(a % size, b % size),
        to: Math.max(a % size, b % size),
        insert,
      }));
      const result = edit(raw, changes);
      expect(result.raw.replace(/\r\n?/g, '\n')).toBe(result.shown);
    }),
    { numRuns: 500 },
  );
});
