import type { Container, ContainerKind, Value } from '../../model/containers.ts';
import { deepCopy, shallowCopy } from '../../model/copy.ts';
import { typeCodeOf } from '../../model/values.ts';
import { fromPrototype, readFromDirectory, readFromFile, toJson, writeToFile } from '../json-files.ts';
import { assign, probe, solveValue } from '../path-calls.ts';
import {
  CREATE_MISSING_KEYS,
  define,
  flag,
  forEachType,
  maybe,
  object,
  PATH,
  text,
  type JcFunction,
  type Parameter,
  type Typed,
} from './signature.ts';

const KIND_TESTS: Readonly<Record<string, ContainerKind>> = {
  isArray: 'JArray',
  isMap: 'JMap',
  isFormMap: 'JFormMap',
  isIntegerMap: 'JIntMap',
};

/** The functions that every kind of container has under its own script's name too. */
export function sizeFunctions(script: string, subject: Parameter<Container>): JcFunction[] {
  return [
    define(`${script}.count`, [subject], 'int', 'How many values it holds.', (_, { values }) => values.length),
    define(`${script}.clear`, [subject], null, 'Removes every value.', (game, container) => game.clear(container)),
  ];
}

function evalLua({ type, suffix, fallback }: Typed): JcFunction {
  return {
    name: `JValue.evalLua${suffix}`,
    parameters: [maybe('object'), text('code'), fallback],
    returns: type,
    summary: 'Runs Lua with the object as `jobject`, and gives its first result. Only an error gives the default.',
    needsLua: true,
    run({ game, evaluate }, args) {
      const [container, code, otherwise] = args as [Container | null, string, Value];
      const result = evaluate(container, code);
      return result === undefined ? otherwise : game.readAs(result, type);
    },
  };
}

export const VALUE_FUNCTIONS: readonly JcFunction[] = [
  define('JValue.isExists', [maybe('object')], 'bool', 'Whether the object is alive.', (_, found) => found !== null, {
    probes: true,
  }),
  ...Object.entries(KIND_TESTS).map(([name, kind]) =>
    define(`JValue.${name}`, [maybe('object')], 'bool', `Whether it is a ${kind}.`, (_, found) => found?.kind === kind),
  ),
  define(
    'JValue.empty',
    [object()],
    'bool',
    'Whether it holds nothing. True for 0.',
    (_, { values }) => !values.length,
    {
      withoutObject: true,
    },
  ),
  ...sizeFunctions('JValue', object()),
  define('JValue.shallowCopy', [object()], 'object', 'A new container with the same values.', (game, container) =>
    game.heap.adopt(shallowCopy(container, game.budget)),
  ),
  define(
    'JValue.deepCopy',
    [object()],
    'object',
    'A copy at every depth, with its sharing and cycles.',
    (game, container) => game.heap.adopt(deepCopy(container, game.budget)),
  ),
  define('JValue.toJsonString', [object()], 'string', 'The JSON that writeToFile would write.', toJson),
  define('JValue.objectFromPrototype', [text('json')], 'object', 'Reads JSON text. 0 if it is refused.', fromPrototype),
  define(
    'JValue.objectWithPrototype',
    [text('json')],
    'object',
    'The manual’s name for objectFromPrototype. The plugin lacks it.',
    (game, json) => {
      game.notes.pluginDiffers(
        'The plugin has no such function, so the script will not compile. Use objectFromPrototype.',
      );
      return fromPrototype(game, json);
    },
  ),
  define(
    'JValue.readFromFile',
    [text('file')],
    'object',
    'Reads a JSON file, named from the game’s folder. 0 if it is absent or refused.',
    readFromFile,
  ),
  define(
    'JValue.readFromDirectory',
    [text('folder'), text('extension', '')],
    'object',
    'A JMap from file names to contents, without subfolders and refused files. The extension has its dot, and its case counts.',
    readFromDirectory,
  ),
  define('JValue.writeToFile', [object(), text('file')], null, 'Writes JSON to the answer’s `files`.', writeToFile),
  define(
    'JValue.hasPath',
    [object(), PATH],
    'bool',
    'Whether the path reaches a value, even a none. It knows no operators.',
    (game, root, path) => probe(game, root, path) !== undefined,
  ),
  define(
    'JValue.solvedValueType',
    [object(), PATH],
    'int',
    'The type code of the value at the path.',
    (game, root, path) => typeCodeOf(probe(game, root, path)),
  ),
  ...forEachType((typed) => [
    define(
      `JValue.solve${typed.suffix}`,
      [object(), PATH, typed.fallback],
      typed.type,
      'The value at the path. Only a miss gives the default.',
      (game, root, path, fallback) => solveValue(game, root, path, typed.type, fallback),
    ),
    define(
      `JValue.solve${typed.suffix}Setter`,
      [object(), PATH, typed.value, CREATE_MISSING_KEYS],
      'bool',
      'Sets the value at the path, and says whether it could.',
      assign,
    ),
    evalLua(typed),
  ]),
  define(
    'JValue.enableAPILog',
    [flag('enable')],
    null,
    'Switches the plugin’s own log, so nothing happens here.',
    () => {},
  ),
];
