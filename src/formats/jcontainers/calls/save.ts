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
import { GRACE, Heap, Ledger } from './heap.ts';
import { MAX_CALLS, MAX_DOMAINS, MAX_OBJECTS, MAX_SAVE_CONTENT, MAX_SAVE_LENGTH } from './limits.ts';
import type { Notes } from './notes.ts';
import type { Origin } from './origin.ts';

/*
 * A save is `jcsave<version>.<checksum>.<content>`. The checksum is the first 16 hex digits of the content's SHA-256.
 * The content is base64url of deflated JSON. In version 1 that is `{nextId, objects}`, with JDB as the first object.
 * Version 2 adds `domains`, each with its own objects; `origins`, the lines that made objects; and `scripts`.
 */
const SAVE_VERSION = 2;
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
  /** A position in `origins`. */
  origin?: number,
];

type SavedOrigin = [name: string, path: string, line: number, column: number, endLine: number, endColumn: number];

interface Content {
  readonly nextId: number;
  readonly objects: readonly SavedObject[];
  readonly domains: readonly (readonly [name: string, objects: readonly SavedObject[]])[];
  readonly origins: readonly SavedOrigin[];
  readonly scripts?: unknown;
}

/** The name of the domain that the plain scripts, such as `JDB`, act on. */
export const PLAIN = '';

/** What a save holds. */
export interface Saved {
  readonly ledger: Ledger;
  /** By the domain's name, the plain one first. */
  readonly heaps: ReadonlyMap<string, Heap>;
  /** JSON that belongs to whatever runs the scripts. */
  readonly scripts: unknown;
}

export function writeSave({ ledger, heaps, scripts }: Saved, budget: Budget): string {
  const origins: SavedOrigin[] = [];
  const positions = new Map<object, number>();
  const positionOf = ({ name, site }: Origin): number[] => {
    if (site?.path === undefined) return [];
    const { path, line, column, endLine, endColumn } = site;
    if (!positions.has(site)) positions.set(site, origins.push([name, path, line, column, endLine, endColumn]) - 1);
    return [positions.get(site)!];
  };
  const [plain, ...domains] = Array.from(heaps, ([name, heap]) => [name, objectsOf(heap, positionOf, budget)] as const);
  const content: Content = { nextId: ledger.nextId, objects: plain![1], domains, origins, scripts };
  const json = Buffer.from(JSON.stringify(content));
  if (json.length > MAX_SAVE_CONTENT) throw tooLarge();
  const packed = deflateRawSync(json, { level: 1 }).toString('base64url');
  const save = `jcsave${SAVE_VERSION}.${checksumOf(packed)}.${packed}`;
  if (save.length > MAX_SAVE_LENGTH) throw tooLarge();
  return save;
}

function objectsOf(heap: Heap, positionOf: (origin: Origin) => number[], budget: Budget): SavedObject[] {
  const lives = [...heap.lives()];
  const positions = new Map(lives.map(({ container }, position) => [container, position]));
  let characters = 0;
  const encode = (value: Value): SavedValue => {
    characters += typeof value === 'string' ? value.length : value instanceof Form ? value.plugin.length : 1;
    if (value instanceof Float) return { float: Object.is(value.value, -0) ? '-0' : String(value.value) };
    if (value instanceof Form) return { form: value.text };
    return isContainer(value) ? { object: positions.get(value)! } : value;
  };
  const objects = lives.map(({ container, id, retains, tag, expiry, origin }): SavedObject => {
    const grace = expiry === Infinity ? null : Math.max(0, Math.min(GRACE, expiry - heap.now));
    const keys = container.kind === 'JArray' ? [] : container.keys.map(encode);
    characters += tag.length;
    return [
      container.kind,
      id,
      retains,
      tag,
      grace,
      keys,
      container.values.map(encode),
      ...(positionOf(origin) as [number?]),
    ];
  });
  if (characters > MAX_SAVE_CONTENT) throw tooLarge();
  budget.spend(characters / CHARACTERS_PER_UNIT);
  return objects;
}

/** Loads a save as the game does: cycles that nothing reaches are freed, and forms of missing plugins are lost. */
export function readSave(save: string, order: LoadOrder, notes: Notes, now = 0): Saved {
  const content = unpack(save);
  const ledger = new Ledger();
  ledger.nextId = content.nextId;
  const origins = content.origins.map(([name, path, line, column, endLine, endColumn]): Origin => {
    return { call: null, name, site: { path, line, column, endLine, endColumn } };
  });
  const heaps = [[PLAIN, content.objects] as const, ...content.domains].map(
    ([name, objects]) => [name, heapOf(objects, { ledger, origins, order, notes, now })] as const,
  );
  return { ledger, heaps: new Map(heaps), scripts: content.scripts };
}

interface Loading {
  readonly ledger: Ledger;
  readonly origins: readonly Origin[];
  readonly order: LoadOrder;
  readonly notes: Notes;
  readonly now: number;
}

function heapOf(objects: readonly SavedObject[], { ledger, origins, order, notes, now }: Loading): Heap {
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
  const heap = new Heap(ledger, now, containers[0] as KeyedMap);
  for (const container of kept) heap.register(container);
  const graces: [Container, number][] = [];
  containers.forEach((container, position) => {
    const [, id, retains, tag, grace, , , origin] = objects[position]!;
    if (!kept.has(container)) return;
    demand(id < ledger.nextId && !heap.find(id) && (origin === undefined || isCount(origin, origins.length - 1)));
    if (origin !== undefined) heap.lifeOf(container).origin = origins[origin]!;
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

function unpack(save: string): Content {
  const version = /^\s*jcsave(\d{1,6})\./.exec(save)?.[1];
  if (version === undefined) throw invalid('This is not a save. Give the whole `save` of an earlier answer.');
  if (Number(version) > SAVE_VERSION) {
    throw invalid(`The save has format ${version}, and this release reads formats up to ${SAVE_VERSION}.`);
  }
  const [, , checksum, content] = SAVE.exec(save.trim()) ?? [];
  if (content === undefined || checksum !== checksumOf(content) || Number(version) === 0) {
    throw invalid('The save is damaged: it was changed or cut short, so its checksum does not match.');
  }
  let unpacked: Partial<Record<keyof Content, unknown>> | null;
  try {
    const json = inflateRawSync(Buffer.from(content, 'base64url'), { maxOutputLength: MAX_SAVE_CONTENT });
    unpacked = JSON.parse(json.toString()) as typeof unpacked;
  } catch {
    throw invalid('The save is damaged: its content cannot be unpacked.');
  }
  const { nextId, objects, domains = [], origins = [], scripts } = unpacked ?? {};
  demand(isCount(nextId, MAX_ID - MAX_CALLS - MAX_OBJECTS) && nextId > 0);
  demand(isSavedHeap(objects) && Array.isArray(origins) && origins.every(isSavedOrigin));
  demand(Array.isArray(domains) && domains.length <= MAX_DOMAINS && domains.every(isSavedDomain));
  return { nextId, objects, domains, origins, scripts };
}

function isSavedHeap(saved: unknown): saved is SavedObject[] {
  return Array.isArray(saved) && saved.length <= MAX_OBJECTS && saved.every(isSavedObject) && saved[0]?.[0] === 'JMap';
}

function isSavedDomain(saved: unknown): saved is Content['domains'][number] {
  return Array.isArray(saved) && typeof saved[0] === 'string' && saved[0] !== PLAIN && isSavedHeap(saved[1]);
}

function isSavedOrigin(saved: unknown): saved is SavedOrigin {
  const fits = (part: unknown, at: number): boolean => (at < 2 ? typeof part === 'string' : isCount(part, MAX_ID));
  return Array.isArray(saved) && saved.length === 6 && saved.every(fits);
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
