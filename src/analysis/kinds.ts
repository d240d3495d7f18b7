import { perSet, type ConfigSet } from '../core/config-set.ts';
import type { ConflictKind } from '../core/conflicts/kind.ts';
import type { Table } from '../core/conflicts/table.ts';
import { knownFormats } from '../core/format.ts';

let known: { readonly formats: number; readonly byName: ReadonlyMap<string, ConflictKind> } | undefined;

function kindsByName(): ReadonlyMap<string, ConflictKind> {
  const formats = knownFormats();
  if (known?.formats !== formats.length) {
    const kinds = formats.flatMap(({ conflicts = [] }) => conflicts).sort((a, b) => a.order - b.order);
    known = { formats: formats.length, byName: new Map(kinds.map((kind) => [kind.name, kind])) };
  }
  return known.byName;
}

/** Of every format's kinds of conflict, in the order in which a report lists those of one severity and certainty. */
export function kindNames(): string[] {
  return [...kindsByName().keys()];
}

/** The kind that is asked for, or else all but the deliberate ones. */
export function listedKinds(asked: string | undefined): string[] {
  return asked ? [asked] : kindNames().filter((name) => !kindNamed(name).deliberate);
}

export function kindNamed(name: string): ConflictKind {
  return kindsByName().get(name)!;
}

const tablesOf = perSet(() => new Map<string, Table>());

/** Made on first use, and kept with all that it has solved for as long as the set lives. */
export function tableOf(set: ConfigSet, kind: string): Table {
  const tables = tablesOf(set);
  let table = tables.get(kind);
  if (!table) tables.set(kind, (table = kindNamed(kind).table(set)));
  return table;
}
