import { autocompletion, type Completion, type CompletionSource } from '@codemirror/autocomplete';
import type { Extension } from '@codemirror/state';
import { api } from '../api/api.ts';
import { identityOf, queryClient } from '../api/queries.ts';
import { draftStore, inputOf } from '../check/draft.ts';
import { nameKindAt, TYPE_LABELS } from './name-places.ts';

/** Only these add names, so no other file is sent. A plugin decides whether an archive loads. */
const BEHAVIOR_FILE = /\.(?:hkx|bsa|es[pml])$|_List\.txt$|_BDI\.json$|(?:Nemesis|Pandora)_Engine\//i;

/** Completes animation events and graph variables in a file of the draft. */
export function nameCompletion(path: string): Extension {
  const complete: CompletionSource = async (context) => {
    const typed = context.matchBefore(/"[^"]*/);
    const kind = typed && nameKindAt(path, context.state.sliceDoc(0, typed.from));
    if (!kind) return null;
    // Without names there is just nothing to offer: the check says what is wrong.
    const options = await completionsOfDraft().catch(() => undefined);
    return options ? { from: typed.from + 1, options: options[kind], validFor: /^[^"]*$/ } : null;
  };
  return autocompletion({ override: [complete], icons: false });
}

function completionsOfDraft(): Promise<Record<'event' | 'variable', Completion[]>> {
  const { files, choice, firstReport, requires = [] } = draftStore.get()!;
  const sent = firstReport.installer ? files : files.filter(({ path }) => BEHAVIOR_FILE.test(path));
  const source = { files: (sent.length > 0 ? sent : files.slice(0, 1)).map(inputOf), root: '.', ...choice };
  const defining = files.filter(({ path }) => BEHAVIOR_FILE.test(path)).map(identityOf);
  return queryClient.fetchQuery({
    queryKey: ['name completion', defining, choice, requires],
    staleTime: Infinity,
    queryFn: async () => {
      const answers = await Promise.all([...requires, source].map((each) => api.behaviorNames({ source: each })));
      return {
        event: optionsOf(answers.flatMap(({ events }) => events)),
        variable: optionsOf(answers.flatMap(({ variables }) => variables)),
      };
    },
  });
}

/** The names that mods add come before the game's. */
function optionsOf(
  names: readonly { name: string; type?: 0 | 1 | 2 | null; definedBy: readonly unknown[] }[],
): Completion[] {
  const options = new Map<string, Completion>();
  for (const { name, type, definedBy } of names) {
    if (definedBy.length === 0 && options.has(name.toLowerCase())) continue;
    const detail = [type != null && `${TYPE_LABELS[type]} (${type})`, definedBy.length === 0 && 'Skyrim']
      .filter(Boolean)
      .join(', ');
    // As a JSON or Papyrus string spells it.
    options.set(name.toLowerCase(), {
      label: name,
      apply: JSON.stringify(name).slice(1, -1),
      detail,
      boost: definedBy.length > 0 ? 50 : 0,
    });
  }
  return [...options.values()];
}
