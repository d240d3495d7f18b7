import { setDiagnostics } from '@codemirror/lint';
import { Prec, type Extension, type Text } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { useEffect, useEffectEvent, useLayoutEffect, useRef, type ReactNode } from 'react';
import type { Range } from '../../../src/core/diagnostics/positions.ts';
import type { Severity } from '../../../src/core/diagnostics/schemas.ts';
import { applyChanges } from './raw-text.ts';
import { editorSetup } from './setup.ts';

export interface Mark extends Range {
  readonly severity: Severity;
  readonly message: string;
  readonly hint?: string;
  /** Points at the text without calling it a mistake. */
  readonly highlight?: boolean;
}

interface EditorProps {
  /** Its extension picks the language. */
  readonly path: string;
  readonly label?: string;
  readonly text: string;
  /** Without it the text is read-only. */
  readonly onChange?: (text: string) => void;
  /** While undefined, the last marks stay, and move with the edits. */
  readonly marks?: readonly Mark[];
  /** Selected and scrolled to whenever it is a new object. */
  readonly reveal?: Range & { readonly focus?: boolean };
  readonly extension?: Extension;
}

export function Editor({ path, label = path, text, onChange, marks, reveal, extension }: EditorProps): ReactNode {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const raw = useRef(text);
  const editable = onChange !== undefined;
  const report = useEffectEvent((changed: string) => onChange?.(changed));
  const currentText = useEffectEvent(() => text);

  useLayoutEffect(() => {
    raw.current = currentText();
    const listener = EditorView.updateListener.of(({ docChanged, startState, changes, transactions }) => {
      if (!docChanged || transactions.some((transaction) => transaction.isUserEvent('replace-all-text'))) return;
      raw.current = applyChanges(raw.current, startState.doc, changes);
      report(raw.current);
    });
    const extensions = [editorSetup(path, label, editable), listener, Prec.high(extension ?? [])];
    const created = new EditorView({ parent: parent.current!, doc: raw.current, extensions });
    view.current = created;
    return () => created.destroy();
  }, [path, label, editable, extension]);

  useLayoutEffect(() => {
    if (text === raw.current) return;
    raw.current = text;
    const changes = { from: 0, to: view.current!.state.doc.length, insert: text };
    view.current!.dispatch({ changes, userEvent: 'replace-all-text' });
  }, [text]);

  useEffect(() => {
    if (!marks) return;
    const { state } = view.current!;
    const diagnostics = marks.map(({ severity, message, hint, highlight, ...range }) => ({
      ...spanOf(state.doc, range),
      severity,
      markClass: highlight ? 'highlight' : undefined,
      message: hint ? `${message}\n${hint}` : message,
    }));
    view.current!.dispatch(setDiagnostics(state, diagnostics));
  }, [marks, path]);

  useEffect(() => {
    if (!reveal) return;
    const editor = view.current!;
    const { from, to } = spanOf(editor.state.doc, reveal);
    if (reveal.focus) {
      const effects = EditorView.scrollIntoView(from, { yMargin: 80 });
      editor.dispatch({ selection: { anchor: from, head: to }, effects });
      editor.focus();
    } else {
      // Only the editor scrolls, and the page stays where it is.
      editor.scrollDOM.scrollTop = editor.lineBlockAt(from).top - editor.scrollDOM.clientHeight / 3;
    }
  }, [reveal, path]);

  return <div ref={parent} className="editor" />;
}

function spanOf(doc: Text, { line, column, endLine, endColumn }: Range): { from: number; to: number } {
  const offsetOf = (number: number, at: number): number => {
    if (number > doc.lines) return doc.length;
    const { from, to } = doc.line(Math.max(1, number));
    return Math.min(to, from + at - 1);
  };
  return { from: offsetOf(line, column), to: offsetOf(endLine, endColumn) };
}
