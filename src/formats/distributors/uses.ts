import { perInputs, type ConfigSet } from '../../core/config-set.ts';
import { editorId } from '../../core/forms/identifier.ts';
import type { Use } from '../../core/forms/use.ts';
import { readFilesOf, type ReadFile } from './files.ts';
import { DISTRIBUTOR_NAMES, type Distributor } from './rules.ts';
import { pluginOf, termsOf, type WrittenLine, type WrittenTerm } from './syntax/lines.ts';

/** A word with anything else in it is a name or a model's path. */
const EDITOR_ID = /^\w+$/;

const usesOf = perInputs(
  (set) => [readFilesOf(set)],
  (files) => ({ kid: [...usesIn(files, 'kid')], spid: [...usesIn(files, 'spid')] }),
);

export function distributorUses(set: ConfigSet, distributor: Distributor): Iterable<Use> {
  return usesOf(set)[distributor];
}

function* usesIn(files: readonly ReadFile[], distributor: Distributor): Iterable<Use> {
  for (const { file, document } of files.filter((read) => read.distributor === distributor)) {
    for (const [part, term] of document.lines.flatMap(partsOf)) {
      const { identifier, partial, text } = term;
      const role = `${DISTRIBUTOR_NAMES[distributor]} ${part}`;
      const where = { role, mod: file.mod, path: file.path, ...document.reporter.lines.rangeOf(term) };
      const isEditorId = identifier.kind === 'word' && !partial && EDITOR_ID.test(text);
      const form = 'key' in identifier ? identifier : isEditorId ? editorId(text) : undefined;
      if (form) yield { kind: 'form', key: form.key, text, ...where };
      const plugin = pluginOf(term);
      if (plugin !== undefined) yield { kind: 'plugin', key: plugin.toLowerCase(), text: plugin, ...where };
    }
  }
}

function partsOf(line: WrittenLine): (readonly [part: string, term: WrittenTerm])[] {
  if (line.kind === 'group') return line.members.map((term) => ['exclusive group', term]);
  return [
    ['gives', line.gives],
    ...line.filters.flatMap(termsOf).map((term) => [term.excluded ? 'exclusion' : 'filter', term] as const),
    ...(line.parents?.terms ?? []).map((term) => ['linked to', term] as const),
  ];
}
