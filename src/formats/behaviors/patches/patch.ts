import { perSet } from '../../../core/config-set.ts';
import { foldPath } from '../../../core/files/mod-file.ts';
import { decodeText } from '../../../core/files/text.ts';
import type { StoredFile } from '../../../core/files/tree.ts';
import { builtInNames } from '../built-in.ts';
import type { Declaration } from '../declaration.ts';
import { valueOfWord, variableTypeOf } from '../havok/graph.ts';
import { ENUMS } from '../havok/members.ts';
import { integerIn } from '../havok/xml-objects.ts';
import { CHARACTER_FOLDER, FIRST_PERSON_FOLDER } from '../layout.ts';
import { behaviorFilesOf } from '../source.ts';
import type { Item, ListEdit, ListName, PatchFile } from './edits.ts';
import { nemesisFileOf } from './nemesis.ts';
import { pandoraFileOf } from './pandora.ts';

const PROJECT_FOLDERS = new Map([
  ['', CHARACTER_FOLDER],
  ['defaultmale', CHARACTER_FOLDER],
  ['defaultfemale', CHARACTER_FOLDER],
  ['_1stperson', FIRST_PERSON_FOLDER],
  ['firstperson', FIRST_PERSON_FOLDER],
]);

export interface PatchedName extends Declaration {
  readonly file: StoredFile;
  /** A variable's starting value, as it is written. */
  readonly word?: Item & { readonly file: StoredFile };
}

/** What a patch does to one graph. */
export interface GraphPatch {
  /** The folder of the project that it names or implies. Undefined for a creature's. */
  readonly project: string | undefined;
  /** In lower case, without its extension. */
  readonly graph: string;
  readonly files: readonly (readonly [StoredFile, PatchFile])[];
  readonly added: readonly PatchedName[];
}

/** The game never reads one: it is a promise of what Nemesis or Pandora will generate. */
export interface Patch {
  readonly folder: string;
  /** As the engine lists it. */
  readonly title: string;
  readonly graphs: readonly GraphPatch[];
}

/** In order of folder. */
export const patchesOf = perSet((set): Patch[] => {
  const found = new Map<string, { folder: string; title?: string; targets: Map<string, [StoredFile, PatchFile][]> }>();
  for (const [file, { folder, form, target }] of behaviorFilesOf(set).patchFiles) {
    if (!found.has(foldPath(folder))) found.set(foldPath(folder), { folder, targets: new Map() });
    const patch = found.get(foldPath(folder))!;
    if (form === 'info') {
      patch.title = /(?:^name=|<name>)([^<\r\n]+)/im.exec(decodeText(file.bytes).text)?.[1]!.trim();
      continue;
    }
    const key = `${form} ${target}`;
    if (!patch.targets.has(key)) patch.targets.set(key, []);
    patch.targets.get(key)!.push([file, (form === 'nemesis' ? nemesisFileOf : pandoraFileOf)(file)]);
  }
  return [...found.values()].map(({ folder, title, targets }) => ({
    folder,
    title: title || folder.slice(folder.lastIndexOf('/') + 1),
    graphs: [...targets].map(([key, files]) => {
      const [, project = '', graph] = /^\w+ (?:(.*)[/~])?(.*)$/s.exec(key)!;
      return { project: PROJECT_FOLDERS.get(project), graph: graph!, files, added: addedBy(files) };
    }),
  }));
});

/** The file that changes a list, and how. */
export function editIn(files: GraphPatch['files'], list: ListName): { file: StoredFile; edit: ListEdit } | undefined {
  const found = files.flatMap(([file, { edits }]) => (edits[list] ? { file, edit: edits[list] } : []));
  return found.find(({ edit }) => edit.growth !== 0) ?? found[0];
}

function addedBy(files: GraphPatch['files']): PatchedName[] {
  const [types, words] = [editIn(files, 'variableInfos'), editIn(files, 'wordVariableValues')];
  const added: PatchedName[] = [];
  for (const [file, { edits }] of files) {
    for (const { text, range } of edits.eventNames?.items.values() ?? [])
      added.push({ kind: 'event', name: text, range, file });
    for (const [key, { text, range }] of edits.variableNames?.items ?? []) {
      const havokType = ENUMS['variable.type'].indexOf(types?.edit.items.get(key)?.text ?? '');
      // Where the types are not patched, a name gets that of the entry whose position it takes.
      const displaced = types ? undefined : edits.variableNames!.displaced?.get(key);
      const type =
        displaced === undefined
          ? variableTypeOf(havokType)
          : builtInNames('variable').get(displaced.toLowerCase())?.type;
      const word = words?.edit.items.get(key);
      const value = valueOfWord(havokType, integerIn(word?.text));
      added.push({
        kind: 'variable',
        name: text,
        range,
        file,
        type,
        value,
        word: word && { ...word, file: words!.file },
      });
    }
  }
  return added;
}
