import { quote } from '../../../../core/diagnostics/wording.ts';
import { isContainer, KeyedMap, type Container, type MapKind, type Value } from '../../model/containers.ts';
import type { Form } from '../../model/form.ts';
import { describeValue, ZEROS } from '../../model/values.ts';
import { stepAt } from '../../paths/steps.ts';
import type { Game } from '../game.ts';
import { allKeys, allValues, getValue, setValue } from '../map-calls.ts';
import { plan, probe, solveValue } from '../path-calls.ts';
import { CREATE_MISSING_KEYS, define, forEachType, form, maybe, PATH, text, type JcFunction } from './signature.ts';

const FORM = form('form');
const STORAGE = text('storage');
const THE_ENTRY = 'The form’s entry';

/** A form's place in a storage, and what follows the storage's name in the path. */
interface Address {
  readonly storage: string;
  readonly owner: Form;
  readonly rest: string;
  /** The rest as one key, without the dot or `[` that ends the storage's name. */
  readonly key: string;
}

function addressOf(game: Game, owner: Form, path: string): Address | undefined {
  const { key: storage, end } = stepAt(path, 0);
  const rest = path.slice(end);
  if (typeof storage === 'string' && rest.length > 1) {
    return game.allowsKey(owner) ? { storage, owner, rest, key: rest.slice(1) } : undefined;
  }
  game.notes.add(
    'jc-path-failed',
    `${quote(path)} needs a storage and a key, as in ".myMod.mood", so the call failed.`,
  );
  return undefined;
}

function asMap(value: Value | undefined, kind: MapKind): KeyedMap | undefined {
  return isContainer(value) && value.kind === kind ? value : undefined;
}

function entryIn({ heap }: Game, storage: string, owner: Form): Container | undefined {
  const entry = asMap(heap.jdb.get(storage), 'JFormMap')?.get(owner);
  return isContainer(entry) ? entry : undefined;
}

/** For a call that reads: says why if there is no entry. */
function entryToRead(game: Game, address: Address | undefined): Container | undefined {
  if (!address) return undefined;
  const { storage, owner } = address;
  const entry = entryIn(game, storage, owner);
  const held = game.heap.jdb.get(storage);
  if (held !== undefined && held !== null && !asMap(held, 'JFormMap')) {
    game.notes.add(
      'jc-storage-clash',
      `The JDB key ${quote(storage)} holds ${describeValue(held)}, not a JFormDB storage.`,
    );
  } else if (!entry) {
    game.notes.add('jc-no-value', `The storage ${quote(storage)} has no entry for ${quote(owner.text)}.`);
  }
  return entry;
}

/** For a call that reads the entry as a JMap. */
function mapToRead(game: Game, address: Address | undefined): KeyedMap | undefined {
  const entry = entryToRead(game, address);
  if (!entry || entry.kind === 'JMap') return entry;
  game.notes.add('jc-wrong-container', `${THE_ENTRY} is a ${entry.kind}, not a JMap, so the call gave its default.`);
  return undefined;
}

/** For a call that writes: the JMap entry, or a new one that has yet to take the place of whatever is there. */
function mapToWrite(game: Game, storage: string, owner: Form): KeyedMap {
  const entry = entryIn(game, storage, owner);
  if (entry?.kind === 'JMap') return entry;
  if (entry) {
    const message =
      `${THE_ENTRY} is ${describeValue(entry)}, but this call works only on a JMap, and the plugin puts a new one in ` +
      'its place. To change another kind of entry, get it with findEntry.';
    game.notes.add('jc-wrong-container', message);
  }
  return new KeyedMap('JMap');
}

function setEntry(game: Game, storage: string, owner: Form, entry: Container | null): void {
  if (!game.allowsKey(storage) || !game.allowsKey(owner)) return;
  const entries = asMap(game.heap.jdb.get(storage), 'JFormMap');
  if (entries && entry) game.put(entries, owner, entry);
  else if (entries) game.remove(entries, owner);
  else if (entry) game.put(game.heap.jdb, storage, new KeyedMap('JFormMap', [owner], [entry]));
}

function makeEntry(game: Game, storage: string, owner: Form): KeyedMap | null {
  if (!game.allowsKey(storage) || !game.allowsKey(owner)) return null;
  const entry = mapToWrite(game, storage, owner);
  setEntry(game, storage, owner, entry);
  return entry;
}

function assign(game: Game, owner: Form, path: string, value: Value, create: boolean): boolean {
  const address = addressOf(game, owner, path);
  if (!address) return false;
  const entry = mapToWrite(game, address.storage, owner);
  const assignment = plan(game, entry, address.rest, value, create, THE_ENTRY);
  if (!assignment) return false;
  setEntry(game, address.storage, owner, entry);
  game.put(assignment.container, assignment.key, assignment.value);
  return true;
}

function hasPath(game: Game, owner: Form, path: string): boolean {
  const address = addressOf(game, owner, path);
  const entry = address && entryIn(game, address.storage, owner);
  if (!entry || probe(game, entry, address.rest) === undefined) return false;
  game.notes.pluginDiffers('The plugin gives false even for a path that is there. Use JValue.hasPath on findEntry.');
  return true;
}

export const FORM_DB_FUNCTIONS: readonly JcFunction[] = [
  ...forEachType(({ type, suffix, value, fallback }) => [
    define(
      `JFormDB.get${suffix}`,
      [FORM, PATH],
      type,
      'A value of the form’s entry. The path is `.storage.key`, and the key may hold dots.',
      (game, owner, path) => {
        const address = addressOf(game, owner, path);
        const entry = mapToRead(game, address);
        return entry ? getValue(game, entry, address!.key, type, ZEROS[type]) : ZEROS[type];
      },
    ),
    define(
      `JFormDB.set${suffix}`,
      [FORM, PATH, value],
      null,
      'Sets a key of the form’s entry, and makes the storage and the entry if need be.',
      (game, owner, path, stored) => {
        const address = addressOf(game, owner, path);
        if (address) setValue(game, makeEntry(game, address.storage, owner)!, address.key, stored);
      },
    ),
    define(
      `JFormDB.solve${suffix}`,
      [FORM, PATH, fallback],
      type,
      'The value at a path in the form’s entry. The path starts with `.storage`.',
      (game, owner, path, otherwise) => {
        const address = addressOf(game, owner, path);
        const entry = entryToRead(game, address);
        return entry ? solveValue(game, entry, address!.rest, type, otherwise, THE_ENTRY) : otherwise;
      },
    ),
    define(
      `JFormDB.solve${suffix}Setter`,
      [FORM, PATH, value, CREATE_MISSING_KEYS],
      'bool',
      'Sets the value at a path in the form’s entry, and says whether it could.',
      assign,
    ),
  ]),
  define('JFormDB.hasPath', [FORM, PATH], 'bool', 'Whether a path in the form’s entry reaches a value.', hasPath),
  ...Object.entries({ Keys: allKeys, Values: allValues }).map(([name, list]) =>
    define(
      `JFormDB.all${name}`,
      [FORM, PATH],
      'object',
      `A new JArray of the ${name.toLowerCase()} of the form’s entry. The path needs a key after the storage, which is ignored.`,
      (game, owner, path) => {
        const entry = mapToRead(game, addressOf(game, owner, path));
        return entry ? list(game, entry) : null;
      },
    ),
  ),
  define(
    'JFormDB.setEntry',
    [STORAGE, FORM, maybe('entry')],
    null,
    'Replaces the form’s entry. 0 removes it.',
    setEntry,
  ),
  define('JFormDB.makeEntry', [STORAGE, FORM], 'object', 'The form’s JMap entry, made if need be.', makeEntry),
  define('JFormDB.findEntry', [STORAGE, FORM], 'object', 'The form’s entry, or 0.', (game, storage, owner) =>
    game.allowsKey(storage) ? (entryIn(game, storage, owner) ?? null) : null,
  ),
];
