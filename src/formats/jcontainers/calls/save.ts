import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { LoadstoneError } from '../../../core/diagnostics/errors.ts';
import { countOf } from '../../../core/diagnostics/wording.ts';
import { sha256Of } from '../../../core/files/mod-file.ts';
import type { Budget } from '../model/budget.ts';
import {
  isContainer,
  JArray,
  KeyedMap,
  type Container,
  type ContainerKind,
  type Key,
  type Value,
} from '../model/containers.ts';
import { reachableFrom } from '../model/copy.ts';
import { Float } from '../model/float.ts';
import { Form, NO_FORM, parseForm } from '../model/form.ts';
import type { LoadOrder } from '../model/load-order.ts';
import { GRACE, Heap } from './heap.ts';
import { MAX_CALLS, MAX_OBJECTS, MAX_SAVE_CONTENT, MAX_SAVE_LENGTH } from './limits.ts';
import type { Notes } from './notes.ts';

/*
 * A save is `jcsave<version>.<checksum>.<content>`. The checksum is the first 16 hex digits of the content's SHA-256.
 * In version 1 the content is base64url of deflated JSON: `{nextId, objects}`, with JDB as the first object.
 */
const SAVE_VERSION = 1;
const SAVE = /^jcsave(\d{1,6})\.([\da-f]{16})\.([\w-]+)$/;
const CHARACTERS_PER_UNIT = 8;
const MAX_ID = 2 ** 31 - 1;

/** A float is spelled out, since JSON has no infinity. An object is its position in `objects`. */
type SavedValue = null | number | string | { float: string } | { form: string } | { object: number };

type SavedObject = [
  kind: ContainerKind,
  id: number,
  retains: number,
  tag: string,
  /** The microseconds that are left of its grace. Null if it has an owner. */
  grace: number | null,
  keys: SavedValue[],
  values: SavedValue[],
];

export function writeSave(heap: Heap, budget: Budget): string {
  const lives = [...heap.lives()];
  const positions = new Map(lives.map(({ container }, position) => [container, position]));
  let characters = 0;
  const encode = (value: Value): SavedValue => {
    characters += typeof value === 'string' ? value.length : value instanceof Form ? value.plugin.length : 1;
    if (value instanceof Float) return { float: Object.is(value.value, -0) ? '-0' : String(value.value) };
    if (value instanceof Form) return { form: value.text };
    return isContainer(value) ? { object: positions.get(value)! } : value;
  };
  const objects = lives.map(({ container, id, retains, tag, expiry }): SavedObject => {
    const grace = expiry === Infinity ? null : Math.max(0, Math.min(GRACE, expiry - heap.now));
    const keys = container.kind === 'JArray' ? [] : container.keys.map(encode);
    characters += tag.length;
    return [container.kind, id, retains, tag, grace, keys, container.values.map(encode)];
  });
  if (characters > MAX_SAVE_CONTENT) throw tooLarge();
  budget.spend(characters / CHARACTERS_PER_UNIT);
  const json = Buffer.from(JSON.stringify({ nextId: heap.nextId, objects }));
  if (json.length > MAX_SAVE_CONTENT) throw tooLarge();
  const content = deflateRawSync(json, { level: 1 }).toString('base64url');
  const save = `jcsave${SAVE_VERSION}.${checksumOf(content)}.${content}`;
  if (save.length > MAX_SAVE_LENGTH) throw tooLarge();
  return save;
}

/** Loads a save as the game does: cycles that nothing reaches are freed, and forms of missing plugins are lost. */
export function readSave(save: string, order: LoadOrder, notes: Notes): Heap {
  const { nextId, objects } = unpack(save);
  const containers = objects.map(([kind]) => (kind === 'JArray' ? new JArray() : new KeyedMap(kind)));
  let lostForms = 0;
  const admit = (value: Value): Value => {
    if (!(value instanceof Form) || order.loads(value.plugin)) return value;
    lostForms++;
    return NO_FORM;
  };
  containers.forEach((container, position) => {
    const [, , , , , keys, saved] = objects[position]!;
    const values = saved.map((value) => admit(decode(value, containers)));
    if (container.kind === 'JArray') return void (container.values = values);
    demand(keys.length === values.length);
    keys.forEach((savedKey, slot) => {
      const key = decode(savedKey, containers);
      demand(isKeyOf(container, key));
      if (admit(key) !== NO_FORM) container.set(key as Key, values[slot] as Value);
    });
  });

  const isRoot = ([, , retains, , grace]: SavedObject): boolean => retains > 0 || grace !== null;
  const kept = reachableFrom(containers.filter((_, position) => position === 0 || isRoot(objects[position]!)));
  const heap = new Heap(containers[0] as KeyedMap);
  heap.nextId = nextId;
  for (const container of kept) heap.register(container);
  const graces: [Container, number][] = [];
  containers.forEach((container, position) => {
    const [, id, retains, tag, grace] = objects[position]!;
    if (!kept.has(container)) return;
    demand(id < nextId && !heap.find(id));
    if (id > 0) heap.identify(container, id);
    heap.retain(heap.lifeOf(container), tag, retains);
    if (grace !== null) graces.push([container, grace]);
  });
  for (const [container, grace] of graces.sort(([, a], [, b]) => a - b))
    heap.resumeGrace(heap.lifeOf(container), grace);

  const freed = containers.length - kept.size;
  if (freed > 0)
    notes.add('jc-unreachable-cycle', `Loading freed ${countOf(freed, 'container')} that nothing could reach.`);
  if (lostForms > 0) {
    notes.add('jc-form-lost', `Loading lost ${countOf(lostForms, 'form')} of plugins that the load order lacks.`);
  }
  return heap;
}

function unpack(save: string): { readonly nextId: number; readonly objects: readonly SavedObject[] } {
  const version = /^\s*jcsave(\d{1,6})\./.exec(save)?.[1];
  if (version === undefined) throw invalid('This is not a save. Give the whole `save` of an earlier answer.');
  if (Number(version) > SAVE_VERSION) {
    throw invalid(`The save has format ${version}, and this release reads formats up to ${SAVE_VERSION}.`);
  }
  const [, , checksum, content] = SAVE.exec(save.trim()) ?? [];
  if (content === undefined || checksum !== checksumOf(content) || Number(version) === 0) {
    throw invalid('The save is damaged: it was changed or cut short, so its checksum does not match.');
  }
  let unpacked: { readonly nextId?: unknown; readonly objects?: unknown } | null;
  try {
    const json = inflateRawSync(Buffer.from(content, 'base64url'), { maxOutputLength: MAX_SAVE_CONTENT });
    unpacked = JSON.parse(json.toString()) as typeof unpacked;
  } catch {
    throw invalid('The save is damaged: its content cannot be unpacked.');
  }
  const { nextId, objects } = unpacked ?? {};
  demand(isCount(nextId, MAX_ID - MAX_CALLS - MAX_OBJECTS) && nextId > 0);
  demand(Array.isArray(objects) && objects.length <= MAX_OBJECTS && objects.every(isSavedObject));
  demand(objects[0]?.[0] === 'JMap');
  return { nextId, objects };
}

function isSavedObject(saved: unknown): saved is SavedObject {
  if (!Array.isArray(saved)) return false;
  const [kind, id, retains, tag, grace, keys, values] = saved as unknown[];
  return (
    ['JArray', 'JMap', 'JFormMap', 'JIntMap'].includes(kind as string) &&
    isCount(id, MAX_ID) &&
    isCount(retains, MAX_ID) &&
    typeof tag === 'string' &&
    (grace === null || isCount(grace, GRACE)) &&
    Array.isArray(keys) &&
    Array.isArray(values)
  );
}

function decode(saved: unknown, containers: readonly Container[]): Value {
  if (saved === null || typeof saved === 'string' || (typeof saved === 'number' && (saved | 0) === saved)) return saved;
  const { float, form, object } = saved as Record<string, unknown>;
  if (typeof float === 'string') return new Float(Number(float));
  const value =
    typeof form === 'string' ? parseForm(form) : typeof object === 'number' ? containers[object] : undefined;
  demand(value !== undefined);
  return value;
}

function isKeyOf({ kind }: KeyedMap, key: Value): boolean {
  return kind === 'JFormMap' ? key instanceof Form : typeof key === (kind === 'JMap' ? 'string' : 'number');
}

function isCount(value: unknown, most: number): value is number {
  return Number.isInteger(value) && (value as number) >= 0 && (value as number) <= most;
}

function checksumOf(content: string): string {
  return sha256Of(content).slice(0, 16);
}

function demand(condition: boolean): asserts condition {
  if (!condition) throw invalid('The save is damaged: its objects are not as a run leaves them.');
}

function invalid(message: string): LoadstoneError {
  return new LoadstoneError('invalid-save', message);
}

function tooLarge(): LoadstoneError {
  const message =
    `The save would be past its limit of ${MAX_SAVE_LENGTH} characters, or ${MAX_SAVE_CONTENT} bytes unpacked. ` +
    'End the run with a wait, so that containers that nobody owns are destroyed.';
  return new LoadstoneError('limit-exceeded', message);
}
