import { USE_KINDS } from '../../core/behavior/names.ts';
import type { ConfigSet } from '../../core/config-set.ts';
import type { TreeFile } from '../../core/files/tree.ts';
import type { Use } from '../../core/forms/use.ts';
import type { Mention } from './declaration.ts';
import { fnisListOf } from './fnis.ts';
import { injectorFileOf } from './injector.ts';
import { patchesOf } from './patches/patch.ts';
import { behaviorFilesOf } from './source.ts';

export const DEFINING_ROLE = 'definition';

/** Of text files only: generated graphs repeat thousands of names that other mods brought. */
export function* behaviorUses(set: ConfigSet): Iterable<Use> {
  const { injectors, fnisLists } = behaviorFilesOf(set);
  for (const { files, added } of patchesOf(set).flatMap(({ graphs }) => graphs)) {
    for (const name of added) yield useOf(name, name.file, DEFINING_ROLE);
    for (const [file, { uses }] of files) for (const name of uses) yield useOf(name, file, 'patch');
  }
  for (const file of injectors)
    for (const name of injectorFileOf(file).injections) yield useOf(name, file, DEFINING_ROLE);
  for (const file of fnisLists)
    for (const name of fnisListOf(file).declarations) yield useOf(name, file, DEFINING_ROLE);
}

function useOf({ kind, name, range }: Mention, { mod, path }: TreeFile, role: string): Use {
  return { kind: USE_KINDS[kind], key: name.toLowerCase(), text: name, role, mod, path, ...range };
}
