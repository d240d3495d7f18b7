import { StateEffect, StateField, type Extension } from '@codemirror/state';
import { Decoration, EditorView, ViewPlugin, type DecorationSet } from '@codemirror/view';
import type { Ran } from '../../../src/formats/papyrus/run/schemas.ts';
import { createStore } from '../ui/store.ts';

const SHOWN_PASSES = 3;

/** What stands beside each line of the script in the editor. */
export const besideLines = createStore<ReadonlyMap<number, string>>(new Map());

/** For each line of one script, how its last few passes ended. */
export function traceByLine(trace: NonNullable<Ran['trace']>, path: string | undefined): Map<number, string> {
  const passes = new Map<number, string[]>();
  trace.forEach(({ path: own, line, text }, index) => {
    const next = trace[index + 1];
    if (own !== path || line === undefined || (next?.line === line && next.path === own)) return;
    // The line itself shows the function: of a call, keep the result, or else the arguments.
    const brief = text.replace(/^[\w.:]+(?:\(.*?\) (?=→)|(?=\())/s, '');
    if (!passes.get(line)?.push(brief)) passes.set(line, [brief]);
  });
  return new Map(
    Array.from(passes, ([line, texts]) => {
      const changes = texts.filter((text, index) => text !== texts[index - 1]);
      return [line, (changes.length > SHOWN_PASSES ? '… ' : '') + changes.slice(-SHOWN_PASSES).join(' · ')];
    }),
  );
}

const show = StateEffect.define<ReadonlyMap<number, string>>();

const decorations = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(current, { effects, docChanged, newDoc }) {
    const texts = effects.find((effect) => effect.is(show))?.value;
    if (!texts) return docChanged ? Decoration.none : current;
    const lines = [...texts].filter(([line]) => line <= newDoc.lines);
    return Decoration.set(
      lines.map(([line, text]) =>
        Decoration.line({ attributes: { 'data-trace': text } }).range(newDoc.line(line).from),
      ),
      true,
    );
  },
  provide: (field) => EditorView.decorations.from(field),
});

export const TRACE_LINES: Extension = [
  decorations,
  ViewPlugin.define((view) => ({
    destroy: besideLines.subscribe(() => view.dispatch({ effects: show.of(besideLines.get()) })),
  })),
];
