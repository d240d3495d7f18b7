import { perSet, type ConfigSet } from '../../../core/config-set.ts';
import type { StoredFile } from '../../../core/files/tree.ts';
import { scriptFilesOf, textOf } from '../source.ts';
import { factsOf, type KnownCall } from './facts.ts';

export interface PlacedCall {
  readonly file: StoredFile;
  readonly call: KnownCall;
}

const callsByName = perSet((set) => {
  const byName = new Map<string, PlacedCall[]>();
  for (const file of scriptFilesOf(set)) {
    for (const call of factsOf(textOf(file)).calls) {
      if (!byName.get(call.known.name)?.push({ file, call })) byName.set(call.known.name, [{ file, call }]);
    }
  }
  return byName;
});

/** The calls in a set's scripts of the functions whose names, in lower case, fit. */
export function callsTo(set: ConfigSet, names: RegExp): PlacedCall[] {
  return [...callsByName(set)].flatMap(([name, calls]) => (names.test(name) ? calls : []));
}

/** Whether a script that could not be read has this in its text. It may then make a call that would change a finding. */
export function mayBeInUnreadScript(set: ConfigSet, word: RegExp): boolean {
  return scriptFilesOf(set).some((file) => textOf(file).parsed.problem && word.test(textOf(file).text));
}
