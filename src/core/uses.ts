// What "Who uses this" compares: the thing that a use names, whichever way it is spelled.
import { catalogOf } from './catalog.ts';
import { perSet, type ConfigSet } from './config-set.ts';
import { sha256Of } from './files/mod-file.ts';
import { knownFormats } from './format.ts';
import { parseIdentifier } from './forms/identifier.ts';
import type { Use, UseKind } from './forms/use.ts';

export function* usesIn(set: ConfigSet): Iterable<Use> {
  for (const format of knownFormats()) yield* format.uses?.(set) ?? [];
}

/** Short, and safe to index, however long or odd the name is. */
export function subjectOf(kind: UseKind, name: string): string {
  return hashOf(kind, kind === 'form' ? parseIdentifier(name).key : name.toLowerCase());
}

/**
 * A set's uses by subject, each list in order of mod, file and line. A FormID also names its plugin, and where a plugin
 * of the set links an EditorID to a FormID, either spelling finds both.
 */
export const usesBySubject = perSet((set): ReadonlyMap<string, readonly Use[]> => {
  const layerOf = new Map(set.tree.layers.map(({ mod }, layer) => [mod, layer]));
  const uses = [...usesIn(set)].sort(
    (a, b) =>
      layerOf.get(a.mod)! - layerOf.get(b.mod)! ||
      (a.path < b.path ? -1 : a.path > b.path ? 1 : 0) ||
      a.line - b.line ||
      a.column - b.column,
  );
  const subjectsByName = new Map<string, string[]>();
  const bySubject = new Map<string, Use[]>();
  const pluginPlaces = new Set(
    uses.filter((use) => use.kind === 'plugin').map((use) => placeKey(use, hashOf('plugin', use.key))),
  );
  for (const use of uses) {
    const name = `${use.kind} ${use.key}`;
    if (!subjectsByName.has(name)) subjectsByName.set(name, subjectsOf(set, use.kind, use.key));
    for (const subject of subjectsByName.get(name)!) {
      if (use.kind === 'form' && pluginPlaces.has(placeKey(use, subject))) continue;
      if (!bySubject.has(subject)) bySubject.set(subject, []);
      bySubject.get(subject)!.push(use);
    }
  }
  return bySubject;
});

function subjectsOf(set: ConfigSet, kind: UseKind, key: string): string[] {
  if (kind !== 'form') return [hashOf(kind, key)];
  const catalog = catalogOf(set);
  const form = parseIdentifier(key.replace(/^(editor|full):/, ''));
  const found = catalog.lookup(form);
  const editorId = found.status === 'found' ? found.record.editorId : undefined;
  const keys = new Set([key, catalog.keyOf(form), ...(editorId ? [parseIdentifier(editorId).key] : [])]);
  const subjects = [...keys].map((spelling) => hashOf('form', spelling));
  return form.kind === 'local' ? [...subjects, hashOf('plugin', form.plugin.toLowerCase())] : subjects;
}

function placeKey({ mod, path, line, column }: Use, subject: string): string {
  return JSON.stringify([subject, mod, path, line, column]);
}

function hashOf(kind: UseKind, key: string): string {
  return sha256Of(JSON.stringify([kind, key])).slice(0, 32);
}
