import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { json } from '@codemirror/lang-json';
import { bracketMatching, HighlightStyle, StreamLanguage, syntaxHighlighting } from '@codemirror/language';
import { lua } from '@codemirror/legacy-modes/mode/lua';
import { properties } from '@codemirror/legacy-modes/mode/properties';
import { xml } from '@codemirror/legacy-modes/mode/xml';
import { lintKeymap } from '@codemirror/lint';
import { searchKeymap } from '@codemirror/search';
import { EditorState, type Extension } from '@codemirror/state';
import { EditorView, highlightSpecialChars, keymap, lineNumbers } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import './editor.css';
import { papyrus } from './papyrus.ts';

const LANGUAGES = new Map<string, Extension>([
  ['json', json()],
  ['lua', StreamLanguage.define(lua)],
  ['psc', StreamLanguage.define(papyrus)],
  ['ini', StreamLanguage.define(properties)],
  ['xml', StreamLanguage.define(xml)],
]);

const COLOURS = HighlightStyle.define([
  { tag: [tags.propertyName, tags.tagName, tags.definition(tags.variableName)], color: 'var(--code-key)' },
  { tag: tags.string, color: 'var(--code-string)' },
  { tag: tags.number, color: 'var(--code-number)' },
  { tag: [tags.keyword, tags.bool, tags.null, tags.heading], color: 'var(--code-keyword)' },
  { tag: tags.comment, color: 'var(--muted)' },
]);

/** Left to the browser, typing over a selection makes an inline style, which the content security policy refuses. */
const TYPING_OVER = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    const { state } = view;
    if (inputType !== 'insertText' || !data || state.readOnly || state.selection.main.empty) return false;
    view.dispatch(state.replaceSelection(data), { userEvent: 'input.type', scrollIntoView: true });
    return true;
  },
});

/** What every editor on the page has. Tab is left alone, so that the keyboard can always leave one. */
export function editorSetup(path: string, label: string, editable: boolean): Extension {
  return [
    EditorView.cspNonce.of(document.querySelector<HTMLMetaElement>('meta[name=style-nonce]')?.nonce ?? ''),
    EditorView.contentAttributes.of({ 'aria-label': label }),
    EditorView.lineWrapping,
    EditorState.readOnly.of(!editable),
    LANGUAGES.get(path.split('.').at(-1)!.toLowerCase()) ?? [],
    syntaxHighlighting(COLOURS),
    lineNumbers(),
    highlightSpecialChars(),
    editable ? [history(), bracketMatching(), TYPING_OVER] : [],
    keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, ...lintKeymap]),
  ];
}
