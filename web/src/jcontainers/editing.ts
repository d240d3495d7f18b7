import { autocompletion, type CompletionSource } from '@codemirror/autocomplete';
import type { Extension } from '@codemirror/state';
import { keymap } from '@codemirror/view';
import { api } from '../api/api.ts';
import { queryClient } from '../api/queries.ts';
import { TRACE_LINES } from './trace-lines.ts';

export const RUN_BUTTON = 'run-script';

const completeFunction: CompletionSource = async (context) => {
  const word = context.matchBefore(/\bj[\w.]*/i);
  if (!word) return null;
  const { items } = await queryClient.fetchQuery({ queryKey: ['functions'], queryFn: () => api.jcFunctions({}) });
  const options = items.map(({ name, signature, summary }) => ({ label: name, info: `${signature}\n${summary}` }));
  return { from: word.from, options, validFor: /^[\w.]*$/ };
};

export const LUA_EDITING: Extension = keymap.of([
  { key: 'Mod-Enter', run: () => (document.getElementById(RUN_BUTTON)?.click(), true) },
]);

export const PAPYRUS_EDITING: Extension = [
  LUA_EDITING,
  autocompletion({ override: [completeFunction], icons: false }),
  TRACE_LINES,
];
