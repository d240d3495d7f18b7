import { startOf } from '../../../core/diagnostics/wording.ts';
import { FIXED_MASTERS } from '../../../core/forms/identifier.ts';
import { arrayWithSize, eraseRange, insertAt, setAt } from '../calls/array-calls.ts';
import type { Game } from '../calls/game.ts';
import { SECOND } from '../calls/heap.ts';
import { fromPrototype, readFromFile, writeToFile } from '../calls/json-files.ts';
import { allKeys, allValues, keyAfter, setValue } from '../calls/map-calls.ts';
import { probe } from '../calls/path-calls.ts';
import { isContainer, KeyedMap, type Container, type JArray, type Key, type Value } from '../model/containers.ts';
import { deepCopy, shallowCopy } from '../model/copy.ts';
import { Float } from '../model/float.ts';
import { Form, formOf, NO_FORM } from '../model/form.ts';
import { typeCodeOf } from '../model/values.ts';
import { BIT_FUNCTIONS } from './bits.ts';
import { OPAQUE, ScriptError, type Chunk } from './engine.ts';
import { moduleChunk } from './modules.ts';

/** A Lua value, with its handle looked up. */
export type Argument = undefined | boolean | number | string | Form | Container | typeof OPAQUE;
export type Returned = Value | undefined | boolean | Chunk;
type HostFunction = (game: Game, ...args: Argument[]) => Returned | Returned[] | void;

const MAX_PRINTED_LENGTH = 1000;

/** What JContainers stores for a Lua value. Every number becomes a float. */
export function stored(value: Argument): Value {
  if (value === undefined || value === OPAQUE) return null;
  return typeof value === 'number' ? new Float(value) : typeof value === 'boolean' ? Number(value) : value;
}

function expected(what: string, got: Argument): never {
  const name = isContainer(stored(got)) ? (got as Container).kind : got instanceof Form ? 'form' : typeof got;
  throw new ScriptError(
    `${what} expected, got ${got === undefined ? 'nil' : got === OPAQUE ? 'a table or function' : name}`,
  );
}

const text = (value: Argument): string => (typeof value === 'string' ? value : expected('string', value));
const whole = (value: Argument): number => (typeof value === 'number' ? Math.trunc(value) : expected('number', value));

function container(value: Argument): Container {
  return typeof value === 'object' && isContainer(value) ? value : expected('container', value);
}

function array(value: Argument): JArray {
  const found = container(value);
  return found.kind === 'JArray' ? found : expected('JArray', value);
}

/** From Lua's counting to Papyrus's: 1 is the first, and both 0 and -1 are the last. */
function index(value: Argument): number {
  const number = whole(value);
  return (number >= 0 ? number - 1 : number) | 0;
}

function keyIn({ kind }: Container, key: Argument): Key {
  if (kind === 'JArray') return index(key);
  if (kind === 'JMap') return key === undefined ? '' : text(key);
  return key instanceof Form ? key : expected('form', key);
}

function get(_: Game, subject: Argument, key: Argument): Returned {
  const found = container(subject);
  const wanted = keyIn(found, key);
  return wanted === '' ? undefined : found.get(wanted);
}

function set(game: Game, subject: Argument, key: Argument, value: Argument): void {
  const found = container(subject);
  const wanted = keyIn(found, key);
  if (found.kind === 'JArray') setAt(game, found, wanted as number, stored(value));
  else if (value !== undefined && value !== false) setValue(game, found, wanted, stored(value));
  else if (game.allowsKey(wanted)) game.remove(found, wanted);
}

function nextIndex(_: Game, subject: Argument, previous: Argument = 0): Returned[] {
  const { values } = array(subject);
  const position = Math.max(0, whole(previous));
  return position < values.length ? [position + 1, values[position]] : [];
}

function next(game: Game, subject: Argument, previous: Argument): Returned[] {
  const found = container(subject);
  if (found.kind === 'JArray') return nextIndex(game, found, previous);
  const key = keyAfter(game, found, previous === undefined ? undefined : keyIn(found, previous));
  return key === undefined ? [] : [key, found.get(key)];
}

/** Only the masters' places are the same for every player. */
function formWithId(_: Game, given: Argument): Form {
  if (given instanceof Form) return given;
  const id = whole(given ?? 0) >>> 0;
  const plugin = id >>> 24 === 0xff ? '' : FIXED_MASTERS[id >>> 24];
  if (plugin !== undefined) return formOf(plugin, id);
  throw new ScriptError(`Form(0x${id.toString(16)}) depends on the player's load order; pass the form in a container`);
}

function describe(_: Game, value: Argument): string {
  return value instanceof Form ? (value === NO_FORM ? 'None' : value.text) : container(value).kind;
}

function differs({ notes }: Game, name: Argument): void {
  if (name === '=')
    notes.pluginDiffers('A module sets a global, which is an error in the plugin. Use locals, and return them.');
  else if (name === 'jc')
    notes.pluginDiffers('In the plugin, a module has no global jc. Write: local jc = jrequire "jc"');
  else {
    const instead =
      name === 'require' ? ' Use jrequire.' : name === 'bit32' ? ' Use bit, whose results are signed.' : '';
    notes.pluginDiffers(`The plugin’s Lua has no ${text(name)}, so this code fails in the game.${instead}`);
  }
}

function mapLibrary(kind: 'JMap' | 'JFormMap'): Record<string, HostFunction> {
  const listing = (list: typeof allKeys): HostFunction => {
    return (game, subject) => {
      const found = container(subject);
      return found.kind === kind ? list(game, found) : expected(kind, subject);
    };
  };
  return {
    [`${kind}.object`]: ({ heap }) => heap.adopt(new KeyedMap(kind)),
    [`${kind}.allKeys`]: listing(allKeys),
    [`${kind}.allValues`]: listing(allValues),
  };
}

function bitFunction([needed, operation]: (typeof BIT_FUNCTIONS)[string]): HostFunction {
  const toNumber = (value: Argument): number =>
    typeof value === 'number'
      ? value
      : typeof value === 'string' && /\d/.test(value) && !isNaN(+value)
        ? +value
        : whole(value);
  return (_, ...args) =>
    operation(...Array.from({ length: Math.max(needed, args.length) }, (_, at) => toNumber(args[at])));
}

/** All that Lua can ask of the host. A name with a dot is a member of a library that scripts see. */
export const HOST_FUNCTIONS: Readonly<Record<string, HostFunction>> = {
  get,
  set,
  next,
  nextIndex,
  describe,
  differs,
  kind: (_, subject) => container(subject).kind,
  count: (_, subject) => container(subject).values.length,
  clock: ({ heap }) => heap.now / SECOND,
  print: ({ notes }, line) => notes.add('jc-lua-print', startOf(text(line), MAX_PRINTED_LENGTH)),
  module: (game, name, byGlobal) => moduleChunk(game, text(name), byGlobal === true),
  JDB: ({ heap }) => heap.jdb,
  Form: formWithId,
  'JValue.solvePath': (game, subject, path) => probe(game, container(subject), text(path)),
  'JValue.readFromFile': (game, file) => readFromFile(game, text(file)),
  'JValue.writeToFile': (game, subject, file) => writeToFile(game, container(subject), text(file)),
  'JValue.objectFromPrototype': (game, json) => fromPrototype(game, text(json)),
  'JValue.clear': (game, subject) => game.clear(container(subject)),
  'JValue.shallowCopy': ({ heap, budget }, subject) => heap.adopt(shallowCopy(container(subject), budget)),
  'JValue.deepCopy': ({ heap, budget }, subject) => heap.adopt(deepCopy(container(subject), budget)),
  'JArray.object': (game) => game.newArray(),
  'JArray.objectWithSize': (game, size) => arrayWithSize(game, whole(size) || 0),
  'JArray.insert': (game, subject, value, at = -1) => insertAt(game, array(subject), [stored(value)], index(at)),
  'JArray.eraseIndex': (game, subject, at) => eraseRange(game, array(subject), index(at), index(at)),
  'JArray.valueType': (_, subject, at) => typeCodeOf(array(subject).get(index(at))),
  ...mapLibrary('JMap'),
  ...mapLibrary('JFormMap'),
  ...Object.fromEntries(Object.entries(BIT_FUNCTIONS).map(([name, entry]) => [name, bitFunction(entry)])),
};
