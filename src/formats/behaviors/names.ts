import type { BehaviorName, BehaviorNames, NameDefinition, NameKind } from '../../core/behavior/names.ts';
import { perSet, type ConfigSet } from '../../core/config-set.ts';
import { builtInNames } from './built-in.ts';
import { asksFor, clipOf } from './clips.ts';
import { keyOf } from './declaration.ts';
import { characterGraphsOf, definedByGraph, injectedInto, promisedOf, type Definition } from './definitions.ts';
import { CHARACTER_FOLDER, isAnimationPath } from './layout.ts';
import { thirdPersonOf } from './projects.ts';
import { behaviorFilesOf } from './source.ts';

const MOST_LIGHT_BYTES = 100_000;

type Gathered = { -readonly [Key in keyof BehaviorName]: BehaviorName[Key] } & { definedBy: NameDefinition[] };

export const namesOf = perSet((set): BehaviorNames => {
  const lists: Partial<Record<NameKind, ReadonlyMap<string, BehaviorName>>> = {};
  const list = (kind: NameKind): ReadonlyMap<string, BehaviorName> => (lists[kind] ??= gather(set, kind));
  return {
    get complete() {
      return thirdPersonOf(set).complete;
    },
    get hasFiles() {
      const { patchFiles, injectors, fnisLists } = behaviorFilesOf(set);
      return patchFiles.length + injectors.length + fnisLists.length > 0 || characterGraphsOf(set).length > 0;
    },
    get isLight() {
      return weighed(set).bytes <= MOST_LIGHT_BYTES;
    },
    list,
    promisesOf: (kind, name) => (thirdPersonOf(set).complete && promisesByName(set).get(keyOf(kind, name))) || [],
    asksFor: (path) => asksFor(set, path),
    clipOf: (event) => clipOf(set, event, list),
  };
});

const weighed = perSet((set) => {
  const { havokFiles, archives, patchFiles, injectors, fnisLists } = behaviorFilesOf(set);
  const graphs = havokFiles.filter(({ path, index }) => index && !isAnimationPath(path));
  const files = [...graphs, ...archives, ...patchFiles.map(([file]) => file), ...injectors, ...fnisLists];
  return { bytes: files.reduce((sum, { bytes, index }) => sum + ((bytes ?? index)?.length ?? 0), 0) };
});

const promisesByName = perSet((set) => {
  const promises = new Map<string, Definition[]>();
  for (const promise of promisedOf(set)) {
    const key = keyOf(promise.kind, promise.name);
    if (!promises.has(key)) promises.set(key, []);
    addOnce(promises.get(key)!, promise);
  }
  return promises;
});

/** The first to give a variable a type keeps it: the root, the game's graphs, the others, patches, the injector. */
function gather(set: ConfigSet, kind: NameKind): ReadonlyMap<string, BehaviorName> {
  const { complete, root } = thirdPersonOf(set);
  const names = new Map<string, Gathered>();
  const game = complete ? undefined : builtInNames(kind);
  const add = (definitions: Iterable<Definition>, beatsGame = false): void => {
    for (const definition of definitions) {
      if (definition.kind !== kind) continue;
      const key = definition.name.toLowerCase();
      let entry = names.get(key);
      if (!entry) {
        const known = game?.get(key);
        entry =
          known && !beatsGame
            ? { ...known, definedBy: [] }
            : { name: definition.name, definedBy: [], builtIn: known?.builtIn };
        names.set(key, entry);
      }
      if (entry.type === undefined) [entry.type, entry.value] = [definition.type, definition.value];
      addOnce(entry.definedBy, definition);
    }
  };
  for (const mesh of characterGraphsOf(set)) add(definedByGraph(mesh, kind), mesh.path === root?.path);
  if (!complete) add(promisedOf(set));
  add(injectedInto(set, CHARACTER_FOLDER));
  return game && names.size === 0 ? game : new Map([...(game ?? []), ...names]);
}

/** A file may repeat a name. Its definitions come together, and the first counts. */
function addOnce(definitions: NameDefinition[], definition: NameDefinition): void {
  const last = definitions.at(-1);
  if (last?.path !== definition.path || last.entry !== definition.entry) definitions.push(definition);
}
