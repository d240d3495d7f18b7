import type {
  FunctionFact,
  GlobalFact,
  GraphFact,
  MissingFact,
  PerkFact,
  Snapshot,
} from '../../../src/core/snapshot/schemas.ts';
import { CONDITION_FUNCTIONS } from '../../../src/core/forms/condition-functions.ts';

type Owner = 'actor' | 'target' | 'globals';
type Entry = GlobalFact | GraphFact | PerkFact | FunctionFact;

/** One number, or one yes or no, in a snapshot. */
export interface FactControl {
  readonly key: string;
  readonly owner: Owner;
  readonly label: string;
  readonly kind: 'number' | 'whole' | 'yes-no';
  /** Undefined if the snapshot does not say. Yes is 1. */
  read(snapshot: Snapshot): number | undefined;
  write(snapshot: Snapshot, value: number | undefined): Snapshot;
}

export const OWNERS = { actor: 'Actor', target: 'Target', globals: 'Globals' } as const;

const LISTS = ['graph', 'perks', 'functions'] as const;

/** The facts behind one of the API's requests for a fact. None for what is not a number, such as a keyword. */
export function factsAt({ pointer, example }: Pick<MissingFact, 'pointer' | 'example'>): FactControl[] {
  const [, owner, field, rest] = pointer.split('/');
  if (owner === 'globals') return field === '-' ? [listed(owner, ['globals'], example as Entry)] : [];
  if (owner !== 'actor' && owner !== 'target') return [];
  if (field === 'scale') return [plain(owner, ['scale'], 'Scale')];
  if (field === 'position') {
    return (rest ? [rest] : ['x', 'y', 'z']).map((axis) =>
      plain(owner, [field, axis], `Position ${axis.toUpperCase()}`),
    );
  }
  return LISTS.some((list) => list === field) && rest === '-' ? [listed(owner, [owner, field!], example as Entry)] : [];
}

/** The facts that a snapshot already holds. */
export function factsIn(snapshot: Snapshot): FactControl[] {
  const entries = (path: string[]): FactControl[] =>
    entriesAt(snapshot, path).flatMap((example) => factsAt({ pointer: `/${path.join('/')}/-`, example }));
  const ofSide = (side: 'actor' | 'target'): FactControl[] => [
    ...['scale', 'position']
      .flatMap((field) => factsAt({ pointer: `/${side}/${field}`, example: null }))
      .filter((fact) => fact.read(snapshot) !== undefined),
    ...LISTS.flatMap((list) => entries([side, list])),
  ];
  return [...ofSide('actor'), ...ofSide('target'), ...entries(['globals'])];
}

export function distinct(facts: readonly FactControl[]): FactControl[] {
  return [...new Map(facts.map((fact) => [fact.key, fact])).values()];
}

export function fullLabel({ owner, label }: FactControl): string {
  return owner === 'globals' ? label : `${OWNERS[owner]}: ${label}`;
}

export function valueAt(root: unknown, path: readonly string[]): unknown {
  return path.reduce((value, key) => (value as Record<string, unknown> | null | undefined)?.[key], root);
}

/** A copy with one value set, or with it left out if it is undefined. */
export function withValue<Root>(root: Root, [key, ...rest]: readonly string[], value: unknown): Root {
  const changed = rest.length > 0 ? withValue(valueAt(root, [key!]), rest, value) : value;
  return (Array.isArray(root) ? Object.assign([...root], { [key!]: changed }) : { ...root, [key!]: changed }) as Root;
}

/** The snapshot with the API's example for each fact that it lacks. */
export function withExamples(snapshot: Snapshot, missing: readonly MissingFact[]): Snapshot {
  return missing.reduce((filled, { pointer, example }) => {
    const path = pointer.split('/').slice(1);
    // The user may have filled it in since the answer was asked for.
    if (path.at(-1) !== '-') return valueAt(filled, path) === undefined ? withValue(filled, path, example) : filled;
    if (factsAt({ pointer, example }).some((fact) => fact.read(filled) !== undefined)) return filled;
    return withValue(filled, path.slice(0, -1), [...entriesAt(filled, path.slice(0, -1)), example]);
  }, snapshot);
}

function plain(owner: Owner, fields: readonly string[], label: string): FactControl {
  const path = [owner, ...fields];
  return {
    key: path.join('/'),
    owner,
    label,
    kind: 'number',
    read: (snapshot) => asNumber(valueAt(snapshot, path)),
    write: (snapshot, value) => withValue(snapshot, path, value),
  };
}

function listed(owner: Owner, path: readonly string[], example: Entry): FactControl {
  const label = labelOf(example);
  const isThis = (entry: Entry): boolean => labelOf(entry).toLowerCase() === label.toLowerCase();
  const isPerk = path.at(-1) === 'perks';
  const type = 'type' in example ? example.type : undefined;
  return {
    key: `${path.join('/')}/${label.toLowerCase()}`,
    owner,
    label: isPerk ? `Passes the conditions of ${label}` : label,
    kind: isPerk || type === 0 ? 'yes-no' : type === 1 ? 'whole' : 'number',
    read: (snapshot) => asNumber(valueAt(entriesAt(snapshot, path).find(isThis), [isPerk ? 'passes' : 'value'])),
    write(snapshot, value) {
      const entries = entriesAt(snapshot, path);
      const entry = isPerk ? { ...example, passes: value === 1 } : { ...example, value, values: undefined };
      const at = entries.findIndex(isThis);
      const changed = entries.toSpliced(
        at < 0 ? entries.length : at,
        1,
        ...(value === undefined ? [] : [entry as Entry]),
      );
      return withValue(snapshot, path, changed.length > 0 ? changed : undefined);
    },
  };
}

function labelOf(entry: Entry): string {
  if (!('function' in entry)) return String('name' in entry ? entry.name : entry.form);
  const name = CONDITION_FUNCTIONS.get(entry.function)?.name ?? `Function ${entry.function}`;
  return Array.isArray(entry.args) && entry.args.length > 0 ? `${name}(${entry.args.map(String).join(', ')})` : name;
}

/** A snapshot may come from a link or from the JSON box, so nothing in it is trusted to have its type. */
function entriesAt(snapshot: Snapshot, path: readonly string[]): Entry[] {
  const list = valueAt(snapshot, path);
  return Array.isArray(list) ? (list as unknown[]).filter((entry): entry is Entry => isObject(entry)) : [];
}

function asNumber(value: unknown): number | undefined {
  return typeof value === 'number' || typeof value === 'boolean' ? Number(value) : undefined;
}

export function isObject(value: unknown): value is object {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Undefined unless the text is a JSON object. The server checks the rest. */
export function parseSnapshot(text: string | undefined): Snapshot | undefined {
  try {
    const value: unknown = JSON.parse(text ?? '');
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}
