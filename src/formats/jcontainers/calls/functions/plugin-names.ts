import type { JcFunction } from './signature.ts';

/** Where the plugin's own scripts name a parameter otherwise. The first row that fits the function and has the name counts. */
const NAMES: readonly (readonly [functions: RegExp, names: Readonly<Record<string, string>>])[] = [
  [/releaseAndRetain$/, { previous: 'previousObject', object: 'newObject' }],
  [/^JValue\./, { pool: 'poolName', file: 'filePath', folder: 'directoryPath', json: 'prototype', code: 'luaCode' }],
  [/^(?:JDB|JContainers)\./, { file: 'path' }],
  [/subArray$/, { start: 'startIndex', end: 'endIndex' }],
  [/addFromArray$/, { at: 'insertAtIndex' }],
  [/swapItems$/, { first: 'index1', second: 'index2' }],
  [/^JArray\./, { at: 'addToIndex', start: 'searchStartIndex' }],
  [/^J(?:Array|\w*Map|FormDB)\.(?:set|add|find|count|erase|insert)Obj(?:ect)?$/, { value: 'container' }],
  [/Map\.\w+Key$/, { previous: 'previousKey', end: 'endKey', index: 'keyIndex' }],
  [/^JFormDB\.(?:get|set|all)/, { path: 'key' }],
  [/^JFormDB\./, { storage: 'storageName', form: 'fKey' }],
];

/** What a script calls the parameter in a named argument. */
export function pluginNameOf({ name }: JcFunction, parameter: string): string {
  return NAMES.find(([functions, names]) => parameter in names && functions.test(name))?.[1][parameter] ?? parameter;
}
