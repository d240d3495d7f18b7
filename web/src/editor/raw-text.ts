import type { ChangeSet, Text } from '@codemirror/state';

const LINE_BREAKS = /\r\n?|\n/g;

/**
 * Makes the editor's changes to the file's own text. The editor knows one kind of line break, so taking its whole
 * document instead would rewrite the ending of every line.
 */
export function applyChanges(raw: string, before: Text, changes: ChangeSet): string {
  const breaks = [...raw.matchAll(LINE_BREAKS)];
  const offsetOf = (position: number): number => {
    const line = before.lineAt(position);
    const previous = breaks[line.number - 2];
    return (previous ? previous.index + previous[0].length : 0) + position - line.from;
  };
  let result = '';
  let copied = 0;
  changes.iterChanges((from, to, _newFrom, _newTo, inserted) => {
    const lineBreak = (breaks[before.lineAt(from).number - 1] ?? breaks.at(-1))?.[0] ?? '\n';
    result = joined(result, raw.slice(copied, offsetOf(from)));
    result = joined(result, inserted.sliceString(0, inserted.length, lineBreak));
    copied = offsetOf(to);
  });
  return joined(result, raw.slice(copied));
}

/** Keeps a CR and an LF that an edit brings together as the two line breaks that the editor shows. */
function joined(left: string, right: string): string {
  return right.startsWith('\n') && left.endsWith('\r') ? `${left}\n${right}` : left + right;
}
